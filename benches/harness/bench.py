"""Compares the plugin with clang's and GCC's own devirtualization; see docs/benchmarks.md."""

import argparse
import os
import platform
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from . import cli, configuration, toolchain, workload
from .build import Builder
from .cache import Cache, digest
from .measure import prepare, time_rounds
from .report import Report, table
from .workload import Workload


def parse_options() -> argparse.Namespace:
    parser = cli.common_parser("scripts/bench", __doc__)
    parser.add_argument(
        "--config",
        "-c",
        action="append",
        default=[],
        metavar="NAME,...",
        help="configurations, or `peers`, `ours` or `all` (default: all)",
    )
    parser.add_argument(
        "--variant",
        action="append",
        default=[],
        metavar="BASE:OPTION,...",
        help="add one of our configurations with more options, such as devirt-lto:check=trap",
    )
    parser.add_argument(
        "--flag",
        action="append",
        default=[],
        help="add to every C and C++ compile and link, such as --flag=-Os",
    )
    parser.add_argument(
        "--rounds",
        type=cli.at_least(0),
        default=15,
        metavar="N",
        help="timed runs of each program, or 0 for none (default: %(default)s)",
    )
    parser.add_argument(
        "--one-layout",
        action="store_true",
        help="time each program as it was linked, and not in a new order of functions each round",
    )
    parser.add_argument("--no-counts", action="store_true", help="do not run valgrind")
    parser.add_argument(
        "--pass-times",
        action="store_true",
        help="trace our builds, and report the share that the plugin's passes take",
    )
    parser.add_argument("--json", type=Path, metavar="FILE", help="also write every sample there")
    parser.add_argument(
        "--gcc",
        type=Path,
        default=os.environ.get("DEVIRT_BENCH_GCC") or None,
        metavar="DIR",
        help="where bin/g++ is (default: $DEVIRT_BENCH_GCC, conda-forge's, or the system's)",
    )
    reuse = parser.add_mutually_exclusive_group()
    reuse.add_argument(
        "--relink",
        action="store_true",
        help="under LTO, keep an older plugin's objects, and give variants' options to the link",
    )
    reuse.add_argument("--rebuild", action="store_true", help="reuse nothing from earlier runs")
    parser.add_argument("--list", action="store_true", help="list workloads and configurations")
    return parser.parse_args()


def list_choices() -> None:
    workloads = [[w.name, w.summary] for w in workload.bundled().values()]
    configurations = [[c.name, c.summary] for c in configuration.BY_NAME.values()]
    print(table("Workloads", [["name", "work"], *workloads]))
    print(table("Configurations", [["name", "build"], *configurations]))


def environment(builder: Builder, workloads: Sequence[Workload], rounds: int) -> dict[str, str]:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    facts = {
        "processor": model[1] if model else platform.machine(),
        "clang": toolchain.version(builder.llvm.clang().cxx),
        "GCC": toolchain.version(builder.gcc.cxx) if builder.gcc else "",
        "Rust": toolchain.version("rustc") if any(w.cargo_bin for w in workloads) else "",
        "plugin's SHA-256": digest(builder.plugin.library)[:12] if builder.plugin else "",
        "added flags": " ".join(builder.flags),
        "relinked": "LTO objects may come from an older plugin" if builder.relink else "",
        "rounds": str(rounds),
    }
    return {name: fact for name, fact in facts.items() if fact}


def main() -> list[str]:
    options = parse_options()
    if options.list:
        list_choices()
        return []
    workloads = cli.choose_workloads(options.workload or ["bundled"])
    names = [name for listed in options.config or ["all"] for name in listed.split(",")]
    configurations = configuration.select(names, options.variant)

    tools = [] if options.no_counts else ["valgrind"]
    if any(c.profiled for c in configurations):
        tools.append(f"libclang-rt-{options.llvm}-dev")
    builder = cli.set_up(options, workloads, configurations, tools)
    if any(c.gcc for c in configurations):
        builder = replace(builder, gcc=toolchain.find_gcc(builder.llvm, options.gcc))
    cache = Cache(toolchain.CACHE, options.rebuild)
    builder = replace(builder, cache=cache, flags=tuple(options.flag))
    builder = replace(builder, relink=options.relink, traces=options.pass_times)
    facts = environment(builder, workloads, options.rounds)

    layouts = 0 if options.one_layout else options.rounds
    counts = not options.no_counts
    results = prepare(builder, workloads, configurations, options.jobs, counts, layouts)
    time_rounds(results, workloads, options.rounds, options.in_turn)
    report = Report(results, workloads, configurations, facts)
    print(report.markdown())
    if options.json:
        options.json.write_text(report.json())
    return results.failures


if __name__ == "__main__":
    cli.exit_with(main)
