"""Seeded edits of IR text. They need not keep it valid: the verifier sorts the results."""

import random
import re
from collections.abc import Callable, Sequence

Mutation = Callable[[random.Random, str], str]

_NUMBERS = [0, 1, 3, 7, 8, 16, 24, 4096, -1, -8, -16, 2**31 - 1, -(2**31)]
_HUGE_NUMBERS = [2**32, 2**61, 2**63 - 1, 2**63 - 8, -(2**63)]
_TYPES = ["i1", "i8", "i32", "i64", "i128", "ptr", "double", "<2 x i32>", "{ i32, ptr }"]
_GLOBAL = r'@(?!llvm\.)(?:[\w.$-]+|"[^"\n]+")'
_LOCAL = r"%[\w.$-]+"
_CALL = r"^  .*\b(?:call|invoke) (?!.*@llvm\.)"
_OUR_METADATA = ["devirt.site"]


def _rewrite(
    dice: random.Random, text: str, pattern: str, edit: Callable[[re.Match[str]], str]
) -> str:
    """Edit one match of the pattern, if there is any."""
    matches = list(re.finditer(pattern, text, re.MULTILINE))
    if not matches:
        return text
    match = dice.choice(matches)
    return text[: match.start()] + edit(match) + text[match.end() :]


def _choose(pattern: str, options: Sequence[str]) -> Mutation:
    """The mutation that replaces a match with one of the options, which may name its groups."""
    return lambda dice, text: _rewrite(
        dice, text, pattern, lambda m: m.expand(dice.choice(options))
    )


def _any(dice: random.Random, text: str, pattern: str, default: str) -> str:
    return str(dice.choice(re.findall(pattern, text, re.MULTILINE) or [default]))


def _operand(dice: random.Random, text: str) -> str:
    return dice.choice(
        [
            f"i64 {dice.choice(_NUMBERS + _HUGE_NUMBERS)}",
            f"i32 {dice.choice(_NUMBERS)}",
            f"i128 {2**100}",
            "ptr " + _any(dice, text, _GLOBAL, "null"),
            _any(dice, text, r'!"[^"]*"', '!"name"'),
            _any(dice, text, r"^!\d+", "!{}"),
            *("null", "!{}", '!""', '!"\\FF\\00"', '!"_ZTS99"', "double 1.0", "i64 poison"),
        ]
    )


def _damage_metadata(dice: random.Random, text: str) -> str:
    """Replace, drop or add an operand of a node that describes types, or of one of ours."""
    node = _any(dice, text, r"!(?:type|vcall_visibility|callees|prof|devirt[\w.]*) (!\d+)", r"!\d+")
    node = node if dice.random() < 0.8 else r"!\d+"

    def damage(match: re.Match[str]) -> str:
        operands = match[2].split(", ") if match[2] else []
        at = dice.randint(0, len(operands))
        operands[at : at + dice.randint(0, 2)] = [_operand(dice, text)] * dice.randint(0, 1)
        return f"{match[1]}!{{{', '.join(operands)}}}"

    return _rewrite(dice, text, rf"^({node} = (?:distinct )?)!\{{(.*)\}}$", damage)


def _attach_metadata(dice: random.Random, text: str) -> str:
    """Put a made-up node on a call, a load or a global."""
    ours = _OUR_METADATA + re.findall(r"!(devirt[\w.]*) !", text)
    kind = dice.choice([dice.choice(ours), "type", "invariant.group"])
    operands = [_operand(dice, text) for _ in range(dice.randint(0, 3))]
    if dice.random() < 0.5:
        number = f"{'i64' if kind == 'type' else 'i32'} {dice.choice(_NUMBERS)}"
        operands = [number, _any(dice, text, r'!"_ZTS[^"]*"', '!"_ZTS1A"')]
    place = r"^@.*" if kind == "type" else dice.choice([r"^  .*\bcall .*", r"^  .* = load .*"])
    node = f"!{{{', '.join(operands)}}}"
    return _rewrite(dice, text, place, lambda match: f"{match[0]}, !{kind} {node}")


def _move_offset(dice: random.Random, text: str) -> str:
    """Send a slot, an address point or a field out of range or out of alignment."""

    def move(match: re.Match[str]) -> str:
        return _rewrite(
            dice,
            match[0],
            r"\bi(32|64) -?\d+",
            lambda n: f"i{n[1]} {dice.choice(_NUMBERS + _HUGE_NUMBERS * (n[1] == '64'))}",
        )

    return _rewrite(dice, text, r"^.*(?:getelementptr|checked\.load|load\.relative|!\{i64).*", move)


def _change_arguments(dice: random.Random, text: str) -> str:
    extra = f"{dice.choice(_TYPES)} {dice.choice(['zeroinitializer', 'poison'])}"
    edits = [r"\1()", rf"\1({extra})", rf"\1(\2, {extra})", rf"\1({extra}, \2)"]
    edits += [r"\1(\2, ptr byval(i64) null)", r"\1(ptr sret(i64) null, \2)"]
    return _choose(rf"({_CALL}[^(\n]*)\((.+)\)", edits)(dice, text)


def _repeat_call(dice: random.Random, text: str) -> str:
    """Call the same pointer again, with another signature."""
    returns = dice.choice(["void", *_TYPES])
    result = "" if returns == "void" else f"%again{dice.getrandbits(24)} = "
    again = rf"  {result}call {returns} \1\n\g<0>"
    return _choose(rf"{_CALL}[^%\n]*({_LOCAL}\(.*)", [again])(dice, text)


def _add_odd_target(dice: random.Random, text: str) -> str:
    """Put in a table something that does not suit its callers."""
    name = f"@odd{dice.getrandbits(24)}"
    returns = dice.choice(_TYPES)
    parameters = dice.choice(["", "ptr %a", "i32 %a", "ptr %a, i64 %b", "ptr %a, ...", "..."])
    definitions = [
        f"define {returns} {name}({parameters}) {{\n  ret {returns} zeroinitializer\n}}",
        f"define void {name}({parameters}) {{\n  unreachable\n}}",
        f"declare extern_weak {returns} {name}({parameters})",
        f"{name} = alias i8, ptr {_any(dice, text, rf'^define .*?({_GLOBAL})', 'null')}",
        f"{name} = constant ptr {name}",
    ]
    edited = _rewrite(dice, text, rf"(?<=ptr ){_GLOBAL}(?=[,\]]| \}})", lambda _: name)
    return text if edited == text else f"{edited}{dice.choice(definitions)}\n"


def _swap_global(dice: random.Random, text: str) -> str:
    other = _any(dice, text, _GLOBAL, "null")
    options = [other, other, "null", "poison", "inttoptr (i64 1 to ptr)"]
    options.append(f"getelementptr (i8, ptr {other}, i64 {dice.choice(_NUMBERS)})")
    return _rewrite(dice, text, rf"(?<=ptr ){_GLOBAL}(?!\()", lambda _: dice.choice(options))


def _swap_type_name(dice: random.Random, text: str) -> str:
    other = dice.choice([_any(dice, text, r'!"[^"]*"', "!{}"), "!{}", "i32 0"])
    return _rewrite(dice, text, r'(?<=metadata )!(?:"[^"]*"|\d+)', lambda _: other)


def _in_function(edit: Mutation) -> Mutation:
    def mutate(dice: random.Random, text: str) -> str:
        return _rewrite(dice, text, r"^define .*\n(?:.*\n)*?\}$", lambda m: edit(dice, m[0]))

    return mutate


def _swap_pointer(dice: random.Random, body: str) -> str:
    other = dice.choice([_any(dice, body, rf"ptr ({_LOCAL})", "null")] * 4 + ["null", "poison"])
    return _rewrite(dice, body, rf"^(  .*ptr ){_LOCAL}", lambda match: match[1] + other)


def _make_unreachable(dice: random.Random, body: str) -> str:
    """Cut off the rest of a function, where an instruction may then use its own result."""
    label = f"dead{dice.getrandbits(24)}"
    body = _choose(r"^  (?!.*\b(?:phi|landingpad)\b)\S", [rf"  unreachable\n{label}:\n\g<0>"])(
        dice, body
    )
    live, mark, dead = body.partition(f"{label}:")
    own_result = rf"^(  ({_LOCAL}) = (?:getelementptr|load|select|call) .*ptr ){_LOCAL}"
    own_condition = rf"^(  ({_LOCAL}) = )(?:tail )?call i1 @llvm.*"
    cycle = dice.choice(
        [
            _choose(own_result, [r"\1\2"]),
            _choose(own_condition, [r"\1select i1 \2, i1 \2, i1 \2", r"\1and i1 \2, \2"]),
            _swap_pointer,
        ]
    )
    return live + mark + cycle(dice, dead)


def _add_cyclic_phi(dice: random.Random, body: str) -> str:
    """Pass a pointer or a condition through a loop whose phi refers to itself."""
    tag = f"cycle{dice.getrandbits(24)}"

    def wrap(match: re.Match[str]) -> str:
        name, kind = match[1], match[3] or "ptr"
        steps = [f"select i1 undef, {kind} {name}, {kind} %{tag}.first", f"freeze {kind} {name}"]
        if kind == "ptr":
            steps += [f"getelementptr i8, ptr {name}, i64 8", f"load ptr, ptr {name}"]
        back = dice.choice([name, f"%{tag}.next"])
        return (
            f"  %{tag}.first = {match[2]}\n  br label %{tag}.in\n"
            f"{tag}.in:\n  br label %{tag}\n"
            f"{tag}:\n  {name} = phi {kind} [ %{tag}.first, %{tag}.in ], [ {back}, %{tag} ]\n"
            f"  %{tag}.next = {dice.choice(steps)}\n"
            f"  %{tag}.stay = load volatile i1, ptr inttoptr (i64 64 to ptr)\n"
            f"  br i1 %{tag}.stay, label %{tag}, label %{tag}.out\n{tag}.out:"
        )

    definition = r"(?:(?:tail )?call (i1) |load ptr,|getelementptr |alloca |select i1 \S+ ptr ).*"
    return _rewrite(dice, body, rf"^  ({_LOCAL}) = ({definition})", wrap)


MUTATIONS: dict[str, Mutation] = {
    "damaged metadata": _damage_metadata,
    "made-up metadata": _attach_metadata,
    "other type name": _swap_type_name,
    "offset out of range": _move_offset,
    "other arguments": _change_arguments,
    "other return type": _repeat_call,
    "odd target": _add_odd_target,
    "other global": _swap_global,
    "other pointer": _in_function(_swap_pointer),
    "unreachable block": _in_function(_make_unreachable),
    "self-referring phi": _in_function(_add_cyclic_phi),
    "self-referring edge": _choose(
        rf"^(  ({_LOCAL}) = phi .*\[ )[^,\n]+(, {_LOCAL} \])", [r"\1\2\3", r"\1poison\3"]
    ),
    "dropped or repeated statement": _choose(
        r"^  (?:store|call|tail call) .*\n", ["", r"\g<0>" * 2]
    ),
    "other call form": _choose(
        r"^(  (?:\S+ = )?)(?:tail )?call (.*\))",
        [r"\1musttail call \2", r"\1call fastcc \2", r'\1call \2 [ "deopt"(i32 0) ]'],
    ),
    "other access": _choose(r"\b(load|store) (?=ptr)", [r"\1 volatile "]),
    "other linkage": _choose(
        r"^(define |@\S+ = )(?:internal |private |linkonce_odr |weak_odr )?",
        [rf"\1{linkage} " for linkage in ("weak", "internal", "available_externally", "linkonce")],
    ),
    "other table": _choose(
        r"^(@.*) constant (\{.*?\}|\[.*?\]) [\[{].*[\]}]",
        [r"\1 constant \2 zeroinitializer", r"\1 constant \2 undef", r"\1 constant i8 0"]
        + [r"\1 constant [0 x ptr] []", r"\1 global \2 zeroinitializer"],
    ),
    "other target machine": _choose(
        r"\A(?:target .*\n)*",
        [
            'target datalayout = "e-p:32:32"\ntarget triple = "i686-unknown-linux-gnu"\n',
            'target datalayout = "E-i64:64"\ntarget triple = "powerpc64-unknown-linux-gnu"\n',
            'target triple = "x86_64-pc-windows-msvc"\n',
        ],
    ),
}


def mutate(dice: random.Random, text: str) -> tuple[str, list[str]]:
    """Apply one to three mutations, and name them."""
    applied: list[str] = []
    wanted = dice.choice([1, 1, 2, 3])
    for name in dice.sample(list(MUTATIONS), len(MUTATIONS)):
        edited = MUTATIONS[name](dice, text)
        if edited != text:
            text = edited
            applied.append(name)
        if len(applied) == wanted:
            break
    return text, applied
