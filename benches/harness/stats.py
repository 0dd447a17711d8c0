"""Turns paired timings into ratios with intervals."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import geometric_mean, median

RESAMPLES = 1000
CONFIDENCE = 0.95


@dataclass(frozen=True)
class Estimate:
    value: float
    low: float
    high: float


def paired_ratios(times: Sequence[float], reference: Sequence[float]) -> list[float]:
    """Each round against the same round of the reference, which cancels slow drift."""
    return [time / base for time, base in zip(times, reference, strict=True)]


def estimate(workloads: Sequence[Sequence[float]]) -> Estimate:
    """The geometric mean of each workload's median ratio, with a bootstrap interval over rounds."""
    generator = random.Random(0)
    resampled = sorted(
        geometric_mean(median(generator.choices(ratios, k=len(ratios))) for ratios in workloads)
        for _ in range(RESAMPLES)
    )
    tail = round(RESAMPLES * (1 - CONFIDENCE) / 2)
    return Estimate(geometric_mean(map(median, workloads)), resampled[tail], resampled[-1 - tail])
