"""Keeps the results of build steps for as long as their inputs have the same bytes."""

import fcntl
import hashlib
import json
import shutil
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path


@dataclass(frozen=True)
class Work:
    """What a step reports of itself."""

    cpu_seconds: float
    log: str = ""
    # Inputs that are known only afterwards, such as headers.
    discovered: Collection[Path] = ()


@dataclass(frozen=True)
class Product:
    path: Path
    cpu_seconds: float
    log: str


def digest(path: Path) -> str:
    """The hash of a file's bytes, or nothing if it is missing."""
    try:
        status = path.stat()
    except FileNotFoundError:
        return ""
    return _digest_of_version(path, status.st_mtime_ns, status.st_size)


@cache
def _digest_of_version(path: Path, _modified: int, _size: int) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


class Cache:
    """One directory for each recipe, remade in place, so that old plugins leave nothing behind."""

    def __init__(self, root: Path, rebuild: bool = False) -> None:
        self._root = root
        self._rebuild = rebuild
        self._made: set[Path] = set()

    def step(
        self,
        file_name: str,
        recipe: object,
        inputs: Iterable[Path],
        make: Callable[[Path], Work],
        may_change: Collection[Path] = (),
    ) -> Product:
        """Has `make` write a file, unless it already did for this recipe and these inputs.

        A change to an input in `may_change` is overlooked this time, but not forgotten.
        """
        key = hashlib.sha256(json.dumps([file_name, recipe], default=str).encode()).hexdigest()
        directory = self._root / key[:20]
        path, record_path = directory / file_name, directory / "step.json"
        self._root.mkdir(parents=True, exist_ok=True)
        # Configurations share steps, and runs share the cache.
        with directory.with_suffix(".lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not (path.exists() and self._is_current(record_path, may_change)):
                shutil.rmtree(directory, ignore_errors=True)
                directory.mkdir()
                digests = {str(file): digest(file) for file in inputs}
                work = make(path)
                digests = {str(file): digest(file) for file in work.discovered} | digests
                made = {"cpu_seconds": work.cpu_seconds, "log": work.log, "inputs": digests}
                draft = record_path.with_suffix(".draft")
                draft.write_text(json.dumps(made))
                draft.replace(record_path)
                self._made.add(record_path)
            record = json.loads(record_path.read_text())
        return Product(path, record["cpu_seconds"], record["log"])

    def _is_current(self, record_path: Path, may_change: Collection[Path]) -> bool:
        if not record_path.exists() or (self._rebuild and record_path not in self._made):
            return False
        inputs = json.loads(record_path.read_text())["inputs"]
        return all(
            Path(file) in may_change or digest(Path(file)) == recorded
            for file, recorded in inputs.items()
        )
