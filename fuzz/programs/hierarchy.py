"""Classes, and the rules of C++ that decide what a valid program may do with them."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto

from .source import Unit


class Kind(Enum):
    """What a virtual method does. Each aims at a strategy or at a hazard of rewriting a call."""

    ARITHMETIC = auto()
    UNIFORM = auto()
    FLAG = auto()
    TAG = auto()
    BY_ARGUMENT = auto()
    COVARIANT = auto()
    THROWING = auto()
    LARGE = auto()
    VARIADIC = auto()


@dataclass(eq=False)
class Method:
    name: str
    kind: Kind
    owner: "Class"
    returns: str
    constant: int
    rank: int  # A body calls only methods of lower rank, so every call ends.


@dataclass(frozen=True)
class Body:
    text: str = ""
    is_pure: bool = False
    is_leaf: bool = True


@dataclass(frozen=True)
class Base:
    cls: "Class"
    is_virtual: bool = False
    access: str = "public"


# The classes on the way down to a subobject, from the complete object or from a virtual base.
Subobject = tuple["Class", ...]


def within(subobject: Subobject) -> Iterator[Subobject]:
    """The subobject and all that it contains, with repeats."""
    yield subobject
    for base in subobject[-1].bases:
        yield from within((base.cls,) if base.is_virtual else (*subobject, base.cls))


@dataclass(eq=False)
class Class:
    name: str
    scope: Unit  # The file that defines it.
    bases: list[Base] = field(default_factory=list)
    bodies: dict[Method, Body] = field(default_factory=dict)
    is_anonymous: bool = False
    is_final: bool = False
    home: Unit | None = None  # The unit with its member functions, unless they are inline.
    declares_destructor: bool = False
    on_construction: str = ""
    on_destruction: str = ""
    wraps: "Class | None" = None

    @property
    def data(self) -> str:
        """The name of its data member."""
        return self.name.lower()

    def subobjects(self) -> list[Subobject]:
        return list(dict.fromkeys(within((self,))))

    def lineage(self) -> list["Class"]:
        """The class and all its bases."""
        return list(dict.fromkeys(subobject[-1] for subobject in within((self,))))

    def methods(self) -> list[Method]:
        return list(dict.fromkeys(method for cls in self.lineage() for method in cls.bodies))

    def has_one(self, base: "Class") -> bool:
        return sum(subobject[-1] is base for subobject in self.subobjects()) == 1

    def _inherits_publicly(self, target: "Class") -> bool:
        return self is target or any(
            base.access == "public" and base.cls._inherits_publicly(target) for base in self.bases
        )

    def converts_to(self, base: "Class") -> bool:
        return self.has_one(base) and self._inherits_publicly(base)

    def _hides(self, target: "Class") -> bool:
        """Whether any path to `target` is not public."""
        return any(
            base.access != "public" and target in base.cls.lineage()
            for cls in self.lineage()
            for base in cls.bases
        )

    def can_name(self, method: Method) -> bool:
        """Whether each declaration of the method is in an unambiguous base, public on every path.

        C++ asks for only one public path, but Clang can reject a call when another is not.
        """
        declarers = (cls for cls in self.lineage() if method in cls.bodies)
        return all(self.has_one(cls) and not self._hides(cls) for cls in declarers)

    def callable_methods(self) -> list[Method]:
        return [method for method in self.methods() if self.can_name(method)]

    def _final_overriders(self, method: Method) -> Iterator[list[Subobject]]:
        """For each subobject that introduces the method, the overriders that no other hides."""
        declaring = {s: set(within(s)) for s in self.subobjects() if method in s[-1].bodies}
        for origin in (s for s in declaring if s[-1] is method.owner):
            overriders = [s for s, parts in declaring.items() if origin in parts]
            yield [s for s in overriders if not any(s in declaring[o] - {o} for o in overriders)]

    def must_override(self, method: Method) -> bool:
        return any(len(overriders) > 1 for overriders in self._final_overriders(method))

    def final_bodies(self, method: Method) -> list[Body]:
        return [s[-1].bodies[method] for found in self._final_overriders(method) for s in found]

    def is_abstract(self) -> bool:
        return any(body.is_pure for method in self.methods() for body in self.final_bodies(method))

    def has_virtual_bases(self) -> bool:
        return any(base.is_virtual for cls in self.lineage() for base in cls.bases)

    def has_virtual_destructor(self) -> bool:
        return any(cls.declares_destructor for cls in self.lineage())

    def starts_with(self, target: "Class") -> bool:
        """Whether `target` is an unambiguous base at offset zero."""
        primary = next((base.cls for base in self.bases if not base.is_virtual), None)
        return self is target or bool(
            primary and primary.starts_with(target) and self.has_one(target)
        )

    def is_visible_in(self, unit: Unit) -> bool:
        return self.scope in (Unit.HEADER, unit)
