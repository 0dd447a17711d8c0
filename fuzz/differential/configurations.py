"""The ways to build a batch of programs."""

import random
from collections.abc import Callable
from dataclasses import dataclass, replace

from ..programs.dice import Recipe
from ..toolchain import Toolchain

Flags = tuple[str, ...]
HINTS = "devirt.hints"
_LTO = ("-flto",)
_PROMISE = ("-fwhole-program-vtables",)
_LINK_PROMISE = ("-Wl,--lto-whole-program-visibility",)
_CFI = ("-fsanitize=cfi-vcall", "-fno-sanitize-ignorelist", "-fvisibility=hidden")


@dataclass(frozen=True)
class Configuration:
    name: str
    language: Flags  # Those that a precompiled header must agree with.
    flags: Flags = ()  # For each compile and link.
    compile_flags: Flags = ()
    link_flags: Flags = ()  # For the executable alone.
    builds_libraries: bool = False  # Otherwise the reference's libraries serve.
    builds_plain_object: bool = False
    has_remarks: bool = False
    after: "Configuration | None" = None  # The build that writes this one's hints.


REFERENCE = Configuration("reference", ("-O0",), builds_libraries=True, builds_plain_object=True)


def _plugin(toolchain: Toolchain, first: Recipe) -> list[Configuration]:
    """The bare plugin and each config file, each with its own draw of the flags that users add."""
    dice = random.Random(first.seed)

    def vary(name: str, *flags: str, is_lto: bool = False) -> Configuration:
        language = [dice.choice(["-O2", "-O2", "-O1", "-O3"])]
        options = []
        common = list(flags)
        compile_flags: list[str] = []
        link_flags: list[str] = []
        if dice.random() < 0.3:
            language.append("-fvisibility=hidden")
        if dice.random() < 0.7:
            options.append("growth=1000")
        if dice.random() < 0.2:
            options.append(dice.choice(["check=fallback", "check=trap"]))
        if is_lto and first.is_closed and dice.random() < 0.7:
            common += _PROMISE
            link_flags += _LINK_PROMISE
        elif dice.random() < 0.15:
            link_flags.append("-rdynamic")
        if is_lto and first.is_closed and dice.random() < 0.4:
            common += _CFI
        if name == "bare" and options:
            compile_flags.append(f"-fplugin={toolchain.plugin}")  # Registers the options.
        if toolchain.llvm >= 18:
            compile_flags.append("-fverify-intermediate-code")
        for option in options:
            compile_flags += ["-mllvm", f"-devirt-{option}"]
            link_flags += [f"-Wl,-mllvm,-devirt-{option}"] * is_lto
        return Configuration(
            name,
            tuple(language),
            tuple(common),
            tuple(compile_flags),
            tuple(link_flags),
            builds_libraries=dice.random() < 0.25,
        )

    def config(name: str) -> str:
        return f"--config={toolchain.installed(f'share/devirt/{name}.cfg')}"

    lto = vary("lto", config("devirt-lto"), is_lto=True)
    lto = replace(lto, link_flags=(*lto.link_flags, f"-Wl,-mllvm,-devirt-write-hints={HINTS}"))
    hinted = vary("thinlto-hints", config("devirt-thinlto"), is_lto=True)
    hints = ("-mllvm", f"-devirt-hints=../{lto.name}/{HINTS}")
    return [
        vary("bare", f"-fpass-plugin={toolchain.plugin}"),
        vary("no-lto", config("devirt")),
        lto,
        vary("thinlto", config("devirt-thinlto"), is_lto=True),
        replace(hinted, compile_flags=hinted.compile_flags + hints, after=lto),
    ]


def _clang(toolchain: Toolchain, first: Recipe) -> list[Configuration]:
    """No plugin: a failure here is the generator's or clang's."""
    lto = Configuration("lto", ("-O2", "-fvisibility=hidden"), _LTO, builds_libraries=True)
    return [
        Configuration("no-lto", ("-O2",)),
        replace(lto, flags=_LTO + _PROMISE, link_flags=_LINK_PROMISE) if first.is_closed else lto,
        Configuration("thinlto", ("-O2",), ("-flto=thin",)),
    ]


def _sanitizers(toolchain: Toolchain, first: Recipe) -> list[Configuration]:
    """Shows that the programs have no undefined behaviour."""
    language = ("-O0", "-fsanitize=address,undefined", "-fno-sanitize-recover=all")
    return [replace(REFERENCE, name="sanitizers", language=language)]


def _false_promise(toolchain: Toolchain, first: Recipe) -> list[Configuration]:
    """LLVM's own devirtualization, told that it sees every class. This must fail."""
    return [Configuration("false-promise", ("-O2",), _LTO + _PROMISE, link_flags=_LINK_PROMISE)]


# Each gives the configurations for a batch, from the batch's first program.
SUITES: dict[str, Callable[[Toolchain, Recipe], list[Configuration]]] = {
    "plugin": _plugin,
    "clang": _clang,
    "sanitizers": _sanitizers,
    "false-promise": _false_promise,
}
