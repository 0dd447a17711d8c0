"""Runs other programs, and accounts for the CPU time that they use."""

import os
import shlex
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

Command = Sequence[str | Path]

LINES_QUOTED_AT_EACH_END = 15


class BenchError(Exception):
    """A failure whose message is meant for the user."""


@dataclass(frozen=True)
class Finished:
    stdout: bytes
    stderr: bytes
    cpu_seconds: float

    @property
    def log(self) -> str:
        return (self.stdout + self.stderr).decode(errors="replace")


def run(
    command: Command, cwd: Path | None = None, env: Mapping[str, str] | None = None
) -> Finished:
    """Runs `command` to a successful end. `env` adds to the environment."""
    words = [str(word) for word in command]
    with tempfile.TemporaryFile() as stdout, tempfile.TemporaryFile() as stderr:
        try:
            child = subprocess.Popen(
                words,
                cwd=cwd,
                env={**os.environ, **(env or {})},
                stdin=subprocess.DEVNULL,
                stdout=stdout,
                stderr=stderr,
            )
        except OSError as error:
            raise BenchError(f"cannot run {words[0]}: {error.strerror}") from error
        # Only wait4 tells this child's time from that of the other threads' children.
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
        stdout.seek(0)
        stderr.seek(0)
        finished = Finished(stdout.read(), stderr.read(), usage.ru_utime + usage.ru_stime)
    if child.returncode != 0:
        log = _abridged(finished.log)
        raise BenchError(f"{shlex.join(words)}\nended with status {child.returncode}:\n{log}")
    return finished


def output_of(*command: str | Path) -> str:
    return run(command).stdout.decode(errors="replace").strip()


def run_visibly(*command: str | Path) -> None:
    """Runs a set-up command whose progress the user should see, off the report's stream."""
    try:
        subprocess.run(command, stdout=2, check=True)
    except (OSError, subprocess.CalledProcessError) as error:
        raise BenchError(f"{command[0]} failed: {error}") from error


def _abridged(log: str) -> str:
    """A crash names its cause first, and a build tool names it last."""
    lines, kept = log.splitlines(), LINES_QUOTED_AT_EACH_END
    if len(lines) > 2 * kept:
        lines[kept:-kept] = ["..."]
    return "\n".join(lines)
