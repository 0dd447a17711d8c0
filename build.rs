//! Compiles the C++ bridge against the LLVM that the cargo feature names.

use std::{env, fs, path::PathBuf, process::Command};

const SUPPORTED: std::ops::RangeInclusive<u32> = 16..=22;
const NEWEST_IN_LLVM_PLUGIN: u32 = 18;
const BRIDGE: [&str; 6] = ["analyses", "diagnostics", "options", "passes", "transforms", "values"];

fn main() {
    let chosen: Vec<u32> = SUPPORTED
        .filter(|major| env::var_os(format!("CARGO_FEATURE_LLVM{major}")).is_some())
        .collect();
    let [major] = chosen[..] else {
        panic!("choose one LLVM, for example: --no-default-features --features llvm19");
    };
    let version = llvm_config(major, "--version");
    assert!(
        version.starts_with(&format!("{major}.")),
        "the feature is llvm{major}, but LLVM_CONFIG is from LLVM {version}"
    );
    println!("cargo::rustc-env=DEVIRT_LLVM_MAJOR={major}");
    println!("cargo::rerun-if-env-changed=LLVM_CONFIG");
    println!("cargo::rerun-if-changed=src/ir/bridge");
    // The wrong LLVM lacks some of the bridge's functions. Binding them at first use lets the
    // library load all the same, and say which two versions have met.
    println!("cargo::rustc-link-arg-cdylib=-Wl,-z,lazy");

    println!("cargo::rustc-check-cfg=cfg(llvm_plugin_crate)");
    if major <= NEWEST_IN_LLVM_PLUGIN {
        println!("cargo::rustc-cfg=llvm_plugin_crate");
        // The crate asks for -lLLVM. A second LLVM in the host's process would crash it before
        // the version check runs, so an empty linker script answers instead.
        let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
        fs::write(out.join("libLLVM.so"), "/* empty */\n").expect("OUT_DIR is writable");
    }

    let mut bridge = cc::Build::new();
    if major < 19 {
        // `PassManager::run` must be LLVM's own copy. One inlined here would tag its IR with this
        // library's type identities, on which instrumentation such as -time-trace crashes.
        bridge.flag("-fno-inline");
    }
    bridge
        .cpp(true)
        .std("c++17")
        .opt_level(2)
        .debug(false)
        .define("NDEBUG", None)
        .flags(["-fno-rtti", "-fno-exceptions", "-isystem"])
        .flag(llvm_config(major, "--includedir"))
        .files(BRIDGE.map(|name| format!("src/ir/bridge/{name}.cpp")))
        .compile("bridge");
}

fn llvm_config(major: u32, query: &str) -> String {
    let program = env::var("LLVM_CONFIG").unwrap_or_else(|_| format!("llvm-config-{major}"));
    let output = Command::new(&program)
        .arg(query)
        .output()
        .unwrap_or_else(|error| panic!("cannot run {program} ({error}); set LLVM_CONFIG"));
    String::from_utf8_lossy(&output.stdout).trim().to_owned()
}
