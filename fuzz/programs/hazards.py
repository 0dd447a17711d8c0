"""Scenarios for hazards that the random hierarchies cannot express. Placement is still random."""

from .classes import cast_offset
from .dice import Dice
from .source import Function, Unit


def self_replacing(function: Function, dice: Dice) -> None:
    """A virtual call that changes its own receiver's class, in a loop on that receiver."""
    source = function.source
    step = "unsigned step(unsigned x)"
    state = source.struct(Unit.HEADER, "State", f"virtual {step} = 0;")
    first, second = source.fresh("First"), source.fresh("Second")
    for name, following in ((first, second), (second, first)):
        source.sections[Unit.HEADER].types.append(f"struct API {name} : {state} {{ {step}; }};")
        source.sections[source.linked_unit(dice)].definitions.append(
            f"unsigned {name}::step(unsigned x) "
            f"{{ if (x != {dice.pick([9, 1, 2])}) new (this) {following}; "
            f"return x + {dice.constant()}; }}"
        )
    storage = source.fresh("storage")
    function.add(f"alignas({first}) unsigned char {storage}[sizeof({first})];")
    value = function.let(f"{state} *", f"new ({storage}) {first}")
    with function.loop():
        function.observe(f"std::launder({value})->step(i)")
        for _ in dice.some(1, 0.5):
            function.observe(f"std::launder({value})->step(1)")


def namesakes(function: Function, dice: Dice) -> None:
    """Two units whose anonymous namespaces have different classes of the same names."""
    source = function.source
    base, derived = source.fresh("Base"), source.fresh("Derived")
    for unit in (Unit.MAIN, Unit.OTHER):
        first, second = (
            f"virtual unsigned get(unsigned x) {{ return x * {dice.constant()}; }}"
            for _ in range(2)
        )
        second = second if dice.chance(0.6) else ""
        source.sections[unit].types.append(
            f"namespace {{ struct {base} {{ {first} }};\n"
            f"struct {derived} : {base} {{ {second} }}; }}"
        )
        user = Function(source, unit, function.unit)
        place = source.static(unit, f"{base} *volatile")
        user.add(f"{place} = n & 1 ? new {base} : new {derived};")
        with user.loop():
            user.observe(f"{place}->get({dice.pick(['i', '3'])})")
        function.observe(f"{user.define(dice)}(n)")


def half_built(function: Function, dice: Dice) -> None:
    """Casts between the bases of a class, while it is made and destroyed as part of another."""
    source, unit = function.source, function.unit
    section = source.sections[unit]

    def derive(name: str, bases: list[str], members: str) -> str:
        heads = ", ".join(f"{'virtual ' * dice.chance(0.35)}{base}" for base in bases)
        section.declarations.append(f"struct {name};")
        section.types.append(f"struct {name} {': ' * bool(bases)}{heads} {{ {members} }};")
        return name

    roots = [derive(source.fresh("Root"), [], "virtual void key() {} long own;") for _ in range(3)]
    bases = [derive(source.fresh("Mixin"), [r], "") if dice.chance(0.5) else r for r in roots]
    view = dice.pick(roots)
    probe = Function(source, unit, unit)
    with probe.loop():
        for target in dict.fromkeys(roots + bases):
            probe.observe(cast_offset("p", target))
    look = f"trace({probe.define(dice, f'{view} *p')}(this, opaque(2)));"
    part = source.fresh("Part")
    derive(part, bases, f"{part}(); ~{part}();")
    section.definitions.append(f"{part}::{part}() {{ {look} }} {part}::~{part}() {{ {look} }}")
    for made in (part, derive(source.fresh("Whole"), [part], "long padding[3];")):
        function.add(f"{{ {made} object; }}")


def sinkable(function: Function, dice: Dice) -> None:
    """A read-only call used on one path, with an argument that may be null or change meanwhile."""
    source = function.source
    text = source.static(function.unit, "char", '[8] = "abcdef"')
    function.add(f"{text}[2] = 'c';")
    may_be_null = dice.chance(0.5)
    pointer = function.let("char *", f"n & 1 ? {text} : {'nullptr' if may_be_null else text}")
    pointer = function.let("char *", f"(char *volatile &){pointer}")
    if may_be_null or dice.chance(0.5):
        reader = function.callee(dice)
        name = reader.define(dice, "const char *p", result="p ? std::strlen(p) : 9")
        length = function.let("unsigned", f"{name}({pointer}, n)")
    else:
        length = function.let("unsigned", f"std::strlen({pointer})")
    if dice.chance(0.4):
        function.add(f"if (n == 5) {text}[2] = 0;")
    function.add(f"if ({dice.pick([f'!{pointer}', 'n == 3'])}) return 77;")
    function.observe(f"{pointer} ? {length} : {length} + 1")


HAZARDS = [self_replacing, namesakes, half_built, sinkable]
