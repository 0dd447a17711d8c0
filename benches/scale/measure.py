"""Runs opt and the link with and without the plugin, and measures the difference."""

import multiprocessing
import re
import resource
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

from harness.traces import our_passes

from fuzz.toolchain import Command, CommandError, Toolchain, run

from .module import Module
from .shapes import SHAPES

_PIPELINE = (
    "devirt-wpd,devirt-specialize,devirt-guard,devirt-inline,"
    "cgscc(devirt-promote),function(devirt-sink),devirt-cleanup"
)
_EMPTY_PIPELINE = "no-op-module,cgscc(no-op-cgscc),function(no-op-function)"
_BITCODE = "input.o"  # Under this name, clang hands it to the linker as it is.
_TRACE = "trace.json"
_ERRORS = "errors.txt"


@dataclass(frozen=True)
class Usage:
    seconds: float
    megabytes: float


@dataclass(frozen=True)
class Measurement:
    without: Usage
    with_plugin: Usage
    passes: dict[str, float]  # Seconds in each of ours.

    @property
    def ours(self) -> Usage:
        extra = self.with_plugin.megabytes - self.without.megabytes
        return Usage(sum(self.passes.values()), max(extra, 0))


class WrongResultError(Exception):
    """The program prints something else when it is linked with the plugin."""


class Bench:
    """One generated program, in a folder of its own."""

    def __init__(self, toolchain: Toolchain, folder: Path, time_limit: int) -> None:
        self.toolchain = toolchain
        self.folder = folder
        self.time_limit = time_limit

    def generate(self, shape: str, classes: int) -> None:
        empty = run([self.toolchain.tool("clang++"), "-xc++", "-S", "-emit-llvm", "-o-", "-"])
        with (self.folder / "input.ll").open("w") as file:
            module = Module(file, "".join(re.findall(r"^target .*\n", empty, re.MULTILINE)))
            SHAPES[shape](module, classes)
            module.finish()
        run([self.toolchain.tool("llvm-as"), "input.ll", "-o", _BITCODE], self.folder)

    def opt(self) -> Measurement:
        """Our passes alone, against passes that do nothing."""
        opt = [self.toolchain.tool("opt"), _BITCODE, "-disable-output"]
        opt += ["-time-trace", f"-time-trace-file={_TRACE}"]
        plugin = [f"-load-pass-plugin={self.toolchain.plugin}", f"-passes={_PIPELINE}"]
        return self._compare([*opt, f"-passes={_EMPTY_PIPELINE}"], [*opt, *plugin])

    def link(self) -> Measurement:
        link = [self.toolchain.tool("clang++"), "-O2", "-flto", "-fuse-ld=lld", _BITCODE]
        link.append(f"-Wl,--time-trace={_TRACE}")
        config = f"--config={self.toolchain.installed('share/devirt/devirt-lto.cfg')}"
        measurement = self._compare([*link, "-o", "without"], [*link, config, "-o", "with"])
        expected, found = (run([self.folder / name]) for name in ("without", "with"))
        if found != expected:
            raise WrongResultError(f"the program printed {found!r} instead of {expected!r}")
        return measurement

    def _compare(self, without: Command, with_plugin: Command) -> Measurement:
        usages = self._usage(without), self._usage(with_plugin)
        return Measurement(*usages, our_passes(self.folder / _TRACE))

    def _usage(self, command: Command) -> Usage:
        limited: Command = ["timeout", "--verbose", str(self.time_limit), *command]
        # A process inherits its parent's peak memory, so the parent must be a fresh, small one.
        with multiprocessing.get_context("spawn").Pool(1) as pool:
            status, usage = pool.apply(_run_measured, (limited, self.folder))
        if status != 0:
            errors = (self.folder / _ERRORS).read_text(errors="replace")
            raise CommandError(command, f"exit status {status}", errors)
        return usage


def _run_measured(command: Command, folder: Path) -> tuple[int, Usage]:
    start = time.monotonic()
    with (folder / _ERRORS).open("w") as errors:
        status = subprocess.call(command, cwd=folder, stderr=errors)
    kilobytes = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    return status, Usage(time.monotonic() - start, kilobytes / 1024)
