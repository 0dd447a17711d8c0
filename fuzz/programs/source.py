"""Collects a program's text, unit by unit, and links functions across units."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import Enum

from .dice import Dice


class Unit(Enum):
    """A generated file. Only MAIN and OTHER take part in the executable's LTO."""

    HEADER = "programs.h"
    MAIN = "main.cpp"
    OTHER = "other.cpp"
    PLAIN = "plain.cpp"
    SHARED = "shared.cpp"
    LOADED = "loaded.cpp"


@dataclass
class Section:
    """One program's share of a file. The order lets any part name any other."""

    declarations: list[str] = field(default_factory=list)
    types: list[str] = field(default_factory=list)
    definitions: list[str] = field(default_factory=list)


class Source:
    def __init__(self, namespace: str, units: Mapping[Unit, float]) -> None:
        """`units` weighs the units that this program may use."""
        self.namespace = namespace
        self.units = units
        self.sections: defaultdict[Unit, Section] = defaultdict(Section)
        self._names = 0

    def fresh(self, stem: str) -> str:
        self._names += 1
        return f"{stem}{self._names}"

    def linked_unit(self, dice: Dice) -> Unit:
        """A unit whose symbols the others can name."""
        return dice.weighted({u: w for u, w in self.units.items() if u is not Unit.LOADED})

    def struct(self, unit: Unit, stem: str, members: str) -> str:
        name = self.fresh(stem)
        self.sections[unit].declarations.append(f"struct {name};")
        self.sections[unit].types.append(f"struct {name} {{ {members} }};")
        return name

    def static(self, unit: Unit, type_name: str, initializer: str = "") -> str:
        name = self.fresh("global")
        self.sections[unit].definitions.append(f"static {type_name} {name}{initializer};")
        return name

    def text(self, unit: Unit) -> str:
        section = self.sections[unit]
        lines = [*section.declarations, *section.types, *section.definitions]
        return "\n".join([f"namespace {self.namespace} {{", *lines, "}\n"]) if lines else ""


class Function:
    """A function being written. Each has a small unknown number `n` and a checksum `s`."""

    def __init__(self, source: Source, unit: Unit, caller: Unit) -> None:
        self.source = source
        self.unit = unit
        self.name = source.fresh("f")
        self.is_scenario = False  # What any other function makes must outlive it.
        self._caller = caller
        self._lines = ["  unsigned s = 0;"]
        self._depth = 1
        self._deferred: list[str] = []

    def callee(self, dice: Dice, scope: Unit = Unit.HEADER) -> "Function":
        """A new function for this one to call, in a unit that sees the types of `scope`."""
        unit = dice.weighted(self.source.units) if scope is Unit.HEADER else scope
        return Function(self.source, unit, self.unit)

    def add(self, *lines: str) -> None:
        self._lines += ["  " * self._depth + line for line in lines]

    def let(self, type_name: str, value: str) -> str:
        name = self.source.fresh("v")
        self.add(f"{type_name} {name} = {value};")
        return name

    def observe(self, value: str) -> None:
        self.add(f"s = s * 31 + ({value});")

    def defer(self, line: str) -> None:
        """Add a line at the end of the current block, before those deferred earlier."""
        self._deferred.insert(0, line)

    @contextmanager
    def block(self, head: str) -> Iterator[None]:
        self.add(f"{head} {{")
        outer, self._deferred = self._deferred, []
        self._depth += 1
        yield
        self.add(*self._deferred)
        self._depth -= 1
        self._deferred = outer
        self.add("}")

    @contextmanager
    def loop(self) -> Iterator[None]:
        with self.block("for (unsigned i = 0; i < n; ++i)"):
            yield

    def body(self, result: str) -> str:
        self.add(*self._deferred, f"return {result};")
        return "\n".join(["{", *self._lines, "}"])

    def define(
        self, dice: Dice, parameters: str = "", returns: str = "unsigned", result: str = "s"
    ) -> str:
        """Finish the function and return its name. `n` is its last parameter."""
        parameters = f"({parameters}, unsigned n)" if parameters else "(unsigned n)"
        head = f"{returns} {self.name}{parameters}"
        inlining = "NOINLINE " if dice.chance(0.4) else ""
        body = self.body(result)
        sections = self.source.sections
        home, header = sections[self.unit], sections[Unit.HEADER]
        if self.unit is self._caller:
            linkage = "" if dice.chance(0.3) else "static "
            home.declarations.append(f"{linkage}{head};")
            home.definitions.append(f"{inlining}{head} {body}")
        elif self.unit is Unit.LOADED:
            # Nothing can link to a library that is loaded later, so it fills in a pointer.
            pointer = f"{returns} (*{self.name}){parameters}"
            header.declarations.append(f"extern API {pointer};")
            sections[Unit.MAIN].definitions.append(f"{pointer};")
            home.definitions.append(
                f"static auto {self.name}_set = {self.name} = []{parameters} -> {returns} {body};"
            )
        else:
            header.declarations.append(f"API {head};")
            home.definitions.append(f"{inlining}{head} {body}")
        return self.name
