"""The ways that a pointer travels from where it is made to where it is called."""

from abc import ABC, abstractmethod
from collections.abc import Callable

from .dice import Dice
from .source import Function, Unit


class Subject(ABC):
    """A type of pointer to call through. Values are passed around as variable names."""

    type: str
    scope: Unit = Unit.HEADER  # The file that defines the type.

    @abstractmethod
    def make(self, function: Function, dice: Dice) -> str:
        """Make a value."""

    @abstractmethod
    def use(self, function: Function, dice: Dice, value: str) -> None:
        """Call through the value, in a loop over `i`."""

    def alter(self, function: Function, dice: Dice, value: str) -> str:
        """Give a value that depends on `value`, but leads to other targets."""
        return _select(self, function, dice, value)


def obtain(subject: Subject, function: Function, dice: Dice) -> str:
    """Make a value, here or in another function."""
    way = dice.weighted({_make_here: 10, _from_factory: 8, _from_replaced_factory: 1})
    return way(subject, function, dice.fork())


def _make_here(subject: Subject, function: Function, dice: Dice) -> str:
    return subject.make(function, dice)


def _from_factory(subject: Subject, function: Function, dice: Dice) -> str:
    factory = function.callee(dice, subject.scope)
    for remainder, fork in enumerate(dice.some(2, 0.4)):
        with factory.block(f"if (n % 3 == {remainder})"):
            factory.add(f"return {subject.make(factory, fork)};")
    name = factory.define(dice, "", subject.type, subject.make(factory, dice.fork()))
    return function.let(subject.type, f"{name}(n)")


def _from_replaced_factory(subject: Subject, function: Function, dice: Dice) -> str:
    """A weak definition whose body must not be believed, as the linker picks another."""
    if subject.scope is not Unit.HEADER:
        return subject.make(function, dice)
    source = function.source
    name = source.fresh("replaced")
    head = f"{subject.type} {name}(unsigned n)"
    source.sections[Unit.HEADER].declarations.append(f"API {head};")
    strong = Unit.PLAIN if Unit.PLAIN in source.units else Unit.OTHER
    weak = Unit.SHARED if function.unit is Unit.SHARED else Unit.MAIN
    for unit, linkage in ((weak, "WEAK "), (strong, "")):
        version = Function(source, unit, function.unit)
        body = version.body(subject.make(version, dice.fork()))
        source.sections[unit].definitions.append(f"{linkage}{head} {body}")
    return function.let(subject.type, f"{name}(n)")


def _select(subject: Subject, function: Function, dice: Dice, value: str) -> str:
    return function.let(subject.type, f"n & 1 ? {value} : {obtain(subject, function, dice)}")


def _overwrite(subject: Subject, function: Function, dice: Dice, place: str) -> None:
    """Let another function store to `place`, in some rounds."""
    writer = function.callee(dice, subject.scope)
    with writer.block("if (n & 1)"):
        made = subject.make(writer, dice.fork())
        stores = [
            f"*place = {made};",
            f"std::memcpy(place, &{made}, sizeof {made});",
            f"__atomic_exchange_n(place, {made}, __ATOMIC_SEQ_CST);",
        ]
        writer.add(dice.pick(stores))
    function.add(f"{writer.define(dice, f'{subject.type} *place')}(&{place}, n);")


def _through(subject: Subject, function: Function, dice: Dice, place: str) -> str:
    if dice.chance(0.4):
        _overwrite(subject, function, dice.fork(), place)
    return function.let(subject.type, place)


def _variable(subject: Subject, function: Function, dice: Dice, value: str) -> str:
    copy = function.let(subject.type, value)
    _overwrite(subject, function, dice, copy)
    return copy


def _global(subject: Subject, function: Function, dice: Dice, value: str) -> str:
    name = function.source.static(function.unit, subject.type)
    function.add(f"{name} = {value};")
    return _through(subject, function, dice, name)


def _field(subject: Subject, function: Function, dice: Dice, value: str) -> str:
    members = f"unsigned tag; {subject.type} left; {subject.type} right;"
    holder = function.source.struct(subject.scope, "Holder", members)
    other = obtain(subject, function, dice.fork()) if dice.chance(0.5) else "nullptr"
    pointer = function.let(f"{holder} *", f"new {holder}{{n, {other}, {value}}}")
    if dice.chance(0.3):
        pointer = function.let(f"{holder} *", f"new {holder}(*{pointer})")
    if other != "nullptr" and dice.chance(0.4):
        function.add(f"if (n & 1) std::swap({pointer}->left, {pointer}->right);")
    if dice.chance(0.5):
        return _through(subject, function, dice, f"{pointer}->right")
    getter = function.callee(dice, subject.scope)
    name = getter.define(dice, f"{holder} *holder", subject.type, "holder->right")
    return function.let(subject.type, f"{name}({pointer}, n)")


def _list(subject: Subject, function: Function, dice: Dice, value: str) -> str:
    node = function.source.struct(subject.scope, "Node", f"void *next; {subject.type} item;")
    other = obtain(subject, function, dice)
    head = function.let(f"{node} *", f"new {node}{{nullptr, {value}}}")
    function.add(
        f"for (unsigned i = 0; i < n; ++i) {head} = new {node}{{{head}, {other}}};",
        f"for (unsigned i = 0; i < 4 && {head}->next; ++i) {head} = ({node} *){head}->next;",
    )
    return function.let(subject.type, f"{head}->item")


def _vector(subject: Subject, function: Function, dice: Dice, value: str) -> str:
    vector = function.let(f"std::vector<{subject.type}>", "{}")
    for item in (value, obtain(subject, function, dice)):
        function.add(f"{vector}.push_back({item});")
    return _through(subject, function, dice, f"{vector}[n & 1]")


def _smart_pointer(subject: Subject, function: Function, dice: Dice, value: str) -> str:
    owner = function.let("auto", f"std::make_unique<{subject.type}>({value})")
    return _through(subject, function, dice, f"*{owner}")


def _disguise(subject: Subject, function: Function, dice: Dice, value: str) -> str:
    """Pass through another function as an integer or an untyped pointer."""
    carrier = dice.pick(["void *", "std::uintptr_t"])
    name = function.callee(dice).define(dice, f"{carrier} value", carrier, "value")
    return function.let(subject.type, f"({subject.type}){name}(({carrier}){value}, n)")


def _bytes(subject: Subject, function: Function, dice: Dice, value: str) -> str:
    copy = function.let(subject.type, obtain(subject, function, dice))
    function.add(
        f"for (unsigned i = 0; i < opaque(sizeof {copy}); ++i)",
        f"  ((char *)&{copy})[i] = ((char *)&{value})[i];",
    )
    return copy


def _alter(subject: Subject, function: Function, dice: Dice, value: str) -> str:
    return subject.alter(function, dice, value)


_STEPS: dict[Callable[[Subject, Function, Dice, str], str], float] = {
    _global: 3,
    _select: 3,
    _variable: 2,
    _field: 5,
    _alter: 5,
    _disguise: 2,
    _list: 1,
    _bytes: 1,
    # These two cost as much to compile as the rest of a program.
    _vector: 0.4,
    _smart_pointer: 0.3,
}


def travel(subject: Subject, function: Function, dice: Dice, value: str) -> str:
    for fork in dice.some(3, 0.3):
        value = fork.weighted(_STEPS)(subject, function, fork, value)
    return value
