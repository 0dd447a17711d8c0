"""Finds, and if need be installs, the compilers and the plugin."""

import shutil
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from .configuration import Lto
from .process import BenchError, output_of, run, run_visibly
from .workload import Words

REPOSITORY = Path(__file__).resolve().parents[2]
BUILD = REPOSITORY / "build" / "bench"
CACHE = BUILD / "cache"

DEFAULT_LLVM = 22
CONDA_GCC = "gxx=16"
CONFIG_FILES = {Lto.NONE: "devirt.cfg", Lto.FULL: "devirt-lto.cfg", Lto.THIN: "devirt-thinlto.cfg"}


@cache
def version(program: str) -> str:
    return output_of(program, "--version").splitlines()[0]


@dataclass(frozen=True)
class Compiler:
    c: str
    cxx: str
    flags: Words = ()
    cxx_flags: Words = ()
    link_flags: Words = ()
    cxx_libraries: Words = ()


@dataclass(frozen=True)
class Llvm:
    major: int

    def tool(self, name: str) -> str:
        versioned = f"{name}-{self.major}"
        path = shutil.which(versioned) or shutil.which(name)
        if path is None:
            raise BenchError(f"{versioned} is not installed; run scripts/setup --llvm {self.major}")
        return path

    def clang(self) -> Compiler:
        return Compiler(self.tool("clang"), self.tool("clang++"), link_flags=("-fuse-ld=lld",))


@dataclass(frozen=True)
class Plugin:
    prefix: Path

    @property
    def library(self) -> Path:
        return self.prefix / "lib" / "libdevirt.so"

    def config(self, lto: Lto) -> Path:
        return self.prefix / "share" / "devirt" / CONFIG_FILES[lto]

    def files(self) -> list[Path]:
        """All that can change a build. One config file may include another."""
        return [self.library, *sorted(self.config(Lto.NONE).parent.glob("*.cfg"))]


def install_packages(llvm: Llvm, packages: Iterable[str]) -> None:
    run_visibly(REPOSITORY / "scripts" / "setup", "--llvm", str(llvm.major), *sorted(set(packages)))


def find_plugin(llvm: Llvm, prefix: Path | None) -> Plugin:
    """The plugin installed in `prefix`, or else a fresh install of this checkout."""
    if prefix is None:
        prefix = BUILD / f"plugin-{llvm.major}"
        run_visibly(
            REPOSITORY / "scripts" / "install", "--llvm", str(llvm.major), "--prefix", prefix
        )
    plugin = Plugin(prefix.resolve())
    if not plugin.library.exists():
        raise BenchError(f"{plugin.library} is missing; --prefix takes what scripts/install wrote")
    return plugin


def find_gcc(llvm: Llvm, prefix: Path | None) -> Compiler:
    """GCC, made to use the same C and C++ libraries as clang, headers and binaries alike."""
    bin_directory = (prefix or _default_gcc_prefix()).resolve() / "bin"
    clang = llvm.clang().cxx
    listing = run([clang, "-E", "-v", "-xc++", "/dev/null"]).stderr.decode()
    searched = listing.partition("<...> search starts here:\n")[2].partition("End of search")[0]
    includes = [Path(line.strip()).resolve() for line in searched.splitlines()]
    cxx_includes = [path for path in includes if "c++" in path.parts]
    c_includes = [path for path in includes if not {"c++", "clang"} & set(path.parts)]
    libstdcxx = Path(output_of(clang, "-print-file-name=libstdc++.so")).resolve()
    return Compiler(
        str(bin_directory / "gcc"),
        str(bin_directory / "g++"),
        flags=("--sysroot=/", "-fPIE", *(f"-idirafter{path}" for path in c_includes)),
        cxx_flags=("-nostdinc++", *(f"-isystem{path}" for path in cxx_includes)),
        link_flags=("-pie", f"-B{libstdcxx.parent}", f"-Wl,-rpath,{libstdcxx.parent}"),
        # A newer GCC calls a few support routines that an older libstdc++ lacks.
        cxx_libraries=(str(libstdcxx), "-lsupc++"),
    )


def _default_gcc_prefix() -> Path:
    prefix = BUILD / "gcc"
    if not (prefix / "bin" / "g++").exists() and shutil.which("micromamba"):
        try:
            run_visibly("micromamba", "create", "-qy", "-p", prefix, "-c", "conda-forge", CONDA_GCC)
        except BenchError as error:
            print(f"{error}; using the system's GCC", file=sys.stderr)
    if (prefix / "bin" / "g++").exists():
        return prefix
    system = shutil.which("g++")
    if system is None:
        raise BenchError("no GCC: install g++ or micromamba, or give --gcc")
    return Path(system).parents[1]
