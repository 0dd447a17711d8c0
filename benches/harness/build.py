"""Builds one workload in one configuration."""

import re
import shutil
from dataclasses import dataclass, replace
from pathlib import Path

from .cache import Cache, Product, Work
from .configuration import BY_NAME, Configuration, Lto
from .process import BenchError, run
from .toolchain import Compiler, Llvm, Plugin, version
from .traces import our_share
from .workload import Words, Workload

CLANG_LTO = {Lto.NONE: [], Lto.FULL: ["-flto=full"], Lto.THIN: ["-flto=thin"]}
NATIVE_OBJECT = "native.o"  # What LTO compiles to. ThinLTO appends a number for each module.
TRACE_GRANULARITY = 10**9  # Microseconds. Only the totals are read.
CARGO_LTO = {
    Lto.NONE: {"CARGO_PROFILE_RELEASE_LTO": "false"},
    Lto.FULL: {"CARGO_PROFILE_RELEASE_LTO": "fat", "CARGO_PROFILE_RELEASE_CODEGEN_UNITS": "1"},
    Lto.THIN: {"CARGO_PROFILE_RELEASE_LTO": "false"},
}


@dataclass(frozen=True)
class Builder:
    """What all builds of a run share."""

    cache: Cache
    llvm: Llvm
    gcc: Compiler | None = None
    plugin: Plugin | None = None
    flags: Words = ()
    relink: bool = False
    traces: bool = False

    def prepare(self, workload: Workload, configuration: Configuration) -> "Build":
        """Makes the profile or the hints that the build needs."""
        build = Build(self, workload, configuration)
        if configuration.profiled:
            build = replace(build, profile=build.train())
        if configuration.uses_plugin and configuration.lto is Lto.THIN and not workload.cargo_bin:
            build = replace(build, hints=build.write_hints())
        return build


@dataclass(frozen=True)
class Build:
    builder: Builder
    workload: Workload
    configuration: Configuration
    instrumented: bool = False
    profile: Path | None = None
    hints: Path | None = None

    def program(self) -> Product:
        """The program, with the time and messages of its compiles and link."""
        if self.workload.cargo_bin:
            return self._cargo()
        objects = self._objects()
        linked = self._link(objects)
        steps = [*objects, linked]
        seconds = sum(step.cpu_seconds for step in steps)
        return Product(linked.path, seconds, "".join(step.log for step in steps))

    def layouts(self, count: int) -> list[Path]:
        """The same machine code with its functions in `count` random orders, where lld links it."""
        if self.configuration.gcc or self.workload.cargo_bin or count == 0:
            return []
        objects = self._objects()
        if self.configuration.lto is Lto.NONE:
            natives = [product.path for product in objects]
        else:
            natives = sorted(self._link(objects).path.parent.glob(f"{NATIVE_OBJECT}*"))
        command = [self._linker, *self._compiler.link_flags, *self.builder.flags]
        command += map(str, natives)
        command += self.workload.link_flags

        def link(seed: int) -> Path:
            shuffled = [*command, f"-Wl,--shuffle-sections=.text*={seed}"]

            def make(program: Path) -> Work:
                return Work(run([*shuffled, "-o", program], self.workload.directory).cpu_seconds)

            return self.builder.cache.step("program", shuffled, natives, make).path

        return [link(seed) for seed in range(1, count + 1)]

    def pass_shares(self) -> dict[str, float]:
        """The fraction of the compiles, and of a full-LTO link, that our passes took."""
        if not self.is_traced:
            return {}
        objects = self._objects()
        steps = {"compile": objects}
        if self.configuration.lto is Lto.FULL:
            steps["link"] = [self._link(objects)]
        return {
            name: our_share(product.path.with_suffix(".json") for product in products)
            for name, products in steps.items()
        }

    @property
    def is_traced(self) -> bool:
        is_ours = self.configuration.uses_plugin and not self.workload.cargo_bin
        return self.builder.traces and is_ours

    def train(self) -> Path:
        """Profiles a build with the same flags, or the profile might not match its functions."""
        trainee = replace(self, configuration=self._compiled_as, instrumented=True)
        program = trainee.program().path

        def make(profile: Path) -> Work:
            raw = profile.with_suffix(".profraw")
            command = [str(program), *self.workload.small_args]
            run(command, self.workload.directory, {"LLVM_PROFILE_FILE": str(raw)})
            run([self.builder.llvm.tool("llvm-profdata"), "merge", "-o", profile, raw])
            return Work(0)

        recipe = [program, self.workload.small_args]
        return self.builder.cache.step("training.profdata", recipe, [program], make).path

    def write_hints(self) -> Path:
        """Links the full-LTO objects once more, for the hints that ThinLTO compiles read."""
        full = replace(self, configuration=replace(self.configuration, lto=Lto.FULL))
        return full._link(full._objects(), for_hints=True).path

    @property
    def _plugin(self) -> Plugin:
        assert self.builder.plugin, "a configuration with the plugin was selected without one"
        return self.builder.plugin

    @property
    def _compiler(self) -> Compiler:
        if not self.configuration.gcc:
            return self.builder.llvm.clang()
        assert self.builder.gcc, "a GCC configuration was selected without GCC"
        return self.builder.gcc

    @property
    def _is_only_c(self) -> bool:
        return all(map(_is_c, self.workload.source_files()))

    @property
    def _linker(self) -> str:
        return self._compiler.c if self._is_only_c else self._compiler.cxx

    @property
    def _inputs(self) -> list[Path]:
        plugin = self._plugin.files() if self.configuration.uses_plugin else []
        return plugin + ([self.profile] if self.profile else [])

    @property
    def _relinks(self) -> bool:
        configuration = self.configuration
        return self.builder.relink and configuration.uses_plugin and configuration.lto != Lto.NONE

    @property
    def _may_change(self) -> list[Path]:
        return [self._plugin.library] if self._relinks else []

    @property
    def _compiled_as(self) -> Configuration:
        """When only relinking, a variant takes the objects of the configuration that it varies."""
        if self._relinks and self.configuration.is_variant:
            base = BY_NAME[self.configuration.name.partition(":")[0]]
            return replace(self.configuration, options=base.options)
        return self.configuration

    def _shared_flags(self) -> list[str]:
        """The flags that compile and link both get."""
        configuration = self.configuration
        flags = ["-O2", *self._compiler.flags]
        if configuration.gcc:
            flags += [] if configuration.lto is Lto.NONE else ["-flto"]
        elif configuration.uses_plugin:
            flags += [f"--config={self._plugin.config(configuration.lto)}"]
        else:
            flags += CLANG_LTO[configuration.lto]
        flags += ["-fprofile-generate"] if self.instrumented else []
        flags += [f"-fprofile-use={self.profile}"] if self.profile else []
        return [*flags, *configuration.flags, *self.builder.flags]

    def _objects(self) -> list[Product]:
        return [self._compile(source) for source in self.workload.source_files()]

    def _compile(self, source: Path) -> Product:
        compiler, workload = self._compiler, self.workload
        if _is_c(source):
            command = [compiler.c, *workload.c_flags]
        else:
            command = [compiler.cxx, *compiler.cxx_flags, *workload.cxx_flags]
        command += [flag for flag in self._shared_flags() if not flag.startswith("-Wl,")]
        hints = [self.hints] if self.hints else []
        for option in [*self._compiled_as.options, *(f"hints={file}" for file in hints)]:
            command += ["-mllvm", f"-devirt-{option}"]
        if self.is_traced:
            command += ["-ftime-trace", f"-ftime-trace-granularity={TRACE_GRANULARITY}"]
        command += [*workload.flags, "-c", str(source)]

        def make(output: Path) -> Work:
            rules = output.with_suffix(".d")
            done = run([*command, "-MD", "-MF", rules, "-o", output], workload.directory)
            return Work(done.cpu_seconds, done.log, prerequisites(rules, workload.directory))

        recipe = [version(command[0]), workload.directory, command]
        inputs = [source, *hints, *self._inputs]
        return self.builder.cache.step(f"{source.stem}.o", recipe, inputs, make, self._may_change)

    def _link(self, objects: list[Product], for_hints: bool = False) -> Product:
        compiler = self._compiler
        paths = [product.path for product in objects]
        command = [self._linker, *self._shared_flags()]
        # Only an LTO link loads the plugin, and lld rejects options that it does not know.
        options = () if self.configuration.lto is Lto.NONE else self.configuration.options
        command += [*compiler.link_flags, *_to_lld(options), *map(str, paths)]
        command += [*self.workload.link_flags, *(() if self._is_only_c else compiler.cxx_libraries)]
        if self.is_traced:
            command += [f"-Wl,--time-trace-granularity={TRACE_GRANULARITY}"]
        keeps_native = self.configuration.lto is not Lto.NONE and not self.configuration.gcc

        def make(output: Path) -> Work:
            program = output.with_name("program")
            outputs = _to_lld((f"write-hints={output}",) if for_hints else ())
            if keeps_native:
                outputs += ["-Xlinker", f"--lto-obj-path={output.with_name(NATIVE_OBJECT)}"]
            if self.is_traced:
                outputs += ["-Xlinker", f"--time-trace={program.with_suffix('.json')}"]
            done = run([*command, *outputs, "-o", program], self.workload.directory)
            if not output.exists():
                raise BenchError(f"the link did not write {output}")
            return Work(done.cpu_seconds, done.log)

        named_files = [self.workload.directory / flag for flag in self.workload.link_flags]
        return self.builder.cache.step(
            "hints" if for_hints else "program",
            [version(command[0]), command, keeps_native],
            [*paths, *filter(Path.is_file, named_files), *self._inputs],
            make,
            self._may_change if self.instrumented else (),
        )

    def _rustc_flags(self) -> list[str]:
        configuration, clang = self.configuration, self.builder.llvm.clang()
        link_flags = list(clang.link_flags)
        if configuration.uses_plugin:
            library = self._plugin.library
            link_flags += [f"-Wl,--load-pass-plugin={library}", f"-Wl,-mllvm,-load={library}"]
            link_flags += _to_lld(configuration.options)
        flags = [f"-Clinker={clang.c}", *(f"-Clink-arg={flag}" for flag in link_flags)]
        flags += [] if configuration.lto is Lto.NONE else ["-Clinker-plugin-lto"]
        flags += ["-Cprofile-generate"] if self.instrumented else []
        flags += [f"-Cprofile-use={self.profile}"] if self.profile else []
        return [*flags, *self.workload.flags]

    def _cargo(self) -> Product:
        directory, name = self.workload.directory, self.workload.cargo_bin
        flags = self._rustc_flags()
        # With fat LTO and a profile, rustc and lld each add a "CG Profile" flag, and lld aborts.
        lto = Lto.THIN if self.configuration.profiled else self.configuration.lto
        env = {"CARGO_ENCODED_RUSTFLAGS": "\x1f".join(flags), **CARGO_LTO[lto]}

        def make(output: Path) -> Work:
            target = output.with_name("target")
            # Naming the target keeps our flags away from build scripts and procedural macros.
            command = ["cargo", "build", "--quiet", "--release", "--target", "host-tuple"]
            done = run([*command, "--bin", name, "--target-dir", target], directory, env)
            built = next(target.glob(f"*/release/{name}"))
            shutil.copy(built, output)
            sources = prerequisites(built.with_suffix(".d"), directory)
            shutil.rmtree(target)
            return Work(done.cpu_seconds, done.log, [*sources, directory / "Cargo.lock"])

        return self.builder.cache.step(
            "program",
            [version("rustc"), version(self.builder.llvm.clang().c), directory, name, env],
            [directory / "Cargo.toml", *self._inputs],
            make,
            self._may_change if self.instrumented else (),
        )


def prerequisites(rules: Path, directory: Path) -> list[Path]:
    """The files that a compiler's make rule depends on."""
    rule = rules.read_text().replace("\\\n", " ").partition("\n")[0]
    words = re.findall(r"(?:\\ |\S)+", rule.partition(": ")[2])
    return [directory / re.sub(r"\\([ #])", r"\1", word).replace("$$", "$") for word in words]


def _is_c(source: Path) -> bool:
    return source.suffix == ".c"


def _to_lld(options: Words) -> list[str]:
    return [f"-Wl,-mllvm,-devirt-{option}" for option in options]
