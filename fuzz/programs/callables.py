"""What else is called indirectly: C callbacks, tables of operations and `std::function`."""

from .dice import Dice
from .flows import Subject, obtain
from .source import Function, Source, Unit


def _callback(function: Function, dice: Dice) -> str:
    """The name of a new function, which an initializer may use before any library is loaded."""
    source = function.source
    unit = source.linked_unit(dice) if dice.chance(0.3) else function.unit
    result = f"n * {dice.constant()} + {dice.constant()}"
    return Function(source, unit, function.unit).define(dice, result=result)


class Callbacks(Subject):
    type = "Callback"

    def make(self, function: Function, dice: Dice) -> str:
        return function.let(self.type, _callback(function, dice))

    def use(self, function: Function, dice: Dice, value: str) -> None:
        function.observe(f"{value}(i)")


class Tables(Subject):
    """Structs of callbacks, as C programs make them. Some change at run time."""

    def __init__(self, source: Source, dice: Dice) -> None:
        self.is_constant = dice.chance(0.5)
        table = source.struct(Unit.HEADER, "Operations", "long version; Callback slots[2];")
        self.table = f"const {table}" if self.is_constant else table
        self.type = f"{self.table} *"

    def make(self, function: Function, dice: Dice) -> str:
        slots = ", ".join(_callback(function, dice.fork()) for _ in range(2))
        contents = f"{{1, {{{slots}}}}}"
        if dice.chance(0.3):
            return function.let(self.type, f"new {self.table}{contents}")
        name = function.source.static(function.unit, self.table, contents)
        return function.let(self.type, f"&{name}")

    def use(self, function: Function, dice: Dice, value: str) -> None:
        function.observe(f"{value}->slots[{dice.pick(['0', '1', 'i & 1'])}](i)")

    def alter(self, function: Function, dice: Dice, value: str) -> str:
        if self.is_constant:
            return super().alter(function, dice, value)
        patcher = function.callee(dice)
        patcher.add(f"table->slots[n & 1] = {_callback(patcher, dice)};")
        function.add(f"{patcher.define(dice, f'{self.type}table')}({value}, n);")
        return value


class Closures(Subject):
    type = "Closure *"

    def __init__(self, captured: Subject) -> None:
        """Some closures capture a value of `captured` and call through it."""
        self.captured = captured
        self.scope = captured.scope

    def _target(self, function: Function, dice: Dice) -> str:
        if dice.chance(0.4):
            value = obtain(self.captured, function, dice.fork())
            inner = Function(function.source, function.unit, function.unit)
            self.captured.use(inner, dice.fork(), value)
            return f"[=](unsigned i) {inner.body('s')}"
        if dice.chance(0.3):
            return _callback(function, dice)
        # A large capture moves the closure's state to the heap.
        capture = "k = Large{n, 2, 3}" if dice.chance(0.3) else "k = std::pair(n, n)"
        return f"[{capture}](unsigned i) mutable {{ return i * {dice.constant()} + k.first++; }}"

    def make(self, function: Function, dice: Dice) -> str:
        target = self._target(function, dice.fork())
        if function.is_scenario and dice.chance(0.6):
            return function.let(self.type, "&" + function.let("Closure", target))
        return function.let(self.type, f"new Closure({target})")

    def use(self, function: Function, dice: Dice, value: str) -> None:
        function.observe(f"(*{value})(i)")

    def alter(self, function: Function, dice: Dice, value: str) -> str:
        """Assign over the closure, which goes through its manager function."""
        function.add(f"if (n & 1) *{value} = *{obtain(self, function, dice)};")
        return value
