"""Counts the indirect calls that a program executes, with callgrind.

Callgrind records each transfer from one function to another, with the address that it left from.
Those that leave from an indirect `call` or `jmp` of the program itself are its indirect calls,
tail calls included. A jump table stays inside its function, and a call through the PLT or the GOT
has one fixed target, so neither counts. Nor do the calls made inside shared libraries.
"""

import json
import re
from collections.abc import Collection, Iterable
from dataclasses import asdict, dataclass
from pathlib import Path

from .cache import Cache, Work
from .process import output_of, run
from .toolchain import Llvm
from .workload import Workload

CALLGRIND = (
    "valgrind",
    "--tool=callgrind",
    "--dump-instr=yes",
    "--dump-line=no",
    "--compress-pos=no",
    "--compress-strings=no",
    "--separate-recs=1",
)

INDIRECT_BRANCH = re.compile(
    r"^\s*(?P<address>[0-9a-f]+):\s+(?:notrack\s+)?"
    r"(?:(?:callq?|jmpq?)\s+\*\S+(?:\s+# 0x(?P<slot>[0-9a-f]+))?|(?:blr|br)\s)",
    re.MULTILINE,
)


@dataclass(frozen=True)
class Counts:
    instructions: int
    indirect_calls: int
    dynamic_casts: int


def sections(llvm: Llvm, program: Path) -> dict[str, range]:
    """The addresses of each section."""
    rows = (line.split() for line in output_of(llvm.tool("llvm-size"), "-A", program).splitlines())
    return {
        row[0]: range(int(row[2]), int(row[2]) + int(row[1]))
        for row in rows
        if len(row) == 3 and row[0].startswith(".")
    }


def indirect_branches(disassembly: str, got: range) -> set[int]:
    return {
        int(match["address"], 16)
        for match in INDIRECT_BRANCH.finditer(disassembly)
        if not (match["slot"] and int(match["slot"], 16) in got)
    }


def tally(callgrind: Iterable[str], program: Path, branches: Collection[int]) -> Counts:
    instructions = indirect_calls = dynamic_casts = 0
    in_program, callee = False, ""
    lines = iter(callgrind)
    for line in lines:
        key, _, value = line.rstrip("\n").partition("=")
        if key == "ob":
            in_program = value == str(program)
        elif key == "cfn":
            callee = value
        elif key == "calls" and in_program:
            calls, source = int(value.split()[0]), int(next(lines).split()[0], 16)
            indirect_calls += calls if source in branches else 0
            dynamic_casts += calls if callee.startswith("__dynamic_cast") else 0
        elif key.startswith("summary:"):
            instructions = int(key.split()[1])
    return Counts(instructions, indirect_calls, dynamic_casts)


def count(cache: Cache, llvm: Llvm, workload: Workload, program: Path) -> Counts:
    """Runs `program` on the workload's small input."""

    def make(output: Path) -> Work:
        trace = output.with_name("callgrind.out")
        command = [*CALLGRIND, f"--callgrind-out-file={trace}", str(program)]
        # Lazy binding would make the dynamic linker the caller of a function's first call.
        done = run([*command, *workload.small_args], workload.directory, {"LD_BIND_NOW": "1"})
        disassembly = output_of(
            llvm.tool("llvm-objdump"), "-d", "--no-show-raw-insn", "--section=.text", program
        )
        branches = indirect_branches(disassembly, sections(llvm, program).get(".got", range(0)))
        with trace.open(errors="replace") as lines:
            output.write_text(json.dumps(asdict(tally(lines, program.resolve(), branches))))
        return Work(done.cpu_seconds)

    recipe = [program, workload.small_args]
    product = cache.step("counts.json", recipe, [program], make)
    return Counts(**json.loads(product.path.read_text()))
