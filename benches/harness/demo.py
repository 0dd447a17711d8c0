"""Builds a real program with and without the plugin, and shows the changed calls and both times."""

import re
from collections import Counter
from dataclasses import replace
from pathlib import Path
from statistics import median

from . import cli
from .configuration import BY_NAME
from .measure import prepare, time_rounds
from .process import BenchError
from .report import TIME

DEFAULT_WORKLOAD = "cpptoml"
ROUNDS = 11
CALLS_SHOWN = 20
LINE_WIDTH = 160

# Anchored, because LLVM has a pass called wholeprogramdevirt.
REMARKS_FLAG = "-Rpass=^devirt$"
# clang and lld print the same remark with different wrapping.
REMARK = re.compile(
    r"^(?:\S*ld\.lld\S*: )?(?:remark: )?(?P<file>.+?):(?P<line>\d+):\d+: (?!warning:|note:)"
    r"(?:remark: )?(?P<message>.*?)(?: \[-Rpass=.*\])?$",
    re.MULTILINE,
)


def changed_calls(log: str) -> Counter[str]:
    """The remarks in a build's messages, with the number of copies that inlining made of each."""
    return Counter(
        f"{Path(remark['file']).name}:{remark['line']}: {remark['message']}"
        for remark in REMARK.finditer(log)
    )


def show_calls(calls: Counter[str]) -> None:
    print(f"\nThe plugin changed {calls.total()} calls.")
    for call, _ in calls.most_common(CALLS_SHOWN):
        print(f"  {call if len(call) <= LINE_WIDTH else call[: LINE_WIDTH - 3] + '...'}")
    if len(calls) > CALLS_SHOWN:
        print(f"  ... and {len(calls) - CALLS_SHOWN} more remarks; -Rpass=devirt prints them all")


def main() -> list[str]:
    options = cli.common_parser("scripts/demo", __doc__).parse_args()
    workloads = cli.choose_workloads(options.workload or [DEFAULT_WORKLOAD])
    if len(workloads) != 1 or workloads[0].cargo_bin:
        raise BenchError("the demo takes one C or C++ workload; scripts/bench takes any")
    plain, ours = BY_NAME["lto"], replace(BY_NAME["devirt-lto"], flags=(REMARKS_FLAG,))
    builder = cli.set_up(options, workloads, [plain, ours])
    print(f"Building {workloads[0].name}. {workloads[0].summary}", flush=True)

    results = prepare(
        builder, workloads, [plain, ours], options.jobs, with_counts=False, layout_count=ROUNDS
    )
    time_rounds(results, workloads, ROUNDS, options.in_turn)
    if results.failures:
        return results.failures

    before, after = results.measurements
    show_calls(changed_calls(after.program.log))
    print(f"\nBoth programs print the same. CPU time, the median of {ROUNDS} runs:")
    print(f"  clang -O2 -flto                    {median(before.seconds):.3f} s")
    print(f"  clang -O2 --config=devirt-lto.cfg  {median(after.seconds):.3f} s")
    print(f"  ratio, with its 95% interval       {TIME.mean([(after, before)])}")
    return []


if __name__ == "__main__":
    cli.exit_with(main)
