"""Reads workload descriptions."""

import glob
import tomllib
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

from .process import BenchError

BUNDLED = Path(__file__).resolve().parents[1] / "workloads"
DESCRIPTION_FILE = "workload.toml"

Words = tuple[str, ...]


@dataclass(frozen=True)
class Workload:
    """A program to measure. Each field but `directory` is a key of the description."""

    directory: Path
    name: str
    summary: str = ""
    own: bool = False
    packages: Words = ()
    sources: Words = ()
    flags: Words = ()
    c_flags: Words = ()
    cxx_flags: Words = ()
    link_flags: Words = ()
    cargo_bin: str = ""
    args: Words = ()
    small_args: Words = ()

    def source_files(self) -> list[Path]:
        """Expands `sources`. They may come from `packages`, so loading does not look for them."""
        files: list[Path] = []
        for pattern in self.sources:
            matches = sorted(glob.glob(pattern, root_dir=self.directory, recursive=True))
            if not matches:
                raise BenchError(f"{self.name}: no file in {self.directory} matches '{pattern}'")
            files += [self.directory / match for match in matches]
        return list(dict.fromkeys(files))


KEY_TYPES = {field.name: field.type for field in fields(Workload) if field.name != "directory"}
TYPE_NAMES: dict[object, str] = {str: "a string", bool: "true or false", Words: "a list of strings"}


def load(path: Path) -> Workload:
    """Reads a description, given its file or the directory that holds its workload.toml."""
    if path.is_dir():
        path /= DESCRIPTION_FILE
    try:
        table = tomllib.loads(path.read_text(encoding="utf-8-sig"))
        values = {key: _checked(key, value) for key, value in table.items()}
    except OSError as error:
        raise BenchError(f"{path}: {error.strerror}") from error
    except ValueError as error:
        raise BenchError(f"{path}: {error}") from error
    if bool(values.get("sources")) == bool(values.get("cargo_bin")):
        raise BenchError(f"{path}: give either 'sources' or 'cargo_bin'")
    directory = path.resolve().parent
    values.setdefault("name", directory.name if path.name == DESCRIPTION_FILE else path.stem)
    values.setdefault("small_args", values.get("args", ()))
    return Workload(directory, **values)


def bundled() -> dict[str, Workload]:
    workloads = map(load, sorted(BUNDLED.glob(f"*/{DESCRIPTION_FILE}")))
    return {workload.name: workload for workload in workloads}


def _checked(key: str, value: object) -> Any:
    if key not in KEY_TYPES:
        raise ValueError(f"unknown key '{key}'; the keys are {', '.join(KEY_TYPES)}")
    expected = KEY_TYPES[key]
    if expected == Words and isinstance(value, list) and all(isinstance(v, str) for v in value):
        return tuple(value)
    if type(value) is expected:
        return value
    raise ValueError(f"'{key}' must be {TYPE_NAMES[expected]}")
