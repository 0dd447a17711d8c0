"""Writes results as Markdown tables, or as JSON."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from statistics import fmean, geometric_mean, median

from .configuration import REFERENCE, Configuration
from .measure import Measurement, Results
from .stats import estimate, paired_ratios
from .workload import Workload

# A measurement, and the one that it is divided by.
Pair = tuple[Measurement, Measurement]

# Below this, `dynamic_cast` is a part of start-up and not of the work.
FEWEST_CASTS_SHOWN = 1000


@dataclass(frozen=True)
class Metric:
    title: str
    unit: str
    # One value, or one for each round; none if it was not measured.
    samples: Callable[[Measurement], Sequence[float]]
    digits: int = 0
    has_interval: bool = False
    # One count near zero dominates a geometric mean.
    has_arithmetic_mean: bool = False

    def ratios(self, pair: Pair) -> list[float]:
        return paired_ratios(self.samples(pair[0]), self.samples(pair[1]))

    def mean(self, pairs: Sequence[Pair]) -> str:
        if not pairs:
            return "-"
        ratios = [self.ratios(pair) for pair in pairs]
        if not self.has_interval:
            return f"{geometric_mean(map(median, ratios)):.3f}"
        result = estimate(ratios)
        return f"{result.value:.3f} ({result.low:.2f}-{result.high:.2f})"


def _counted(field: str) -> Callable[[Measurement], Sequence[float]]:
    """A count of zero stands as one, to keep ratios and their logarithms finite."""
    return lambda m: [max(getattr(m.counts, field), 1)] if m.counts else []


TIME = Metric("Time", "s", lambda m: m.seconds, digits=3, has_interval=True)
CALLS = Metric("Indirect calls", "calls", _counted("indirect_calls"), has_arithmetic_mean=True)
CASTS = Metric("`__dynamic_cast` calls", "calls", _counted("dynamic_casts"))
INSTRUCTIONS = Metric("Instructions", "count", _counted("instructions"))
SIZE = Metric("Text size", "bytes", lambda m: [m.text_bytes])
BUILD_TIME = Metric("Build time", "s", lambda m: [m.program.cpu_seconds], digits=1)


def table(title: str, rows: Sequence[Sequence[str]]) -> str:
    """A Markdown table that also lines up as plain text. The first row is its heading."""
    cells = [[cell.replace("|", "\\|") for cell in row] for row in rows]
    widths = [max(3, *map(len, column)) for column in zip(*cells)]
    cells.insert(1, ["-" * width for width in widths])
    lines = ("| " + " | ".join(map(str.ljust, row, widths)) + " |" for row in cells)
    return f"## {title}\n\n" + "\n".join(lines) + "\n"


@dataclass(frozen=True)
class Report:
    results: Results
    workloads: Sequence[Workload]
    configurations: Sequence[Configuration]
    environment: Mapping[str, str]

    def markdown(self) -> str:
        facts = "".join(f"- {name}: {value}\n" for name, value in self.environment.items())
        return "\n".join([facts, *self._tables()])

    def json(self) -> str:
        measurements = [
            {
                "workload": m.workload.name,
                "own": m.workload.own,
                "configuration": m.configuration.name,
                "program": str(m.program.path),
                "seconds": m.seconds,
                "counts": asdict(m.counts) if m.counts else None,
                "text_bytes": m.text_bytes,
                "build_seconds": m.program.cpu_seconds,
                "pass_shares": m.pass_shares,
            }
            for m in self.results.measurements
        ]
        document = {
            "environment": self.environment,
            "measurements": measurements,
            "failures": self.results.failures,
        }
        return json.dumps(document, indent=1) + "\n"

    def _tables(self) -> Iterator[str]:
        if self._measured(CALLS):
            yield self._dispatch_density()
        for metric in filter(self._measured, (TIME, CALLS, INSTRUCTIONS, SIZE, BUILD_TIME)):
            yield self._against_reference(metric, self.workloads)
        casting = [m.workload for m in self._references() if _casts_often(m)]
        if casting:
            yield self._against_reference(CASTS, casting)
        if any(configuration.uses_plugin for configuration in self.configurations):
            for metric in filter(self._measured, (TIME, CALLS, SIZE, BUILD_TIME)):
                yield self._against_no_plugin(metric)
        if any(m.pass_shares for m in self.results.measurements):
            yield self._pass_shares()

    def _measured(self, metric: Metric) -> bool:
        return any(map(metric.samples, self.results.measurements))

    def _references(self) -> list[Measurement]:
        return [m for m in self.results.measurements if m.configuration == REFERENCE]

    def _pairs(self, workloads: Iterable[Workload], name: str, base: str) -> list[Pair]:
        found = ((self.results.find(w, name), self.results.find(w, base)) for w in workloads)
        return [(measured, reference) for measured, reference in found if measured and reference]

    def _dispatch_density(self) -> str:
        rows = [["workload", "indirect calls", "`__dynamic_cast` calls"]]
        for m in self._references():
            if m.counts:
                calls = (m.counts.indirect_calls, m.counts.dynamic_casts)
                per_thousand = (f"{1000 * n / m.counts.instructions:.1f}" for n in calls)
                rows.append([m.workload.name, *per_thousand])
        return table(f"Calls per thousand instructions with {REFERENCE.name}", rows)

    def _pass_shares(self) -> str:
        columns: dict[str, dict[Workload, float]] = {}
        for m in self.results.measurements:
            for step, share in m.pass_shares.items():
                columns.setdefault(f"{m.configuration.name} {step}", {})[m.workload] = share

        def row(label: str, workloads: Sequence[Workload]) -> list[str]:
            shares = ([column[w] for w in workloads if w in column] for column in columns.values())
            return [label, *(f"{geometric_mean(some):.1%}" if some else "-" for some in shares)]

        public = [w for w in self.workloads if not w.own and not w.cargo_bin]
        lines = [["workload", *columns], *(row(_label(w), [w]) for w in public)]
        lines.append(row("**geometric mean**", public))
        lines += (row(_label(w), [w]) for w in self.workloads if w.own)
        return table("Time in our passes", lines)

    def _against_reference(self, metric: Metric, workloads: Sequence[Workload]) -> str:
        names = [c.name for c in self.configurations if c != REFERENCE]

        def rows(group: Iterable[Workload]) -> Iterator[list[str]]:
            for workload in group:
                reference = self.results.find(workload, REFERENCE.name)
                if reference:
                    absolute = f"{median(metric.samples(reference)):,.{metric.digits}f}"
                    cells = (metric.mean(self._pairs([workload], n, REFERENCE.name)) for n in names)
                    yield [_label(workload), absolute, *cells]

        # Rust has only some of the configurations, and means must cover the same programs.
        averaged = [w for w in workloads if not w.own and not w.cargo_bin]
        lines = [["workload", f"{REFERENCE.name} ({metric.unit})", *names], *rows(averaged)]
        if len(averaged) > 1:
            columns = [self._pairs(averaged, name, REFERENCE.name) for name in names]
            means = (metric.mean(pairs) + _coverage(pairs, len(averaged)) for pairs in columns)
            lines.append(["**geometric mean**", "", *means])
            if metric.has_arithmetic_mean:
                lines.append(["**arithmetic mean**", "", *(_average(metric, p) for p in columns)])
        lines += rows(sorted((w for w in workloads if w not in averaged), key=lambda w: w.own))
        return table(f"{metric.title}, {REFERENCE.name} = 1", lines)

    def _against_no_plugin(self, metric: Metric) -> str:
        ours = [c for c in self.configurations if c.uses_plugin]

        def columns(workloads: Sequence[Workload]) -> list[list[Pair]]:
            return [self._pairs(workloads, c.name, c.without_plugin) for c in ours]

        def rows(workloads: Iterable[Workload]) -> list[list[str]]:
            return [[_label(w), *map(metric.mean, columns([w]))] for w in workloads]

        public = [w for w in self.workloads if not w.own]
        means = (
            metric.mean(pairs) + _coverage(pairs, sum(map(configuration.applies_to, public)))
            for configuration, pairs in zip(ours, columns(public))
        )
        lines = [
            ["workload", *(f"{c.name} / {c.without_plugin}" for c in ours)],
            *rows(public),
            ["**geometric mean**", *means],
            *rows(w for w in self.workloads if w.own),
            ["**worst of all**", *(_worst(metric, pairs) for pairs in columns(self.workloads))],
        ]
        return table(f"{metric.title}, the same flags without the plugin = 1", lines)


def _label(workload: Workload) -> str:
    return workload.name + (" (ours)" if workload.own else " (Rust)" if workload.cargo_bin else "")


def _casts_often(measurement: Measurement) -> bool:
    return bool(measurement.counts and measurement.counts.dynamic_casts >= FEWEST_CASTS_SHOWN)


def _coverage(pairs: Sequence[Pair], expected: int) -> str:
    """Marks a mean from which failed builds are missing."""
    return "" if len(pairs) == expected else f" [{len(pairs)} of {expected}]"


def _average(metric: Metric, pairs: Sequence[Pair]) -> str:
    return f"{fmean(median(metric.ratios(pair)) for pair in pairs):.3f}" if pairs else "-"


def _worst(metric: Metric, pairs: Sequence[Pair]) -> str:
    if not pairs:
        return "-"
    ratio, name = max((median(metric.ratios(pair)), pair[0].workload.name) for pair in pairs)
    return f"{ratio:.3f} ({name})"
