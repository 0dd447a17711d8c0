"""Reads the modules of the lit tests."""

import re
from dataclasses import dataclass
from pathlib import Path

from ..toolchain import CommandError, SetupError, run

_PART = re.compile(r"^(?:;|//|#)--- .*\n", re.MULTILINE)


@dataclass(frozen=True)
class Module:
    origin: str
    text: str


def read_corpus(opt: str, folder: Path, scratch: Path) -> list[Module]:
    """Each module and `split-file` part that has a function, as `opt` prints it.

    Mutations can then rely on one layout, whatever the test's own. Values get names, since a
    mutation would break their numbering. Parts that this LLVM cannot read are left out.
    """
    modules = []
    part_file = scratch / "part.ll"
    for path in sorted(folder.rglob("*.ll")):
        for part in _PART.split(path.read_text(errors="replace")):
            if not re.search(r"^\s*define ", part, re.MULTILINE):
                continue
            part_file.write_text(part)
            try:
                text = run([opt, "-S", "-passes=instnamer", part_file])
            except CommandError:
                continue
            text = re.sub(r"^(;|source_filename).*\n| +; preds = .*", "", text, flags=re.MULTILINE)
            modules.append(Module(str(path.relative_to(folder)), text))
    if not modules:
        raise SetupError(f"no .ll file under {folder} has a function that {opt} can read")
    return modules
