"""Run each pass and the verifier over llvm-stress output and mutations of the lit tests' IR."""

import argparse
import random
import shutil
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from ..toolchain import (
    REPOSITORY,
    Command,
    CommandError,
    Toolchain,
    add_seed_options,
    argument_parser,
    exit_with,
    run,
    show_progress,
    write_script,
)
from .corpus import read_corpus
from .mutations import mutate

PASSES = [
    "devirt-wpd",
    "devirt-wpd<whole-program-visibility>",
    "devirt-tag",
    "devirt-guard",
    "devirt-specialize",
    "devirt-inline",
    "devirt-cleanup",
    "cgscc(devirt-promote)",
    "function(devirt-sink)",
    "function(devirt-sweep)",
]
OPTIONS = [[], [], ["-devirt-check=trap"], ["-devirt-check=fallback"], ["-devirt-count"]]
STRESS = "llvm-stress"
STRESS_SHARE = 10  # One seed in so many: its modules have no calls, so they reach little.
TIME_LIMIT = 20
INPUT = "input.ll"


@dataclass(frozen=True)
class Outcome:
    kinds: list[str]
    is_valid: bool


class Campaign:
    def __init__(self, arguments: argparse.Namespace, scratch: Path) -> None:
        toolchain = Toolchain(arguments.llvm, arguments.prefix)
        self.arguments = arguments
        self.scratch = scratch
        self.opt = toolchain.tool("opt")
        self.stress = toolchain.tool(STRESS)
        self.plugin = toolchain.plugin
        self.corpus = read_corpus(self.opt, arguments.corpus, scratch)
        self.failed_seeds: list[int] = []

    def _input(self, seed: int, dice: random.Random) -> tuple[str, list[str]]:
        if seed % STRESS_SHARE == 0:
            size = dice.choice([20, 100, 500])
            return run([self.stress, f"-seed={seed}", f"-size={size}"]), [STRESS]
        module = dice.choice(self.corpus)
        text, kinds = mutate(dice, module.text)
        return f"; {module.origin}: {', '.join(kinds)}\n{text}", kinds

    def _commands(self, dice: random.Random) -> list[Command]:
        """Each pass on the input itself, then all of them, each on what the last one left."""
        opt = [self.opt, f"-load-pass-plugin={self.plugin}", "-disable-output", "-verify-each"]
        opt += [*dice.choice(OPTIONS), *dice.choice([[], ["-devirt-growth=1000"]])]
        opt += dice.choice([[], ["-pass-remarks=devirt", "-pass-remarks-missed=devirt"]])
        pipelines = [*PASSES, ",".join(dice.sample(PASSES, len(PASSES)))]
        return [[*opt, f"-passes=module({pipeline})", INPUT] for pipeline in pipelines]

    def test(self, seed: int) -> Outcome:
        if len(self.failed_seeds) >= self.arguments.max_failures:
            return Outcome([], is_valid=False)
        show_progress(f"seed {seed}, {len(self.failed_seeds)} failures")
        dice = random.Random(seed)
        text, kinds = self._input(seed, dice)
        with tempfile.TemporaryDirectory(dir=self.scratch) as name:
            folder = Path(name)
            (folder / INPUT).write_text(text)
            try:
                run([self.opt, "-passes=verify", "-disable-output", INPUT], folder, TIME_LIMIT)
            except CommandError:
                return Outcome(kinds, is_valid=False)
            for command in self._commands(dice):
                try:
                    run(command, folder, TIME_LIMIT)
                except CommandError as error:
                    self._keep(seed, folder, command, error)
                    return Outcome(kinds, is_valid=True)
        return Outcome(kinds, is_valid=True)

    def _keep(self, seed: int, folder: Path, command: Command, error: CommandError) -> None:
        self.failed_seeds.append(seed)
        write_script(folder / "reproduce.sh", [command])
        (folder / "failure.txt").write_text(f"{error}\n")
        kept = self.arguments.failures / f"seed{seed}"
        shutil.copytree(folder, kept, dirs_exist_ok=True)
        print(f"{command[-2]}: {error.outcome}; kept in {kept}", flush=True)


def main() -> bool:
    parser = argument_parser("fuzz-ir", __doc__)
    add_seed_options(parser, count=200, kept_in="fuzz-ir")
    parser.add_argument(
        "--corpus",
        type=Path,
        default=REPOSITORY / "plugin-tests",
        metavar="DIR",
        help="the .ll files to mutate (default: plugin-tests)",
    )
    arguments = parser.parse_args()
    start = time.monotonic()
    with tempfile.TemporaryDirectory(prefix="devirt-fuzz-ir-") as scratch:
        campaign = Campaign(arguments, Path(scratch))
        with ThreadPoolExecutor(arguments.jobs) as pool:
            seeds = range(arguments.first, arguments.first + arguments.count)
            outcomes = list(pool.map(campaign.test, seeds))

    valid = [outcome for outcome in outcomes if outcome.is_valid]
    tried = Counter(kind for outcome in outcomes for kind in outcome.kinds)
    accepted = Counter(kind for outcome in valid for kind in outcome.kinds)
    print(f"{'':32}{'tried':>8}{'valid':>8}")
    for kind in sorted(tried):
        print(f"{kind:32}{tried[kind]:8}{accepted[kind]:8}")
    print(
        f"{len(valid)} valid inputs from {len(campaign.corpus)} modules and {STRESS}, "
        f"{len(campaign.failed_seeds)} failures, in {time.monotonic() - start:.0f} s"
    )
    return not campaign.failed_seeds


if __name__ == "__main__":
    exit_with(main)
