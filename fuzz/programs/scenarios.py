"""Puts whole programs together, and many programs into one set of files."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from .callables import Callbacks, Closures, Tables
from .classes import Classes
from .dice import Choice, Dice, Recipe
from .flows import Subject, obtain, travel
from .hazards import HAZARDS
from .objects import Objects
from .source import Function, Source, Unit

LOADED_LIBRARY = "libloaded.so"


@dataclass(frozen=True)
class Program:
    recipe: Recipe
    name: str
    texts: dict[Unit, str]
    choices: list[Choice]  # Those that a reducer may mute.

    def size(self) -> int:
        return sum(map(len, self.texts.values()))


def _uses(subject: Subject, function: Function, dice: Dice, value: str) -> None:
    subject.use(function, dice.fork(), value)
    for fork in dice.some(2, 0.3):
        subject.use(function, fork, value)


def _loop_on_one(subject: Subject, function: Function, dice: Dice, value: str) -> None:
    with function.loop():
        _uses(subject, function, dice, value)


def _straight_line(subject: Subject, function: Function, dice: Dice, value: str) -> None:
    with function.block("if (unsigned i = n - 2)"):
        _uses(subject, function, dice, value)


def _loop_on_many(subject: Subject, function: Function, dice: Dice, value: str) -> None:
    values = [value, *(obtain(subject, function, fork) for fork in dice.some(2, 0.7))]
    array = function.source.fresh("array")
    function.add(f"{subject.type} {array}[] = {{{', '.join(values)}}};")
    with function.loop():
        _uses(subject, function, dice, function.let(subject.type, f"{array}[i % {len(values)}]"))


def _calls_in_branches(subject: Subject, function: Function, dice: Dice, value: str) -> None:
    """Calls that the optimizer may merge, along with their type tests."""
    other = obtain(subject, function, dice.fork())
    with function.loop():
        for head, receiver in (("if (i & 1)", value), ("else", other)):
            with function.block(head):
                subject.use(function, dice.fork(), receiver)


def _in_callee(subject: Subject, function: Function, dice: Dice, value: str) -> None:
    """A function that may be specialized on its argument, perhaps with two callers."""
    callee = function.callee(dice, subject.scope)
    _loop_on_one(subject, callee, dice.fork(), "p")
    name = callee.define(dice, f"{subject.type} p")
    for argument in [value, *(obtain(subject, function, fork) for fork in dice.some(1, 0.5))]:
        function.observe(f"{name}({argument}, n)")


def _in_recursion(subject: Subject, function: Function, dice: Dice, value: str) -> None:
    """The receiver changes on the way down, so a specialized copy must not call itself."""
    other = obtain(subject, function, dice.fork())
    callee = function.callee(dice, subject.scope)
    with callee.block("for (unsigned i = 0; i < n && i < 2; ++i)"):
        subject.use(callee, dice.fork(), "p")
        callee.observe(f"{callee.name}({dice.pick(['p, q', 'q, p'])}, n - 1)")
    name = callee.define(dice, f"{subject.type} p, {subject.type} q")
    function.observe(f"{name}({value}, {other}, n)")


_CALLERS = {
    _loop_on_one: 5,
    _in_callee: 5,
    _loop_on_many: 3,
    _straight_line: 2,
    _calls_in_branches: 1.5,
    _in_recursion: 1,
}


def _scenario(source: Source, classes: Classes, dice: Dice) -> str:
    """Write one scenario, and return the name of its function."""
    views = [c for c in classes.all if c.callable_methods() and not c.is_final and not c.wraps]
    objects = Objects(classes, dice.pick(views))
    unit = dice.weighted(source.units) if objects.scope is Unit.HEADER else objects.scope
    function = Function(source, unit, caller=Unit.MAIN)
    function.is_scenario = True
    if dice.chance(0.08):
        dice.pick(HAZARDS)(function, dice.fork())
        return function.define(dice)
    if dice.chance(0.1):
        objects.reuse_storage(function, dice.fork())
        return function.define(dice)
    subjects: dict[Callable[[], Subject], float] = {
        lambda: objects: 16,
        Callbacks: 1.5,
        lambda: Tables(source, dice.fork()): 1.5,
        lambda: Closures(objects): 1.2,
    }
    subject = dice.weighted(subjects)()
    value = travel(subject, function, dice.fork(), obtain(subject, function, dice.fork()))
    dice.weighted(_CALLERS)(subject, function, dice.fork(), value)
    return function.define(dice)


def generate(recipe: Recipe) -> Program:
    choices: list[Choice] = []
    dice = Dice(recipe, choices)
    units = {Unit.MAIN: 4.0, Unit.OTHER: 3.0}
    for unit in (Unit.PLAIN, Unit.SHARED, Unit.LOADED):
        if not recipe.is_closed and dice.chance(0.55):
            units[unit] = 1.5
    source = Source(f"p{recipe.seed}", units)

    # Either all units share the hierarchy, or one keeps it to itself.
    classes = Classes(source)
    scope = dice.pick([Unit.MAIN, Unit.OTHER]) if dice.chance(0.25) else Unit.HEADER
    virtual_bases = dice.weighted({0.0: 5, 0.3: 3, 0.8: 2})
    for fork in [dice.fork(), *dice.some(5, 0.6)]:
        classes.add_random(fork, scope, virtual_bases)
    forks = list(dice.some(3, 0.7)) or [dice.fork()]
    names = [_scenario(source, classes, fork) for fork in forks]

    calls = " ".join(f"trace({name}(n));" for name in names)
    rounds = f"for (unsigned n = opaque(3); n < 6; ++n) {{ {calls} }}"
    source.sections[Unit.MAIN].definitions.append(f"NOINLINE static void run() {{ {rounds} }}")
    return Program(recipe, source.namespace, {unit: source.text(unit) for unit in Unit}, choices)


def combine(programs: Sequence[Program]) -> dict[Unit, str]:
    """The files of an executable that runs each program in turn. Empty ones are left out."""
    files = {unit: "".join(program.texts[unit] for program in programs) for unit in Unit}
    steps = [f'load_library("./{LOADED_LIBRARY}");'] if files[Unit.LOADED] else []
    steps += [f'begin_program("{p.name}"); {p.name}::run();' for p in programs]
    files[Unit.MAIN] += "\n  ".join(["int main() {", *steps, "finish();\n}\n"])
    header = f'#include "prelude.h"\n{files.pop(Unit.HEADER)}'
    include = f'#include "{Unit.HEADER.value}"\n'
    return {Unit.HEADER: header} | {unit: include + text for unit, text in files.items() if text}
