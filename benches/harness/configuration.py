"""The ways to build a workload."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import Enum

from .process import BenchError
from .workload import Words, Workload


class Lto(Enum):
    NONE = "none"
    FULL = "full"
    THIN = "thin"


@dataclass(frozen=True)
class Configuration:
    name: str
    summary: str
    lto: Lto = Lto.NONE
    gcc: bool = False
    profiled: bool = False
    # Both for the compile and for the link, as are the plugin's `options`.
    flags: Words = ()
    options: Words = ()
    # Set when the plugin is used: the configuration with the same flags and no plugin.
    without_plugin: str = ""
    is_variant: bool = False

    @property
    def uses_plugin(self) -> bool:
        return bool(self.without_plugin)

    def applies_to(self, workload: Workload) -> bool:
        """Rust has neither GCC nor clang's flags, and meets the plugin only at an LTO link."""
        if not workload.cargo_bin:
            return True
        return not (self.gcc or self.flags or (self.uses_plugin and self.lto is Lto.NONE))


REFERENCE = Configuration("O2", "clang -O2")

VISIBILITY_PROMISE = (
    "-fwhole-program-vtables",
    "-fvisibility=hidden",
    "-Wl,--lto-whole-program-visibility",
)

PEERS = (
    REFERENCE,
    Configuration("spec", "clang, speculative", flags=("-fdevirtualize-speculatively",)),
    Configuration("lto", "clang, full LTO", Lto.FULL),
    Configuration(
        "lto-wpd",
        "clang, full LTO, whole-program vtables and visibility",
        Lto.FULL,
        flags=VISIBILITY_PROMISE,
    ),
    Configuration("thinlto", "clang, ThinLTO", Lto.THIN),
    Configuration(
        "thinlto-wpd",
        "clang, ThinLTO, whole-program vtables and visibility",
        Lto.THIN,
        flags=VISIBILITY_PROMISE,
    ),
    Configuration("gcc", "GCC -O2", gcc=True),
    Configuration("gcc-lto", "GCC, LTO", Lto.FULL, gcc=True),
    Configuration("lto-pgo", "clang, full LTO, with a profile", Lto.FULL, profiled=True),
    Configuration(
        "lto-pgo-indirect",
        "the same, but no call is made direct",
        Lto.FULL,
        profiled=True,
        flags=("-Xclang=-mllvm", "-Xclang=-disable-icp", "-Wl,-mllvm,-disable-icp"),
    ),
)

OURS = (
    Configuration("devirt", "devirt.cfg", without_plugin="O2"),
    Configuration("devirt-lto", "devirt-lto.cfg", Lto.FULL, without_plugin="lto"),
    Configuration(
        "devirt-thinlto", "devirt-thinlto.cfg, with hints", Lto.THIN, without_plugin="thinlto"
    ),
    Configuration(
        "devirt-lto-wpd",
        "devirt-lto.cfg, with whole-program vtables and visibility",
        Lto.FULL,
        flags=VISIBILITY_PROMISE,
        without_plugin="lto-wpd",
    ),
    Configuration(
        "devirt-thinlto-wpd",
        "devirt-thinlto.cfg, with hints, whole-program vtables and visibility",
        Lto.THIN,
        flags=VISIBILITY_PROMISE,
        without_plugin="thinlto-wpd",
    ),
    Configuration(
        "devirt-lto-pgo",
        "devirt-lto.cfg, with a profile",
        Lto.FULL,
        profiled=True,
        without_plugin="lto-pgo",
    ),
    Configuration(
        "devirt-lto-off",
        "devirt-lto.cfg, every rewrite off",
        Lto.FULL,
        options=("limit=0",),
        without_plugin="lto",
    ),
)

BY_NAME = {configuration.name: configuration for configuration in PEERS + OURS}
GROUPS = {"all": PEERS + OURS, "peers": PEERS, "ours": OURS}


def variant(text: str) -> Configuration:
    """Parses `BASE:OPTION[,OPTION...]`, one of our configurations with more plugin options."""
    name, _, listed = text.partition(":")
    options = tuple(option.removeprefix("-devirt-") for option in listed.split(",") if option)
    base = BY_NAME.get(name)
    if base is None or not base.uses_plugin or not options:
        bases = ", ".join(configuration.name for configuration in OURS)
        raise BenchError(f"variant '{text}' is not BASE:OPTION,... with BASE one of {bases}")
    return replace(base, name=text, options=base.options + options, is_variant=True)


def select(names: Iterable[str], variants: Iterable[str] = ()) -> list[Configuration]:
    """The named configurations and groups, and those that they are compared with."""
    chosen = {REFERENCE}
    for name in names:
        if name not in GROUPS and name not in BY_NAME:
            choices = ", ".join([*GROUPS, *BY_NAME])
            raise BenchError(f"unknown configuration '{name}'; choose from {choices}")
        chosen.update(GROUPS[name] if name in GROUPS else [BY_NAME[name]])
    extra = [variant(text) for text in dict.fromkeys(variants)]
    chosen |= {BY_NAME[c.without_plugin] for c in [*chosen, *extra] if c.uses_plugin}
    return [configuration for configuration in BY_NAME.values() if configuration in chosen] + extra
