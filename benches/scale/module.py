"""Writes LLVM IR in the form that `clang -O2 -flto` and the plugin's compile step leave."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TextIO

SLOTS = 4
OBJECT = "{ ptr, i32 }"
_CLASS_INFO = "@_ZTVN10__cxxabiv117__class_type_infoE"
_SUBCLASS_INFO = "@_ZTVN10__cxxabiv120__si_class_type_infoE"
_PREAMBLE = f"""\
{_CLASS_INFO} = external global [0 x ptr]
{_SUBCLASS_INFO} = external global [0 x ptr]
@format = private constant [4 x i8] c"%u\\0A\\00"
declare i32 @printf(ptr, ...)
declare noundef nonnull ptr @_Znwm(i64 noundef) nobuiltin allocsize(0)
"""


@dataclass(frozen=True)
class Class:
    name: str  # Mangled.
    ancestors: tuple["Class", ...]  # From the root down.
    methods: tuple[str, ...]

    @property
    def lineage(self) -> tuple["Class", ...]:
        return (*self.ancestors, self)


class Module:
    """Writes each line as it comes, and the metadata at the end."""

    def __init__(self, file: TextIO, target: str) -> None:
        self._file = file
        self._nodes: dict[str, str] = {}
        self._classes = 0
        self._values = 0
        self._sites = 0
        self.block = ""
        file.write(target + _PREAMBLE)
        self._tbaa_root = self._node('!"Simple C++ TBAA"')
        self._char = self._node(f'!"omnipotent char", {self._tbaa_root}, i64 0')

    def _node(self, operands: str) -> str:
        return self._nodes.setdefault(operands, f"!{len(self._nodes)}")

    def finish(self) -> None:
        flags = ['i32 8, !"PIC Level", i32 2', 'i32 7, !"PIE Level", i32 2']
        self.emit(f"!llvm.module.flags = !{{{', '.join(map(self._node, flags))}}}")
        for operands, name in self._nodes.items():
            self.emit(f"{name} = !{{{operands}}}")

    def emit(self, line: str) -> None:
        print(line, file=self._file)

    def fresh(self) -> str:
        self._values += 1
        return f"%v{self._values}"

    def value(self, instruction: str) -> str:
        name = self.fresh()
        self.emit(f"  {name} = {instruction}")
        return name

    def start_block(self, label: str) -> None:
        self.block = label
        self.emit(f"{label[1:]}:")

    @contextmanager
    def function(self, head: str) -> Iterator[None]:
        self.emit(f"define {head} {{")
        self.start_block(self.fresh())
        yield
        self.emit("}")

    @contextmanager
    def loop(self) -> Iterator[str]:
        """Repeat `%n` times, and give the counter."""
        before, body, latch, after, following = self.block, *(self.fresh() for _ in range(4))
        self.emit(f"  br label {body}")
        self.start_block(body)
        counter = self.value(f"phi i32 [ 0, {before} ], [ {following}, {latch} ]")
        yield counter
        self.emit(f"  br label {latch}")
        self.start_block(latch)
        self.emit(f"  {following} = add nuw i32 {counter}, 1")
        again = self.value(f"icmp ult i32 {following}, %n")
        self.emit(f"  br i1 {again}, label {body}, label {after}")
        self.start_block(after)

    def _tbaa(self, scalar: str, struct: str = "", offset: int = 0) -> str:
        base = self._node(f'!"_ZTS{struct}", {scalar}, i64 {offset}') if struct else scalar
        return "!tbaa " + self._node(f"{base}, {scalar}, i64 {offset}")

    def _vptr_access(self) -> str:
        return self._tbaa(self._node(f'!"vtable pointer", {self._tbaa_root}, i64 0'))

    def _data_access(self, cls: Class) -> str:
        return self._tbaa(self._node(f'!"int", {self._char}, i64 0'), cls.lineage[0].name, 8)

    def pointer_access(self, pointee: Class, struct: str = "") -> str:
        """The tag for a pointer to `pointee`, alone or as the first field of `struct`."""
        pointer = self._node(f'!"any pointer", {self._char}, i64 0')
        typed = self._node(f'!"p1 _ZTS{pointee.name}", {pointer}, i64 0')
        return self._tbaa(typed, struct and _mangle(struct))

    def define_class(self, base: Class | None) -> Class:
        """A root defines each method. A subclass overrides the first and one other."""
        self._classes += 1
        number = self._classes
        name = _mangle(f"C{number}")
        own = (0, 1 + number % (SLOTS - 1)) if base else range(SLOTS)
        methods = tuple(
            base.methods[slot] if base and slot not in own else f"@_ZN{name}2m{slot}Ej"
            for slot in range(SLOTS)
        )
        cls = Class(name, base.lineage if base else (), methods)
        for slot in own:
            self._define_method(cls, slot, number)

        info = f"ptr getelementptr inbounds (ptr, ptr {_SUBCLASS_INFO if base else _CLASS_INFO}"
        fields = [
            f"{info}, i64 2)",
            f"ptr @_ZTS{name}",
            *([f"ptr @_ZTI{base.name}"] if base else []),
        ]
        table = f"[{SLOTS + 2} x ptr]"
        entries = ", ".join(f"ptr {entry}" for entry in ("null", f"@_ZTI{name}", *methods))
        types = [f'i64 16, !"_ZTS{ancestor.name}"' for ancestor in cls.lineage]
        types += [f'i64 {16 + 8 * slot}, !"_ZTSM{name}FjjE.virtual"' for slot in range(SLOTS)]
        self._constant(f"_ZTS{name}", f'constant [{len(name) + 1} x i8] c"{name}\\00"')
        self._constant(
            f"_ZTI{name}",
            f"constant {{ {', '.join(['ptr'] * len(fields))} }} {{ {', '.join(fields)} }}",
        )
        self._constant(
            f"_ZTV{name}",
            f"unnamed_addr constant {{ {table} }} {{ {table} [{entries}] }}",
            "".join(f", !type {self._node(entry)}" for entry in types),
        )
        return cls

    def _constant(self, name: str, definition: str, metadata: str = "") -> None:
        self.emit(f"${name} = comdat any")
        self.emit(f"@{name} = linkonce_odr dso_local {definition}, comdat{metadata}")

    def _define_method(self, cls: Class, slot: int, number: int) -> None:
        name = cls.methods[slot]
        self.emit(f"${name[1:]} = comdat any")
        head = f"linkonce_odr dso_local i32 {name}(ptr noundef nonnull %this, i32 noundef %x)"
        with self.function(f"{head} unnamed_addr nounwind comdat"):
            result = str(number)
            if slot != SLOTS - 1:  # The last method returns a constant.
                data = self.value(f"load i32, ptr {self._data('%this')}, {self._data_access(cls)}")
                scaled = self.value(f"mul i32 %x, {2 * (number + slot) + 1}")
                result = self.value(f"add i32 {scaled}, {data}")
            self.emit(f"  ret i32 {result}")

    def _data(self, pointer: str) -> str:
        return self.value(f"getelementptr inbounds i8, ptr {pointer}, i64 8")

    def allocate(self) -> str:
        return self.value("call noalias nonnull dereferenceable(16) ptr @_Znwm(i64 16) builtin")

    def construct(self, cls: Class, pointer: str) -> str:
        vptr = f"getelementptr inbounds (i8, ptr @_ZTV{cls.name}, i64 16)"
        self.emit(f"  store ptr {vptr}, ptr {pointer}, {self._vptr_access()}")
        self.emit(f"  store i32 %n, ptr {self._data(pointer)}, {self._data_access(cls)}")
        return pointer

    def virtual_call(self, view: Class, receiver: str, argument: str) -> str:
        """Call the next slot in turn on a receiver whose static type is `view`."""
        self._sites += 1
        number = self._sites * 2654435761 % (2**32 - 1) + 1  # Scattered, as real ones are.
        site = self._node(f'i32 {number}, !"_ZTS{view.name}"')
        slot = self.value(f"load ptr, ptr {receiver}, {self._vptr_access()}")
        if offset := 8 * (self._sites % SLOTS):
            slot = self.value(f"getelementptr inbounds i8, ptr {slot}, i64 {offset}")
        target = self.value(f"load ptr, ptr {slot}")
        arguments = f"ptr noundef nonnull {receiver}, i32 noundef {argument}"
        return self.value(f"call i32 {target}({arguments}), !devirt.site {site}")


def _mangle(name: str) -> str:
    return f"{len(name)}{name}"
