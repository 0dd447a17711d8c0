"""Find one LLVM version's tools and an installed plugin, and run commands under a time limit."""

import argparse
import os
import shlex
import shutil
import signal
import subprocess
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parent.parent
Command = Sequence[str | Path]


class SetupError(Exception):
    """The run cannot start, through no fault of the plugin."""


class CommandError(Exception):
    """A command crashed, hung or reported an error."""

    def __init__(self, command: Command, outcome: str, output: str) -> None:
        super().__init__(f"{shlex.join(map(str, command))}\n{outcome}\n{output}")
        self.outcome = outcome
        self.output = output


@dataclass(frozen=True)
class Toolchain:
    llvm: int
    prefix: Path | None

    def tool(self, name: str) -> str:
        """Debian's versioned tool, or else the plain one, as in a conda environment."""
        for candidate in (f"/usr/lib/llvm-{self.llvm}/bin/{name}", f"{name}-{self.llvm}"):
            if found := shutil.which(candidate):
                return found
        found = shutil.which(name)
        if found and f" {self.llvm}." in run([found, "--version"]):
            return found
        raise SetupError(f"cannot find {name} of LLVM {self.llvm}")

    def installed(self, name: str) -> Path:
        if self.prefix is None:
            raise SetupError("name the plugin's installation with --prefix DIR")
        path = self.prefix.resolve() / name
        if not path.is_file():
            raise SetupError(f"{path} is missing: run scripts/install --prefix {self.prefix}")
        return path

    @property
    def plugin(self) -> Path:
        return self.installed("lib/libdevirt.so")


def run(command: Command, directory: Path | None = None, seconds: float = 600) -> str:
    """Return the command's standard output, or raise `CommandError`."""
    with subprocess.Popen(
        command,
        cwd=directory,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        errors="replace",
        start_new_session=True,  # So that a hung linker ends together with its driver.
    ) as process:
        try:
            output, errors = process.communicate(timeout=seconds)
        except subprocess.TimeoutExpired:
            raise CommandError(command, f"still running after {seconds:g} s", "") from None
        finally:
            if process.returncode is None:
                os.killpg(process.pid, signal.SIGKILL)
    if process.returncode < 0:
        raise CommandError(command, f"ended by signal {-process.returncode}", errors)
    if process.returncode > 0:
        raise CommandError(command, f"exit status {process.returncode}", errors)
    return output


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError(f"{text!r} is not a positive whole number")
    return int(text)


def argument_parser(name: str, description: str | None) -> argparse.ArgumentParser:
    """A parser with the options that choose a `Toolchain`."""
    parser = argparse.ArgumentParser(prog=f"scripts/{name}", description=description)
    parser.add_argument("--prefix", type=Path, metavar="DIR", help="as given to scripts/install")
    parser.add_argument("--llvm", type=positive, default=22, metavar="N", help="default: 22")
    return parser


def add_seed_options(parser: argparse.ArgumentParser, count: int, kept_in: str) -> None:
    option = parser.add_argument
    option("--first", type=positive, default=1, metavar="S", help="the first seed (default: 1)")
    option("--count", type=positive, default=count, metavar="K", help="default: %(default)s")
    option("--jobs", type=positive, default=os.cpu_count() or 1, metavar="J")
    option(
        "--failures",
        type=Path,
        default=REPOSITORY / "build" / kept_in,
        metavar="DIR",
        help=f"where failures are kept (default: build/{kept_in})",
    )
    option(
        "--max-failures",
        type=positive,
        default=5,
        metavar="N",
        help="stop after this many (default: %(default)s)",
    )


def write_script(path: Path, commands: Sequence[Command]) -> None:
    """Write a shell script that runs the commands in its own folder."""
    lines = [shlex.join(map(str, command)) for command in commands]
    path.write_text("\n".join(["#!/bin/sh", "set -e", 'cd "$(dirname "$0")"', *lines, ""]))
    path.chmod(0o755)


def show_progress(text: str) -> None:
    if sys.stderr.isatty():
        print(f"\x1b[K{text}", end="\r", file=sys.stderr, flush=True)


def exit_with(main: Callable[[], bool]) -> None:
    """Exit with 0 if `main` found nothing wrong, 1 if it did, and 2 if it could not run."""
    try:
        sys.exit(0 if main() else 1)
    except (SetupError, CommandError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)
