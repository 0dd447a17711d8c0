"""Measure the time and peak memory of our passes on very large generated programs."""

import argparse
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from fuzz.toolchain import (
    CommandError,
    SetupError,
    Toolchain,
    argument_parser,
    exit_with,
    positive,
    show_progress,
)

from .measure import Bench, Measurement, Usage, WrongResultError
from .shapes import SHAPES

GROWTH_LIMIT = 1.2  # Ten times the input may cost twelve times as much.
LINK_TIME_LIMIT = 10  # Percent.
LINK_MEMORY_LIMIT = 15
NOISE = Usage(seconds=0.02, megabytes=4)  # A ratio to anything smaller would mean nothing.
STAGES = {"opt": Bench.opt, "link": Bench.link}
Results = dict[tuple[str, str], dict[int, Measurement]]  # By shape and stage, then by size.


@dataclass(frozen=True)
class Check:
    subject: str
    value: float
    limit: float
    unit: str

    @property
    def holds(self) -> bool:
        return self.value <= self.limit

    def __str__(self) -> str:
        figures = f"{self.value:7.1f}{self.unit}  limit {self.limit:g}{self.unit}"
        return f"{self.subject:48}{figures}  {'ok' if self.holds else 'OVER'}"


def parse_arguments() -> argparse.Namespace:
    parser = argument_parser("bench-scale", __doc__)
    option = parser.add_argument
    option("--shapes", nargs="+", choices=SHAPES, default=list(SHAPES), help="default: all")
    option("--stages", nargs="+", choices=STAGES, default=list(STAGES), help="the link is slow")
    option(
        "--sizes",
        nargs="+",
        type=positive,
        default=[2000, 20000],
        metavar="CLASSES",
        help="default: 2000 20000; `function` gets five instructions for each",
    )
    option("--time-limit", type=positive, default=1800, metavar="SECONDS", help="for each command")
    option("--keep", type=Path, metavar="DIR", help="keep the IR and the time traces here")
    option("--enforce", action="store_true", help="fail if a figure is over its limit")
    return parser.parse_args()


def checks(results: Results) -> Iterator[Check]:
    for (shape, stage), by_size in results.items():
        for small, large in pairwise(by_size):
            before, after = by_size[small].ours, by_size[large].ours
            subject, limit = f"{shape}, {stage}, {small} to {large}", GROWTH_LIMIT * large / small
            time = after.seconds / max(before.seconds, NOISE.seconds)
            memory = after.megabytes / max(before.megabytes, NOISE.megabytes)
            yield Check(f"{subject}: time", time, limit, "x")
            yield Check(f"{subject}: memory", memory, limit, "x")
        for size, link in by_size.items() if stage == "link" else ():
            time = 100 * link.ours.seconds / link.with_plugin.seconds
            memory = 100 * link.ours.megabytes / link.with_plugin.megabytes
            yield Check(f"{shape}, link, {size}: share of time", time, LINK_TIME_LIMIT, "%")
            yield Check(f"{shape}, link, {size}: share of memory", memory, LINK_MEMORY_LIMIT, "%")


def row(measurement: Measurement) -> str:
    usages = (measurement.without, measurement.with_plugin, measurement.ours)
    slowest, seconds = max(measurement.passes.items(), key=lambda entry: entry[1])
    cells = "".join(f"{usage.seconds:9.2f} s{usage.megabytes:6.0f} MB" for usage in usages)
    return f"{cells}  {slowest} {seconds:.2f} s"


def measure_all(arguments: argparse.Namespace, scratch: Path, results: Results) -> bool:
    """Print and record each measurement, and tell whether all could be made."""
    toolchain = Toolchain(arguments.llvm, arguments.prefix)
    print(f"{toolchain.plugin}, LLVM {toolchain.llvm}")
    print(f"{'':24}{'without':>20}{'with the plugin':>20}{'our passes':>20}  slowest")
    is_complete = True
    for shape in arguments.shapes:
        for size in sorted(set(arguments.sizes)):
            show_progress(f"{shape}, {size} classes")
            bench = Bench(toolchain, scratch / f"{shape}-{size}", arguments.time_limit)
            bench.folder.mkdir(parents=True, exist_ok=True)
            bench.generate(shape, size)
            for stage in arguments.stages:
                label = f"{shape:10}{size:7}  {stage:5}"
                try:
                    measurement = STAGES[stage](bench)
                except (CommandError, WrongResultError) as error:
                    print(f"{label}failed: {error}", flush=True)
                    is_complete = False
                    continue
                if not measurement.passes:
                    raise SetupError(f"the time trace of {stage} names none of our passes")
                results.setdefault((shape, stage), {})[size] = measurement
                print(label + row(measurement), flush=True)
    return is_complete


def main() -> bool:
    arguments = parse_arguments()
    results: Results = {}
    with tempfile.TemporaryDirectory(prefix="devirt-scale-") as scratch:
        is_complete = measure_all(arguments, (arguments.keep or Path(scratch)).resolve(), results)
    verdicts = list(checks(results))
    print("", *verdicts, sep="\n")
    return is_complete and (not arguments.enforce or all(check.holds for check in verdicts))


if __name__ == "__main__":
    exit_with(main)
