"""The options and the set-up that scripts/bench and scripts/demo share."""

import argparse
import os
import sys
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NoReturn

from . import toolchain, workload
from .build import Builder
from .cache import Cache
from .configuration import Configuration
from .process import BenchError
from .workload import Workload


def at_least(minimum: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if int(text) < minimum:
            raise argparse.ArgumentTypeError(f"must be {minimum} or more")
        return int(text)

    return number


def common_parser(program: str, description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog=program, description=description)
    parser.add_argument(
        "--workload",
        "-w",
        action="append",
        default=[],
        metavar="NAME|FILE",
        help="a bundled workload, `bundled` for all of them, or a description of your own",
    )
    parser.add_argument(
        "--prefix",
        type=Path,
        metavar="DIR",
        help="an installed plugin (default: install this checkout under build/)",
    )
    parser.add_argument(
        "--llvm",
        type=int,
        default=toolchain.DEFAULT_LLVM,
        metavar="N",
        help="LLVM's major version (default: %(default)s)",
    )
    parser.add_argument(
        "--jobs",
        "-j",
        type=at_least(1),
        default=len(os.sched_getaffinity(0)),
        metavar="N",
        help="builds at a time (default: %(default)s)",
    )
    parser.add_argument("--no-setup", action="store_true", help="do not run scripts/setup")
    parser.add_argument(
        "--in-turn",
        action="store_true",
        help="time a round's programs one after another, and not side by side on one core",
    )
    return parser


def choose_workloads(choices: Sequence[str]) -> list[Workload]:
    bundled = workload.bundled()
    chosen: list[Workload] = []
    for choice in choices:
        if choice == "bundled":
            chosen += bundled.values()
        elif choice in bundled:
            chosen.append(bundled[choice])
        elif Path(choice).exists():
            chosen.append(workload.load(Path(choice)))
        else:
            raise BenchError(f"'{choice}' is neither a file nor one of {', '.join(bundled)}")
    chosen = list(dict.fromkeys(chosen))
    for name, uses in Counter(w.name for w in chosen).items():
        if uses > 1:
            raise BenchError(f"{uses} workloads are called '{name}'; set 'name' in a description")
    return chosen


def set_up(
    options: argparse.Namespace,
    workloads: Sequence[Workload],
    configurations: Sequence[Configuration],
    tools: Sequence[str] = (),
) -> Builder:
    """Installs what the workloads need, and Debian's `tools`, and finds the plugin."""
    llvm = toolchain.Llvm(options.llvm)
    if not options.no_setup:
        toolchain.install_packages(llvm, [*tools, *(p for w in workloads for p in w.packages)])
    needs_plugin = any(configuration.uses_plugin for configuration in configurations)
    plugin = toolchain.find_plugin(llvm, options.prefix) if needs_plugin else None
    return Builder(Cache(toolchain.CACHE), llvm, plugin=plugin)


def exit_with(main: Callable[[], Sequence[str]]) -> NoReturn:
    """Runs `main`, which returns its failures, and reports them."""
    try:
        failures = main()
    except (BenchError, OSError) as error:
        failures = [str(error)]
    except KeyboardInterrupt:
        sys.exit(130)
    for failure in failures:
        print(f"error: {failure}", file=sys.stderr)
    sys.exit(1 if failures else 0)
