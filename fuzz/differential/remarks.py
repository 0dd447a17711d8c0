"""Counts the plugin's rewrites in optimization records, to show what a run has tested."""

import re
from collections import Counter

RECORD_FLAGS = ("-fsave-optimization-record", "-foptimization-record-passes=^devirt$")
_PASSED = re.compile(
    r"^--- !Passed\nPass: +devirt\nName: +(\w+)\n(.*?)^\.\.\.", re.MULTILINE | re.DOTALL
)
_KIND = re.compile(r"- Kind: +'?([^'\n]+)")


def count_rewrites(records: str) -> Counter[str]:
    """How often each strategy fired on each kind of call."""
    return Counter(
        f"{strategy}, {kind[1]}" if (kind := _KIND.search(arguments)) else strategy
        for strategy, arguments in _PASSED.findall(records)
    )
