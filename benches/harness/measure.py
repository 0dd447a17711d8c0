"""Builds, checks, counts and times a set of workloads in a set of configurations."""

import os
import random
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from .build import Builder
from .cache import Product
from .configuration import Configuration
from .counts import Counts, count, sections
from .process import BenchError, run
from .workload import Workload


@dataclass
class Measurement:
    workload: Workload
    configuration: Configuration
    program: Product
    text_bytes: int
    output: bytes
    counts: Counts | None
    # The programs that the rounds take turns to time.
    layouts: list[Path]
    pass_shares: dict[str, float]
    seconds: list[float] = field(default_factory=list)


@dataclass
class Results:
    measurements: list[Measurement] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)

    def find(self, workload: Workload, configuration: str) -> Measurement | None:
        matching = (m for m in self.of(workload) if m.configuration.name == configuration)
        return next(matching, None)

    def of(self, workload: Workload) -> list[Measurement]:
        return [m for m in self.measurements if m.workload == workload]

    def fail(self, workload: Workload, configuration: Configuration, reason: object) -> None:
        self.failures.append(f"{workload.name} with {configuration.name}: {reason}")


def show_progress(stage: str, done: int, total: int, subject: str) -> None:
    line = f"{stage} [{done}/{total}] {subject}"
    if sys.stderr.isatty():
        print(f"\r\x1b[K{line}", end="\n" if done == total else "", file=sys.stderr, flush=True)
    else:
        print(line, file=sys.stderr)


def prepare(
    builder: Builder,
    workloads: Sequence[Workload],
    configurations: Sequence[Configuration],
    jobs: int,
    with_counts: bool,
    layout_count: int,
) -> Results:
    """All but the timing. A failed build or a wrong output is recorded, and the rest goes on."""

    def prepare_one(workload: Workload, configuration: Configuration) -> Measurement:
        build = builder.prepare(workload, configuration)
        program = build.program()
        output = run([program.path, *workload.args], workload.directory).stdout
        text = sections(builder.llvm, program.path)[".text"]
        counts = count(builder.cache, builder.llvm, workload, program.path) if with_counts else None
        layouts = build.layouts(layout_count) or [program.path]
        shares = build.pass_shares()
        return Measurement(
            workload, configuration, program, len(text), output, counts, layouts, shares
        )

    pairs = [(w, c) for w in workloads for c in configurations if c.applies_to(w)]
    results = Results()
    pool = ThreadPoolExecutor(jobs)
    try:
        futures = [pool.submit(prepare_one, *pair) for pair in pairs]
        for done, ((workload, configuration), future) in enumerate(zip(pairs, futures), 1):
            try:
                measurement = future.result()
                _check_output(measurement, next(iter(results.of(workload)), None))
                results.measurements.append(measurement)
                outcome = ""
            except BenchError as error:
                results.fail(workload, configuration, error)
                outcome = " FAILED"
            subject = f"{workload.name} {configuration.name}{outcome}"
            show_progress("build", done, len(pairs), subject)
    finally:
        pool.shutdown(cancel_futures=True)
    return results


def _check_output(measurement: Measurement, reference: Measurement | None) -> None:
    if not measurement.output:
        raise BenchError("the program printed nothing, so its result cannot be checked")
    if reference and measurement.output != reference.output:
        raise BenchError(
            f"the output of {measurement.program.path} differs from that of "
            f"{reference.program.path} ({reference.configuration.name})"
        )


def time_rounds(
    results: Results, workloads: Sequence[Workload], rounds: int, in_turn: bool
) -> None:
    """Runs every configuration of a workload once a round."""
    with _pinned_to_one_core():
        for index, workload in enumerate(workloads):
            for done in range(1, rounds + 1):
                _time_round(results, results.of(workload), in_turn)
                if sys.stderr.isatty() or done == rounds:
                    total = len(workloads) * rounds
                    show_progress("time", index * rounds + done, total, workload.name)


def _time_round(results: Results, measurements: list[Measurement], in_turn: bool) -> None:
    """Programs that share a core alternate every few milliseconds, so all meet the same noise."""
    random.shuffle(measurements)
    with ThreadPoolExecutor(1 if in_turn else max(1, len(measurements))) as pool:
        runs = [pool.submit(_time_once, measurement) for measurement in measurements]
    for measurement, timed in zip(measurements, runs):
        try:
            timed.result()
        except BenchError as error:
            results.fail(measurement.workload, measurement.configuration, error)
            results.measurements.remove(measurement)


def _time_once(measurement: Measurement) -> None:
    workload = measurement.workload
    program = measurement.layouts[len(measurement.seconds) % len(measurement.layouts)]
    finished = run([program, *workload.args], workload.directory)
    if finished.stdout != measurement.output:
        raise BenchError("the output changes from run to run")
    measurement.seconds.append(finished.cpu_seconds)


@contextmanager
def _pinned_to_one_core() -> Iterator[None]:
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(allowed)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, allowed)
