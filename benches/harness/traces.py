"""Reads the time that our passes took from the time traces of clang, lld and opt."""

import json
from collections.abc import Iterable
from pathlib import Path

_TOTAL = "Total "
_WHOLE_RUN = ("ExecuteCompiler", "ExecuteLinker")


def _totals(trace: Path) -> dict[str, float]:
    events = json.loads(trace.read_text())["traceEvents"]
    totals = (event for event in events if event["name"].startswith(_TOTAL))
    return {event["name"].removeprefix(_TOTAL): event["dur"] / 1e6 for event in totals}


def our_passes(trace: Path) -> dict[str, float]:
    """The seconds in each, with the LLVM passes and analyses that it ran."""
    return {name: time for name, time in _totals(trace).items() if name.startswith("devirt-")}


def our_share(traces: Iterable[Path]) -> float:
    """The fraction of these compiles or links that our passes took."""
    ours = whole = 0.0
    for trace in traces:
        ours += sum(our_passes(trace).values())
        whole += sum(time for name, time in _totals(trace).items() if name in _WHOLE_RUN)
    return ours / whole
