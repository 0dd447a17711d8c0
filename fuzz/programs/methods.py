"""Writes the signatures, bodies and calls of each kind of virtual method."""

from .dice import Dice
from .hierarchy import Body, Class, Kind, Method
from .source import Function, Source

_KINDS = {
    Kind.ARITHMETIC: 7,
    Kind.UNIFORM: 2,
    Kind.FLAG: 2,
    Kind.TAG: 4,
    Kind.BY_ARGUMENT: 3,
    Kind.COVARIANT: 2,
    Kind.THROWING: 1.5,
    Kind.LARGE: 1,
    Kind.VARIADIC: 0.5,
}
_INTEGERS = ["unsigned", "signed char", "unsigned short", "long"]
_RETURNS = {
    Kind.UNIFORM: _INTEGERS,
    Kind.BY_ARGUMENT: [*_INTEGERS, "bool"],
    Kind.FLAG: ["bool"],
    Kind.TAG: [*_INTEGERS, "bool"],
    Kind.LARGE: ["Large"],
}
_PARAMETERS = {Kind.TAG: "", Kind.LARGE: "Large large", Kind.VARIADIC: "unsigned x, ..."}
_FORWARDED = {Kind.TAG: "", Kind.LARGE: "large", Kind.VARIADIC: "x, 0.5, 1u"}


def introduce(source: Source, dice: Dice, owner: Class) -> Method:
    kind = dice.weighted(_KINDS)
    returns = dice.pick(_RETURNS.get(kind, ["unsigned"]))
    return Method(source.fresh("m"), kind, owner, returns, dice.constant(), len(owner.methods()))


def signature(method: Method, cls: Class, name: str) -> str:
    """The method as `cls` declares it. An empty name gives its function type."""
    returns = f"{cls.name} *" if method.kind is Kind.COVARIANT else method.returns
    return f"{returns} {name}({_PARAMETERS.get(method.kind, 'unsigned x')})"


def _result(dice: Dice, method: Method, callee: str, variable: str) -> str:
    """An integer expression that calls the method."""
    match method.kind:
        case Kind.COVARIANT:
            return f"{callee}({variable})->{method.owner.data}"
        case Kind.TAG:
            return f"{callee}()"
        case Kind.LARGE:
            return f"{callee}(Large{{{variable}, 2, 3}}).third"
        case Kind.VARIADIC:
            return f"{callee}({variable}, 2.5, {dice.constant()}u)"
        case Kind.UNIFORM | Kind.FLAG | Kind.BY_ARGUMENT:
            return f"{callee}({dice.pick(['1', '2', '7', variable])})"
    return f"{callee}({variable})"


def call(function: Function, dice: Dice, method: Method, callee: str) -> None:
    """Call the method through the expression `callee`, in a loop over `i`."""
    result = _result(dice, method, callee, "i")
    if method.kind is not Kind.THROWING:
        function.observe(result)
        return
    with function.block("try"):
        function.observe(result)
    with function.block("catch (Error error)"):
        function.observe("error.code")


def _constant_body(dice: Dice, method: Method, cls: Class) -> str:
    if method.kind is Kind.UNIFORM:
        value = str(method.constant + dice.chance(0.1))
    elif method.kind is Kind.FLAG:
        value = "true" if dice.chance(0.4) else "false"
    elif method.kind is Kind.TAG:
        value = f"({dice.constant()} & 5) - 1"
    elif method.returns == "bool":
        value = f"(x + {dice.constant()}) & 2"
    else:
        value = f"x * {dice.constant()} - {dice.constant()}"
    # The last two only look constant.
    return dice.weighted(
        {
            f"return {value};": 18,
            f"trace({dice.constant()}); return {value};": 1,
            f"return {cls.data}++ & 1 ? 0 : {value};": 1,
        }
    )


def _arithmetic_body(dice: Dice, method: Method, cls: Class) -> Body:
    text = f"{cls.data} += x; " if dice.chance(0.3) else ""
    callees = [
        other
        for other in cls.callable_methods()
        if other.rank < method.rank and other.kind is not Kind.THROWING
    ]
    is_leaf = not (callees and dice.chance(0.4))
    if not is_leaf:
        callee = dice.pick(callees)
        text += f"x += {_result(dice, callee, callee.name, 'x')}; "
    return Body(f"{text}return x * {dice.constant()} + {cls.data};", is_leaf=is_leaf)


def body(dice: Dice, method: Method, cls: Class) -> Body:
    number = dice.constant()
    if cls.wraps and method.kind is not Kind.COVARIANT and cls.wraps.can_name(method):
        arguments = _FORWARDED.get(method.kind, "x")
        twist = "" if method.kind is Kind.LARGE else f" ^ {number}"
        return Body(f"return inner->{method.name}({arguments}){twist};", is_leaf=False)
    match method.kind:
        case Kind.ARITHMETIC:
            return _arithmetic_body(dice, method, cls)
        case Kind.COVARIANT:
            return Body(f"trace({number}); return this;")
        case Kind.THROWING:
            throw = f"if (x == {number % 3}) throw Error{{{number}}}; " if dice.chance(0.7) else ""
            return Body(f"{throw}return x + {cls.data};")
        case Kind.LARGE:
            return Body(f"large.third += large.first * {number} + {cls.data}; return large;")
        case Kind.VARIADIC:
            return Body(
                "va_list rest; va_start(rest, x); x += unsigned(va_arg(rest, double)); "
                f"x += va_arg(rest, unsigned); va_end(rest); return x + {cls.data};"
            )
    return Body(_constant_body(dice, method, cls))
