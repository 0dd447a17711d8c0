"""Tells whether programs fail, narrows a failure down, and keeps it."""

import difflib
import shutil
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from ..programs.scenarios import Program, generate
from ..toolchain import CommandError, write_script
from .configurations import REFERENCE, Configuration
from .workspace import Compiler, Workspace

Fails = Callable[[Sequence[Program]], bool]


@dataclass(frozen=True)
class Failure:
    configuration: Configuration
    symptom: str  # Reduction keeps this the same, so as not to drift to another fault.
    details: str


@contextmanager
def workspace_for(compiler: Compiler, programs: Sequence[Program]) -> Iterator[Workspace]:
    with tempfile.TemporaryDirectory(dir=compiler.scratch) as folder:
        yield Workspace(compiler, Path(folder), programs)


def first_failure(workspace: Workspace, configurations: Sequence[Configuration]) -> Failure | None:
    expected = None
    for configuration in (REFERENCE, *configurations):
        try:
            trace = workspace.trace(configuration).splitlines()
        except CommandError as error:
            stage = "the program" if str(error).startswith("./program") else "the build"
            return Failure(configuration, f"{stage} failed", str(error))
        expected = expected or trace
        if trace != expected:
            names = (REFERENCE.name, configuration.name)
            difference = difflib.unified_diff(expected, trace, *names, n=0, lineterm="")
            return Failure(configuration, "wrong trace", "\n".join(difference))
    return None


def isolate(programs: Sequence[Program], fails: Fails) -> Sequence[Program]:
    """Halve the batch for as long as one half fails without the other."""
    while len(programs) > 1:
        middle = len(programs) // 2
        half = next(filter(fails, (programs[:middle], programs[middle:])), None)
        if half is None:
            break
        programs = half
    return programs


def reduce(program: Program, fails: Fails, seconds: float) -> Program:
    """Mute the generator's choices, whole parts first, while the program shrinks and fails."""
    deadline = time.monotonic() + seconds
    size = None
    while size != program.size():
        size = program.size()
        parts = {choice[: depth + 1] for choice in program.choices for depth in range(len(choice))}
        for part in sorted(parts, key=lambda part: (len(part), part)):
            if time.monotonic() >= deadline:
                return program
            candidate = generate(replace(program.recipe, muted=program.recipe.muted | {part}))
            if candidate.size() < program.size() and fails([candidate]):
                program = candidate
    return program


def investigate(
    compiler: Compiler, programs: Sequence[Program], failure: Failure, kept: Path, seconds: float
) -> Path:
    """Keep the failing program, before and after reduction, in a new folder under `kept`."""
    configurations = [failure.configuration]

    def fails(candidates: Sequence[Program]) -> bool:
        with workspace_for(compiler, candidates) as workspace:
            found = first_failure(workspace, configurations)
        return found is not None and replace(found, details=failure.details) == failure

    def keep(candidates: Sequence[Program], folder: Path) -> None:
        folder.mkdir()
        with workspace_for(compiler, candidates) as workspace:
            found = first_failure(workspace, configurations) or failure
            for path in (*workspace.folder.glob("*.h"), *workspace.folder.glob("*.cpp")):
                shutil.copy(path, folder)
        traces = [f"{build.name}/trace.txt" for build in (REFERENCE, failure.configuration)]
        write_script(folder / "reproduce.sh", [*workspace.history, ["diff", *traces]])
        (folder / "failure.txt").write_text(f"{found.symptom}\n{found.details}\n")

    programs = isolate(programs, fails)
    kept.mkdir(parents=True, exist_ok=True)
    name = f"{programs[0].name}-{failure.configuration.name}-"
    folder = Path(tempfile.mkdtemp(prefix=name, dir=kept))
    keep(programs, folder / "original")
    if len(programs) == 1 and seconds > 0:
        keep([reduce(programs[0], fails, seconds)], folder / "reduced")
    return folder
