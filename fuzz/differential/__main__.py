"""Generate C++ programs and check that each prints the same with the plugin as at -O0."""

import argparse
import tempfile
import threading
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path

from ..programs.dice import Recipe
from ..programs.scenarios import generate
from ..toolchain import (
    Toolchain,
    add_seed_options,
    argument_parser,
    exit_with,
    positive,
    show_progress,
)
from .configurations import SUITES, Configuration
from .failures import first_failure, investigate, workspace_for
from .workspace import Compiler


@dataclass(frozen=True)
class Batch:
    recipes: list[Recipe]
    configurations: list[Configuration]


def parse_arguments() -> argparse.Namespace:
    parser = argument_parser("fuzz", __doc__)
    add_seed_options(parser, count=120, kept_in="fuzz")
    option = parser.add_argument
    option("--batch", type=positive, default=40, metavar="N", help="programs in one executable")
    option("--reduce-seconds", type=float, default=60, metavar="T", help="for each failure")
    option(
        "--suite",
        choices=SUITES,
        default="plugin",
        help="the others need no plugin and test this tool: `clang` and `sanitizers` must pass, "
        "and `false-promise` must fail",
    )
    return parser.parse_args()


def plan(arguments: argparse.Namespace, toolchain: Toolchain) -> list[Batch]:
    """Closed programs get batches of their own, about which a promise can be made."""
    recipes = [Recipe(arguments.first + index) for index in range(arguments.count)]
    groups = []
    for is_closed in (False, True):
        alike = [recipe for recipe in recipes if recipe.is_closed == is_closed]
        starts = range(0, len(alike), arguments.batch)
        groups += [(number, alike[at : at + arguments.batch]) for number, at in enumerate(starts)]
    suite = SUITES[arguments.suite]
    return [
        # Remarks make clang track source lines, so every other batch goes without them.
        Batch(group, [replace(c, has_remarks=number % 2 == 0) for c in suite(toolchain, group[0])])
        for number, group in sorted(groups, key=lambda entry: entry[1][0].seed)
    ]


class Campaign:
    def __init__(self, arguments: argparse.Namespace, compiler: Compiler) -> None:
        self.arguments = arguments
        self.compiler = compiler
        self.passed = 0
        self.failures = 0
        self.with_remarks = 0
        self.rewrites: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._lock = threading.Lock()

    def test(self, batch: Batch) -> None:
        arguments = self.arguments
        if self.failures >= arguments.max_failures:
            return
        programs = [generate(recipe) for recipe in batch.recipes]
        with workspace_for(self.compiler, programs) as workspace:
            failure = first_failure(workspace, batch.configurations)
            with self._lock:
                for configuration in batch.configurations:
                    self.rewrites[configuration.name] += workspace.rewrites(configuration)
                self.with_remarks += len(programs) * batch.configurations[0].has_remarks
                self.passed += 0 if failure else len(programs)
                self.failures += bool(failure)
        if failure:
            print(f"{failure.configuration.name}: {failure.symptom}; reducing", flush=True)
            folder = investigate(
                self.compiler, programs, failure, arguments.failures, arguments.reduce_seconds
            )
            print(f"kept in {folder}", flush=True)
        show_progress(f"{self.passed} of {arguments.count} passed, {self.failures} failures")

    def print_rewrites(self) -> None:
        print(f"Rewrites in the {self.with_remarks} programs that were built with remarks:")
        print(" " * 40 + "".join(f"{name:>15}" for name in self.rewrites))
        for strategy in sorted(sum(self.rewrites.values(), Counter[str]())):
            counts = "".join(f"{counts[strategy]:15}" for counts in self.rewrites.values())
            print(f"{strategy:40}{counts}")


def main() -> bool:
    arguments = parse_arguments()
    toolchain = Toolchain(arguments.llvm, arguments.prefix)
    batches = plan(arguments, toolchain)
    start = time.monotonic()
    with tempfile.TemporaryDirectory(prefix="devirt-fuzz-") as scratch:
        campaign = Campaign(arguments, Compiler(toolchain, Path(scratch)))
        with ThreadPoolExecutor(arguments.jobs) as pool:
            list(pool.map(campaign.test, batches))
    print(
        f"{campaign.passed} of {arguments.count} programs passed and {campaign.failures} batches "
        f"failed in {time.monotonic() - start:.0f} s"
    )
    if arguments.suite == "plugin":
        campaign.print_rewrites()
        if campaign.with_remarks >= arguments.batch and not any(campaign.rewrites.values()):
            print("The plugin rewrote nothing, so this run shows nothing.")
            return False
    return campaign.failures == 0


if __name__ == "__main__":
    exit_with(main)
