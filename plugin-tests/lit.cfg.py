"""Run as: lit -Dprefix=DIR [-Dllvm=N] [-Dvalgrind=1] plugin-tests

DIR is what scripts/install wrote for LLVM N. LLVM_CONFIG names an LLVM that is not on the PATH.
"""

import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path
from shlex import quote
from typing import Any

import lit.formats

# lit runs this file with these two defined.
config: Any = globals()["config"]
lit_config: Any = globals()["lit_config"]

SUPPORTED = range(16, 23)
REPOSITORY = Path(__file__).resolve().parents[1]


def output_of(*command: str | Path, stdin: str = "") -> str | None:
    """What the command prints, or None if it is absent or fails."""
    try:
        result = subprocess.run(command, input=stdin, capture_output=True, text=True, check=True)
    except (OSError, subprocess.CalledProcessError):
        return None
    return result.stdout.strip()


def find_tools(major: int) -> Path | None:
    """The bin folder of that LLVM."""
    for program in (os.environ.get("LLVM_CONFIG", ""), f"llvm-config-{major}", "llvm-config"):
        if (output_of(program, "--version") or "").startswith(f"{major}."):
            folder = Path(output_of(program, "--bindir") or "")
            if all((folder / tool).exists() for tool in ("opt", "clang", "ld.lld")):
                return folder
    return None


def can_run(*flags: str, emulator: tuple[str, ...] = ()) -> bool:
    """Whether a C++ program builds with these flags, and runs."""
    source = "#include <new>\nint main() { delete new (std::nothrow) int; }"
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder, "probe")
        command = (tools / "clang++", "-fuse-ld=lld", *flags, "-xc++", "-", "-o", program)
        return None not in (output_of(*command, stdin=source), output_of(*emulator, program))


def can_emulate(target: str, emulator: str) -> bool:
    return can_run(f"--target={target}", "-static", emulator=(emulator,))


def lld_reads_rust_bitcode() -> bool:
    found = re.search(r"LLVM version: (\d+)", output_of("rustc", "-vV") or "")
    return found is not None and int(found[1]) <= llvm


llvm = int(lit_config.params.get("llvm", SUPPORTED[-1]))
tools = find_tools(llvm) or lit_config.fatal(f"no LLVM {llvm}; run scripts/setup --llvm {llvm}")
prefix = Path(lit_config.params.get("prefix", REPOSITORY / "build" / f"prefix-{llvm}")).resolve()
plugin = prefix / "lib" / "libdevirt.so"
if not plugin.exists():
    lit_config.fatal(f"{plugin} is missing; -Dprefix= takes what scripts/install wrote")
other_tools = next(filter(None, (find_tools(n) for n in SUPPORTED if n != llvm)), None)

config.name = f"devirt-llvm{llvm}"
config.test_format = lit.formats.ShTest()
config.suffixes = [".ll", ".c", ".cpp", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = str(REPOSITORY / "plugin-tests")
config.test_exec_root = str(REPOSITORY / "build" / f"lit-{llvm}")

# conda-forge keeps FileCheck and its kin in libexec.
search_path = (tools, tools.parent / "libexec" / "llvm", os.environ["PATH"])
config.environment["PATH"] = os.pathsep.join(map(str, search_path))
config.environment["LLVM_CONFIG"] = str(tools / "llvm-config")
for name, value in os.environ.items():
    if re.fullmatch(r"HOME|(CARGO|RUSTUP|SSL_CERT)_.*|(HTTPS?|NO)_PROXY", name.upper()):
        config.environment[name] = value

probes = {
    "libcxx": can_run("-stdlib=libc++"),
    "sanitizers": can_run("-fsanitize=undefined"),
    "qemu-aarch64": can_emulate("aarch64-linux-gnu", "qemu-aarch64"),
    "qemu-32": can_emulate("arm-linux-gnueabihf", "qemu-arm"),
    "rust-lto": lld_reads_rust_bitcode(),
    "other-llvm": other_tools,
    **{
        tool: shutil.which(tool)
        for tool in ("cmake", "ninja", "meson", "make", "ccache", "git", "dpkg-deb")
    },
    # Tests that build the plugin again are slow, and one LLVM is enough for them.
    "builds-plugin": lit_config.params.get("builds-plugin"),
}
config.available_features |= {name for name, is_present in probes.items() if is_present}
config.available_features |= {f"llvm-{llvm}", *(f"llvm-{n}+" for n in SUPPORTED if n <= llvm)}


def word(path: Path) -> str:
    return quote(str(path))


def config_flag(name: str) -> str:
    return "--config=" + word(prefix / "share" / "devirt" / name)


runner = "valgrind -q --error-exitcode=99 " if lit_config.params.get("valgrind") else ""
substitutions = {
    "%opt": f"{runner}{word(tools / 'opt')} -load-pass-plugin={word(plugin)} -verify-each",
    "%clang": word(tools / "clang"),
    "%clangxx": word(tools / "clang++"),
    "%plugin": word(plugin),
    "%bare": f"-fpass-plugin={word(plugin)}",
    "%cfg": config_flag("devirt.cfg"),
    "%cfg-lto": config_flag("devirt-lto.cfg"),
    "%cfg-thinlto": config_flag("devirt-thinlto.cfg"),
    "%prefix": word(prefix),
    "%report": word(prefix / "bin" / "devirt-report"),
    "%llvm": str(llvm),
    "%repo": word(REPOSITORY),
}
if other_tools:
    substitutions["%other-opt"] = word(other_tools / "opt")
    substitutions["%other-clang"] = word(other_tools / "clang")
    substitutions["%other-lld"] = word(other_tools / "ld.lld")
# Longest first, so that %cfg does not take the start of %cfg-lto.
config.substitutions += sorted(substitutions.items(), key=lambda item: -len(item[0]))
if " " in str(REPOSITORY):
    config.substitutions.append((r"%([sSt])", r"'%\1'"))
