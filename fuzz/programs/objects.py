"""Polymorphic objects: the places where they live, and what is asked of them."""

from . import methods
from .classes import Classes, cast_offset, upcast
from .dice import Dice
from .flows import Subject
from .hierarchy import Class, Kind
from .source import Function, Unit

_STORAGE_BYTES = 2048


class Objects(Subject):
    """Objects of any class that derives from `view`, seen through a pointer to `view`."""

    def __init__(self, classes: Classes, view: Class) -> None:
        self.classes = classes
        self.view = view
        self.type = f"{view.name} *"
        self.scope = view.scope

    def _concrete(self, unit: Unit) -> list[Class]:
        visible = self.classes.visible_in(unit)
        return [cls for cls in visible if self.view in cls.lineage() and not cls.is_abstract()]

    def _one_of(self, dice: Dice, candidates: list[Class], unit: Unit) -> Class:
        """One of the candidates, or a new subclass: more often so where LTO cannot see it."""
        if candidates and not dice.chance(0.15 if unit in (Unit.MAIN, Unit.OTHER) else 0.6):
            return dice.pick(candidates)
        return self.classes.derive(dice.fork(), self.view, unit)

    def make(self, function: Function, dice: Dice) -> str:
        cls = self._one_of(dice, self._concrete(function.unit), function.unit)
        places = {_heap: 5.0, _local_static: 1, _global: 1.5}
        if function.is_scenario:
            places |= {_stack: 4, _member: 4, _element: 1, _copy: 1, _returned: 1, _caught: 0.7}
        place = dice.weighted(places)
        value = function.let(self.type, upcast(dice, place(function, dice, cls), cls, self.view))
        if place is _heap and function.is_scenario and self.view.has_virtual_destructor():
            if dice.chance(0.15):
                owner = f"std::unique_ptr<{self.view.name}>"
                return function.let(self.type, f"{function.let(owner, f'{owner}({value})')}.get()")
            function.defer(f"delete {value};")
        return value

    def use(self, function: Function, dice: Dice, value: str) -> None:
        way = dice.weighted(
            {
                self._call: 12,
                self._ask: 3,
                self._cast: 2,
                self._cast_to_each: 1,
                self._member_pointer: 2,
            }
        )
        way(function, dice, value)

    def _call(self, function: Function, dice: Dice, value: str) -> None:
        method = dice.pick(self.view.callable_methods())
        methods.call(function, dice, method, f"{value}->{method.name}")

    def _ask(self, function: Function, dice: Dice, value: str) -> None:
        self.classes.ask_type(function, dice, self.view, value)

    def _cast(self, function: Function, dice: Dice, value: str) -> None:
        """Call through the result of a `dynamic_cast`."""
        targets = self.classes.cast_targets(function.unit, self.view)
        targets = [cls for cls in targets if cls.callable_methods()]
        if not targets:
            self._call(function, dice, value)
            return
        target = dice.pick(targets)
        found = function.let("auto", f"dynamic_cast<{target.name} *>({value})")
        with function.block(f"if ({found})"):
            Objects(self.classes, target)._call(function, dice, found)

    def _cast_to_each(self, function: Function, dice: Dice, value: str) -> None:
        for target in self.classes.cast_targets(function.unit, self.view):
            function.observe(cast_offset(value, target.name))

    def _member_pointer(self, function: Function, dice: Dice, value: str) -> None:
        method = dice.pick(self.view.callable_methods())
        owner = method.owner
        alike = [
            other.name
            for other in owner.bodies
            if (other.owner, other.kind, other.returns) == (owner, method.kind, method.returns)
        ]
        if method.kind is Kind.ARITHMETIC:
            alike.append(f"get_{owner.data}")
        # Converting to a member of the subclass puts an adjustment of `this` in the pointer.
        holder = owner if self.view.has_virtual_bases() else dice.pick([owner, self.view])
        member = function.let(
            f"Member<{holder.name}, {methods.signature(method, owner, '')}>",
            f"i & 1 ? &{owner.name}::{dice.pick(alike)} : &{owner.name}::{method.name}",
        )
        methods.call(function, dice, method, f"({value}->*{member})")

    def alter(self, function: Function, dice: Dice, value: str) -> str:
        """Wrap the object in another that forwards to it, perhaps many times over."""
        wrapper = self.classes.derive(dice.fork(), self.view, function.unit, wraps=True)
        outer = function.let(self.type, value)
        with function.block(f"for (unsigned i = 0; i < {dice.pick(['1', 'n % 3'])}; ++i)"):
            made = function.let("auto", f"new {wrapper.name}")
            function.add(f"{made}->inner = {outer};", f"{outer} = {made};")
        return outer

    def reuse_storage(self, function: Function, dice: Dice) -> None:
        """Call one address before and after placement new changes the class that lives there."""
        builder = function.callee(dice, self.scope)
        builder = builder if dice.chance(0.6) else function
        first, second = (
            self._one_of(dice, [c for c in self._concrete(unit) if c.starts_with(self.view)], unit)
            for unit in (function.unit, builder.unit)
        )
        storage = function.source.fresh("storage")
        duration = dice.pick(["", "static "])
        function.add(f"alignas(16) {duration}unsigned char {storage}[{_STORAGE_BYTES}];")
        value = function.let(self.type, f"({self.type})new ({storage}) {first.name}")
        rebuild = (
            f"static_assert(sizeof({second.name}) <= {_STORAGE_BYTES}); new (%s) {second.name};"
        )
        if builder is function:
            rebuild %= value
        else:
            builder.add(rebuild % "p")
            rebuild = f"{builder.define(dice, f'{self.type}p')}({value}, n);"
        with function.loop():
            self.use(function, dice.fork(), value)
            with function.block(f"if ({dice.pick(['true', 'i == 1', 'n & 1'])})"):
                function.add(rebuild, f"{value} = std::launder({value});")
            self.use(function, dice.fork(), value)


def _heap(function: Function, dice: Dice, cls: Class) -> str:
    return f"new {cls.name}"


def _stack(function: Function, dice: Dice, cls: Class) -> str:
    return "&" + function.let(cls.name, f"{cls.name}()")


def _local_static(function: Function, dice: Dice, cls: Class) -> str:
    return "&" + function.let(f"static {cls.name}", f"{cls.name}()")


def _global(function: Function, dice: Dice, cls: Class) -> str:
    if any(base.on_construction for base in cls.lineage()):
        return _local_static(function, dice, cls)  # It would trace before `main`, in any order.
    return "&" + function.source.static(function.unit, cls.name)


def _member(function: Function, dice: Dice, cls: Class) -> str:
    """On the stack at an offset, with stores to its neighbours after its construction."""
    members = f"long before[{dice.pick([1, 2, 5])}]; {cls.name} object; char after;"
    frame = function.source.struct(function.unit, "Frame", members)
    name = function.source.fresh("frame")
    function.add(f"{frame} {name};", f"{name}.before[0] = n;", f"if (n & 1) {name}.after = 1;")
    return f"&{name}.object"


def _element(function: Function, dice: Dice, cls: Class) -> str:
    name = function.source.fresh("array")
    function.add(f"{cls.name} {name}[2];")
    return f"&{name}[{dice.pick(['1', 'n & 1'])}]"


def _copy(function: Function, dice: Dice, cls: Class) -> str:
    return "&" + function.let(cls.name, f"*{_global(function, dice, cls)}")


def _returned(function: Function, dice: Dice, cls: Class) -> str:
    name = function.callee(dice, cls.scope).define(dice, "", cls.name, f"{cls.name}()")
    return "&" + function.let(cls.name, f"{name}(n)")


def _caught(function: Function, dice: Dice, cls: Class) -> str:
    """An exception object. The rest of the scenario runs in the handler."""
    thrower = function.callee(dice, cls.scope)
    thrower.add(f"throw {cls.name}();")
    name = function.source.fresh("caught")
    function.add(f"try {{ {thrower.define(dice)}(n); }} catch ({cls.name} &{name}) {{")
    function.defer("}")
    return f"&{name}"
