"""Grows a random class hierarchy and writes its definitions."""

from . import methods
from .dice import Dice
from .hierarchy import Base, Body, Class, Kind, Method
from .source import Function, Source, Unit


def upcast(dice: Dice, pointer: str, cls: Class, target: Class, qualifier: str = "") -> str:
    """Cast one base at a time and in C's style, which reaches ambiguous and private bases too."""
    while cls is not target:
        cls = dice.pick([base.cls for base in cls.bases if target in base.cls.lineage()])
        pointer = f"({qualifier}{cls.name} *){pointer}"
    return pointer


def cast_offset(pointer: str, target: str) -> str:
    return f"offset(dynamic_cast<{target} *>({pointer}), {pointer})"


def _is_valid(cls: Class) -> bool:
    """Whether the direct bases can be named, and each clash of overriders can be settled."""
    return all(cls.has_one(base.cls) for base in cls.bases) and all(
        _may_override(cls, method) or not cls.must_override(method) for method in cls.methods()
    )


def _may_override(cls: Class, method: Method) -> bool:
    return method.kind is not Kind.COVARIANT or cls.can_name(method)


class Classes:
    """The classes of one program."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.all: list[Class] = []

    def visible_in(self, unit: Unit) -> list[Class]:
        # A wrapper is unusable until it is given something to wrap.
        return [cls for cls in self.all if cls.is_visible_in(unit) and not cls.wraps]

    def add_random(self, dice: Dice, scope: Unit, virtual_bases: float) -> None:
        cls = self._declare(dice, scope)
        for fork in dice.some(3, 0.6):
            self._add_base(fork, cls, virtual_bases)
        self._add_methods(dice.fork(), cls)
        cls.declares_destructor = dice.chance(0.2)
        if scope is Unit.HEADER and dice.chance(0.25):
            cls.home = self.source.linked_unit(dice)
        self.all.append(cls)
        if dice.chance(0.15):
            cls.on_construction = self._inspection(dice.fork(), cls)
        if cls.declares_destructor and dice.chance(0.3):
            cls.on_destruction = self._inspection(dice.fork(), cls)
        self._write(cls)

    def derive(self, dice: Dice, base: Class, scope: Unit, *, wraps: bool = False) -> Class:
        """A concrete subclass that only `scope` knows of."""
        cls = self._declare(dice, scope)
        cls.bases.append(Base(base))
        cls.wraps = base if wraps else None
        cls.is_final = dice.chance(0.2)
        for method in cls.methods():
            is_pure = any(body.is_pure for body in cls.final_bodies(method))
            if is_pure or (_may_override(cls, method) and dice.chance(0.7)):
                cls.bodies[method] = methods.body(dice.fork(), method, cls)
        self.all.append(cls)
        self._write(cls)
        return cls

    def _declare(self, dice: Dice, scope: Unit) -> Class:
        is_anonymous = scope is not Unit.HEADER and dice.chance(0.75)
        cls = Class(self.source.fresh("C"), scope, is_anonymous=is_anonymous)
        self.source.sections[scope].declarations.append(_enclose(cls, f"struct {cls.name};"))
        return cls

    def _add_base(self, dice: Dice, cls: Class, virtual_bases: float) -> None:
        taken = [base.cls for base in cls.bases]
        candidates = [other for other in self.visible_in(cls.scope) if other not in taken]
        if not candidates:
            return
        base, is_virtual = dice.pick(candidates), dice.chance(virtual_bases)
        # The most derived class constructs the virtual bases, so it needs access to them.
        hidden = "protected" if is_virtual or base.has_virtual_bases() else "private"
        cls.bases.append(Base(base, is_virtual, hidden if dice.chance(0.12) else "public"))
        if not _is_valid(cls):
            cls.bases.pop()

    def _add_methods(self, dice: Dice, cls: Class) -> None:
        for method in cls.methods():
            fork = dice.fork()
            if cls.must_override(method) or (_may_override(cls, method) and fork.chance(0.5)):
                cls.bodies[method] = methods.body(fork, method, cls)
        forks = list(dice.some(1, 0.3)) if cls.bases else [dice.fork(), *dice.some(2, 0.4)]
        for fork in forks:
            method = methods.introduce(self.source, fork, cls)
            is_pure = method.kind is not Kind.COVARIANT and fork.chance(0.25)
            cls.bodies[method] = Body(is_pure=True) if is_pure else methods.body(fork, method, cls)

    def _inspection(self, dice: Dice, cls: Class) -> str:
        """A statement for a constructor or destructor that shows the object's current type."""
        view = dice.pick(cls.lineage())
        unit = dice.weighted(self.source.units) if cls.scope is Unit.HEADER else cls.scope
        function = Function(self.source, unit, caller=cls.scope)
        safe = [
            method
            for method in view.callable_methods()
            if not cls.is_abstract()
            or all(body.is_leaf and not body.is_pure for body in cls.final_bodies(method))
        ]
        with function.loop():
            if safe and dice.chance(0.8):
                method = dice.pick(safe)
                methods.call(function, dice, method, f"p->{method.name}")
            if dice.chance(0.5):
                self.ask_type(function, dice, view, "p")
        name = function.define(dice, f"{view.name} *p")
        # Unqualified, the name of a private base would be inaccessible here.
        this = upcast(dice, "this", cls, view, f"{self.source.namespace}::")
        return f"trace({name}({this}, opaque(2)));"

    def cast_targets(self, unit: Unit, view: Class) -> list[Class]:
        # Clang casts to a final class by comparing vtables, which libraries may duplicate.
        return [c for c in self.visible_in(unit) if c not in view.lineage() and not c.is_final]

    def ask_type(self, function: Function, dice: Dice, view: Class, pointer: str) -> None:
        """Observe a `dynamic_cast` or a `typeid`."""
        other = dice.pick(self.visible_in(function.unit))
        questions = {
            f"hash(typeid(*{pointer}).name())": 1,
            f"typeid(*{pointer}) == typeid({other.name})": 2,
            cast_offset(pointer, "void"): 1,
        }
        for target in self.cast_targets(function.unit, view):
            questions[cast_offset(pointer, target.name)] = 3
        function.observe(dice.weighted(questions))

    def _write(self, cls: Class) -> None:
        members = [f"unsigned {cls.data} = {101 + 17 * len(self.all)};"]
        if cls.wraps:
            members.append(f"{self.source.namespace}::{cls.wraps.name} *inner;")

        def add(prefix: str, head: str, qualified_head: str, text: str) -> None:
            if cls.home is None:
                members.append(f"{prefix}{head} {{ {text} }}")
            else:
                members.append(f"{prefix}{head};")
                self.source.sections[cls.home].definitions.append(f"{qualified_head} {{ {text} }}")

        if cls.on_construction or cls.home:
            add("", f"{cls.name}()", f"{cls.name}::{cls.name}()", cls.on_construction)
        if cls.declares_destructor:
            add("virtual ", f"~{cls.name}()", f"{cls.name}::~{cls.name}()", cls.on_destruction)
        for method, body in cls.bodies.items():
            head = methods.signature(method, cls, method.name)
            if body.is_pure:
                members.append(f"virtual {head} = 0;")
            else:
                qualified = methods.signature(method, cls, f"{cls.name}::{method.name}")
                add("virtual ", head, qualified, body.text)
        members.append(f"unsigned get_{cls.data}(unsigned x) {{ return {cls.data} - x; }}")

        bases = ", ".join(
            f"{base.access}{' virtual' * base.is_virtual} {base.cls.name}" for base in cls.bases
        )
        head = f"struct {'API ' * bool(cls.home)}{cls.name}{' final' * cls.is_final}"
        head += f" : {bases}" if bases else ""
        definition = "\n  ".join([f"{head} {{", *members]) + "\n};"
        self.source.sections[cls.scope].types.append(_enclose(cls, definition))


def _enclose(cls: Class, text: str) -> str:
    return f"namespace {{ {text} }}" if cls.is_anonymous else text
