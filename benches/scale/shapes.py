"""The generated programs. Each takes a number of classes, runs, and prints a checksum."""

import math
from collections.abc import Callable, Sequence

from .module import OBJECT, Class, Module

SITES_PER_CLASS = 10
DEPTH = 100  # A vtable lists all its bases, so a deeper hierarchy makes the input quadratic.
_FAN_OUT = 50
# The link would merge functions with one caller into a giant one, and measure LLVM alone.
_STEP = "dso_local i32 {}(i32 %n) noinline"


def _calls(module: Module, receivers: Sequence[tuple[Class, str]]) -> str:
    """One class's share of call sites, in a loop."""
    with module.loop() as result:
        for site in range(SITES_PER_CLASS):
            result = module.virtual_call(*receivers[site % len(receivers)], result)
    return result


def _sum_of(module: Module, steps: Sequence[str]) -> str:
    total = "0"
    for step in steps:
        total = module.value(f"add i32 {total}, {module.value(f'call i32 {step}(i32 %n)')}")
    return total


def _main(module: Module, steps: Sequence[str]) -> None:
    """Call the steps in order, through a tree of small functions."""
    while len(steps) > _FAN_OUT:
        groups = [steps[at : at + _FAN_OUT] for at in range(0, len(steps), _FAN_OUT)]
        steps = [f"{group[0]}.group" for group in groups]
        for name, group in zip(steps, groups, strict=True):
            with module.function(_STEP.format(name)):
                module.emit(f"  ret i32 {_sum_of(module, group)}")
    with module.function("dso_local i32 @main(i32 %argc, ptr %argv)"):
        module.emit("  %n = add i32 %argc, 2")
        module.value(f"call i32 (ptr, ...) @printf(ptr @format, i32 {_sum_of(module, steps)})")
        module.emit("  ret i32 0")


def _pooled(module: Module, family: Sequence[Class]) -> list[str]:
    """A step for each class. Half of its sites see that class, and half see the whole family."""
    root = family[0]
    pool, access = f"@pool.{root.name}", module.pointer_access(root)
    module.emit(f"{pool} = dso_local global [{len(family)} x ptr] zeroinitializer")

    def entry(index: str | int) -> str:
        return module.value(f"getelementptr inbounds ptr, ptr {pool}, i32 {index}")

    for index, cls in enumerate(family):
        with module.function(f"dso_local i32 @use.{cls.name}(ptr %own, i32 %n) noinline"):
            earlier = entry(module.value(f"urem i32 %n, {index + 1}"))
            other = module.value(f"load ptr, ptr {earlier}, {access}")
            view = cls.lineage[len(cls.ancestors) // 2]
            module.emit(f"  ret i32 {_calls(module, [(view, '%own'), (root, other)])}")
        with module.function(_STEP.format(f"@step.{cls.name}")):
            made = module.construct(cls, module.allocate())
            module.emit(f"  store ptr {made}, ptr {entry(index)}, {access}")
            result = module.value(f"call i32 @use.{cls.name}(ptr {made}, i32 %n)")
            module.emit(f"  ret i32 {result}")
    return [f"@step.{cls.name}" for cls in family]


def _siblings(module: Module, count: int) -> list[Class]:
    root = module.define_class(None)
    return [root, *(module.define_class(root) for _ in range(count - 1))]


def wide(module: Module, classes: int) -> None:
    """One base, from which all other classes derive."""
    _main(module, _pooled(module, _siblings(module, classes)))


def deep(module: Module, classes: int) -> None:
    """Hierarchies in which each class derives from the one before."""
    steps = []
    for start in range(0, classes, DEPTH):
        family = [module.define_class(None)]
        while len(family) < min(DEPTH, classes - start):
            family.append(module.define_class(family[-1]))
        steps += _pooled(module, family)
    _main(module, steps)


def chain(module: Module, classes: int) -> None:
    """One object passes through an argument and a field for each class, and any link may swap it.

    The call graph is as deep as the chain is long, and links are defined last first, which is the
    worst order for an analysis that iterates.
    """
    family = _siblings(module, classes)
    root = family[0]
    with module.function(f"dso_local i32 @link{classes}(ptr %holder, i32 %n) noinline"):
        module.emit("  ret i32 0")

    def pass_on(index: int, receiver: str) -> str:
        holder = module.allocate()
        access = module.pointer_access(root, f"Holder{index}")
        module.emit(f"  store ptr {receiver}, ptr {holder}, {access}")
        return module.value(f"call i32 @link{index}(ptr {holder}, i32 %n)")

    for index, cls in reversed(list(enumerate(family))):
        with module.function(f"dso_local i32 @link{index}(ptr %holder, i32 %n) noinline"):
            access = module.pointer_access(root, f"Holder{index}")
            given = module.value(f"load ptr, ptr %holder, {access}")
            made = module.construct(cls, module.allocate())
            swaps = module.value(f"icmp eq i32 %n, {index}")
            receiver = module.value(f"select i1 {swaps}, ptr {made}, ptr {given}")
            result = _calls(module, [(root, receiver)])
            total = module.value(f"add i32 {result}, {pass_on(index + 1, receiver)}")
            module.emit(f"  ret i32 {total}")
    with module.function(_STEP.format("@start")):
        module.emit(f"  ret i32 {pass_on(0, module.construct(root, module.allocate()))}")
    _main(module, ["@start"])


def function(module: Module, classes: int) -> None:
    """One function with five instructions for each class asked for: 100,000 for 20,000.

    Stack objects are built at its top, and called ever further away, past branches and loops.
    """
    instructions_per_object = 24.5
    family = _siblings(module, 8)
    count = math.ceil(classes * 5 / instructions_per_object)
    with module.function(_STEP.format("@giant")):
        objects = [module.value(f"alloca {OBJECT}") for _ in range(count)]
        for index, pointer in enumerate(objects):
            module.construct(family[index % len(family)], pointer)
        result = "%n"
        for index, pointer in enumerate(objects):
            result = module.virtual_call(family[0], pointer, result)
            is_odd = module.value(f"trunc i32 {result} to i1")
            either = module.value(f"select i1 {is_odd}, ptr {pointer}, ptr {objects[index // 2]}")
            with module.loop() as counter:
                mixed = module.value(f"xor i32 {result}, {counter}")
                called = module.virtual_call(family[0], either, mixed)
            scaled = module.value(f"mul i32 {result}, 31")
            shifted = module.value(f"lshr i32 {called}, 1")
            result = module.value(
                f"add i32 {scaled}, {module.value(f'xor i32 {called}, {shifted}')}"
            )
        module.emit(f"  ret i32 {result}")
    _main(module, ["@giant"])


SHAPES: dict[str, Callable[[Module, int], None]] = {
    shape.__name__: shape for shape in (wide, deep, chain, function)
}
