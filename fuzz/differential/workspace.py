"""Builds and runs one batch of programs in a folder of its own."""

import shutil
import threading
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from .. import programs as generator
from ..programs.scenarios import LOADED_LIBRARY, Program, combine
from ..programs.source import Unit
from ..toolchain import Command, Toolchain, run
from .configurations import REFERENCE, Configuration, Flags
from .remarks import RECORD_FLAGS, count_rewrites

_SUPPORT = Path(generator.__file__).parent
_LANGUAGE = ("-std=c++17", "-w")
_LINKER = ("-fuse-ld=lld", "-Wl,--threads=1")
_LIBRARIES = {Unit.SHARED: "libshared.so", Unit.LOADED: LOADED_LIBRARY}
_RUNTIME = "libruntime.so"
_RUN_SECONDS = 20


class Compiler:
    """Clang, with what all batches share: the runtime library and precompiled headers."""

    def __init__(self, toolchain: Toolchain, scratch: Path) -> None:
        self.clang = toolchain.tool("clang++")
        self.nm = toolchain.tool("llvm-nm")
        self.scratch = scratch
        self._headers: dict[Flags, Path] = {}
        self._lock = threading.Lock()
        run(self.runtime_command(_SUPPORT), scratch)

    def runtime_command(self, sources: Path) -> Command:
        flags = [*_LANGUAGE, "-shared", "-fPIC", f"-Wl,-soname,{_RUNTIME}"]
        return [self.clang, *flags, sources / "runtime.cpp", "-ldl", "-o", _RUNTIME]

    def prelude(self, language: Flags) -> Path:
        with self._lock:
            if language not in self._headers:
                path = self.scratch / f"prelude{len(self._headers)}.pch"
                header = _SUPPORT / "prelude.h"
                run([self.clang, *language, "-c", "-xc++-header", header, "-o", path])
                self._headers[language] = path
            return self._headers[language]


class Workspace:
    """The sources, and a subfolder for each configuration."""

    def __init__(self, compiler: Compiler, folder: Path, programs: Sequence[Program]) -> None:
        self.compiler = compiler
        self.folder = folder
        # What has run, for a script that repeats it with nothing but the sources.
        self.history: list[Command] = [compiler.runtime_command(Path())]
        self._files = combine(programs)
        self._built: set[str] = set()
        for unit, text in self._files.items():
            (folder / unit.value).write_text(text)
        for path in (_SUPPORT / "prelude.h", _SUPPORT / "runtime.cpp", compiler.scratch / _RUNTIME):
            shutil.copy(path, folder)

    def trace(self, configuration: Configuration) -> str:
        """Build and run. The reference must come first, since others borrow from it."""
        self._build(configuration)
        self._record(configuration, ["sh", "-c", "./program >trace.txt"])
        return run(["./program"], self.folder / configuration.name, _RUN_SECONDS)

    def rewrites(self, configuration: Configuration) -> Counter[str]:
        files = (self.folder / configuration.name).glob("*.yaml")
        return sum((count_rewrites(file.read_text(errors="replace")) for file in files), Counter())

    def _record(self, configuration: Configuration, command: Command) -> None:
        self.history.append(["env", "-C", configuration.name, *command])

    def _run(self, configuration: Configuration, command: Command, speedup: Command = ()) -> None:
        self._record(configuration, command)
        run([*command, *speedup], self.folder / configuration.name)

    def _clang(self, configuration: Configuration) -> list[str]:
        remarks = RECORD_FLAGS if configuration.has_remarks else ()
        return [self.compiler.clang, *configuration.flags, *remarks]

    def _compile(self, configuration: Configuration, unit: Unit) -> str:
        language = (*_LANGUAGE, *configuration.language, *["-fPIC"] * (unit in _LIBRARIES))
        command = [*self._clang(configuration), *language, *configuration.compile_flags]
        precompiled: Command = ["-include-pch", self.compiler.prelude(language)]
        self._run(configuration, [*command, "-c", f"../{unit.value}"], precompiled)
        return _object(unit)

    def _link(self, configuration: Configuration, output: str, arguments: Sequence[str]) -> None:
        command = [*self._clang(configuration), *configuration.language, *_LINKER]
        self._run(configuration, [*command, *arguments, "-o", output])

    def _build(self, configuration: Configuration) -> None:
        if configuration.name in self._built:
            return
        if configuration.after:
            self._build(configuration.after)
        (self.folder / configuration.name).mkdir()
        self.history.append(["mkdir", "-p", configuration.name])

        inputs = [
            self._compile(configuration, u) for u in (Unit.MAIN, Unit.OTHER) if u in self._files
        ]
        if Unit.PLAIN in self._files:
            inputs.append(
                self._compile(configuration, Unit.PLAIN)
                if configuration.builds_plain_object
                else f"../{REFERENCE.name}/{_object(Unit.PLAIN)}"
            )
        for unit in (unit for unit in _LIBRARIES if unit in self._files):
            inputs += self._library(configuration, unit)
        inputs += [f"../{_RUNTIME}", "-Wl,-rpath,$ORIGIN:$ORIGIN/.."]
        self._link(configuration, "program", [*inputs, *configuration.link_flags])
        self._built.add(configuration.name)

    def _library(self, configuration: Configuration, unit: Unit) -> list[str]:
        """Provide a library, and return what the executable's link needs for it."""
        name = _LIBRARIES[unit]
        if configuration.builds_libraries:
            self._link(configuration, name, ["-shared", self._compile(configuration, unit)])
        else:
            self._run(configuration, ["cp", f"../{REFERENCE.name}/{name}", "."])
        if unit is Unit.SHARED:
            return [name]
        # Export no more than the library needs: it keeps its own copies of inline classes, and
        # the link never learns of its subclasses.
        needed = run([self.compiler.nm, "-Duj", self.folder / configuration.name / name]).split()
        return [f"-Wl,--export-dynamic-symbol={symbol}" for symbol in needed if "@" not in symbol]


def _object(unit: Unit) -> str:
    return unit.value.replace(".cpp", ".o")
