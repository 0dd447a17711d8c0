//! Count mode: a counter on each arm of each guard, which the program writes out as it exits.

use crate::ir::{Builder, Call, Global, Module};

const HEADER: &str = "devirt-counts 1\n";
const PATH_VARIABLE: &str = "DEVIRT_COUNTS";
const DEFAULT_PATH: &str = "devirt.counts";

struct Counter {
    variable: Global,
    /// The text on either side of the count.
    before: String,
    after: String,
}

pub struct Counters {
    module: Module,
    counters: Vec<Counter>,
}

impl Counters {
    pub fn new(module: Module) -> Counters {
        Counters { module, counters: Vec::new() }
    }

    /// Counts the runs of `call`: a hit on `target`, or without one, a miss.
    pub fn count(&mut self, call: Call, site: u32, target: Option<String>) {
        let wide = self.module.int_type(64);
        let variable = self.module.add_variable("devirt.count", wide.zero());
        Builder::before(call.inst()).atomic_add(variable.value(), wide.int(1));
        let before = format!("{site}\t{}", if target.is_some() { "hit" } else { "miss" });
        let after = target.unwrap_or_default().replace(['\t', '\n', '\r'], " ");
        self.counters.push(Counter { variable, before, after });
    }

    pub fn write_at_exit(self) {
        let module = self.module;
        if self.counters.is_empty() {
            return;
        }
        let (pointer, int, text) =
            (module.pointer_type(), module.int_type(32), |text: &str| module.add_c_string(text));
        let writer = module
            .add_internal_function("devirt.write_counts", module.void_type().function(&[], false));
        let [open, write, done] = [(); 3].map(|()| writer.append_block());

        let builder = Builder::at_end(open);
        let chosen = builder.call_library("getenv", pointer, 1, &[text(PATH_VARIABLE)]);
        let path =
            builder.select(builder.equal(chosen, pointer.zero()), text(DEFAULT_PATH), chosen);
        let file = builder.call_library("fopen", pointer, 2, &[path, text("a")]);
        let failed = writer.append_block();
        builder.branch(builder.equal(file, pointer.zero()), failed, write);

        let builder = Builder::at_end(failed);
        builder.call_library("perror", module.void_type(), 1, &[path]);
        builder.jump(done);

        let (builder, format) = (Builder::at_end(write), text("%s\t%llu\t%s\n"));
        // Whole lines, so that processes that exit together do not cut into each other's.
        builder.call_library("setlinebuf", module.void_type(), 1, &[file]);
        builder.call_library("fputs", int, 2, &[text(HEADER), file]);
        for Counter { variable, before, after } in &self.counters {
            let count = builder.load(variable.value_type(), variable.value());
            builder.call_library(
                "fprintf",
                int,
                2,
                &[file, format, text(before), count, text(after)],
            );
        }
        builder.call_library("fclose", int, 1, &[file]);
        builder.jump(done);

        Builder::at_end(done).return_void();
        writer.run_at_exit();
    }
}
