//! The one table of passes, and where each runs.

use std::cell::Cell;
use std::ffi::CStr;
use std::rc::Rc;

use itertools::Itertools;

use super::host::{Builder, Level, Manager, Point, Unit};
use super::{options, panics};
use crate::analysis::site::Site;
use crate::ir::{self, Analyses, Function};
use crate::passes::{
    Context, Settings, Stage, cleanup, guard, inline, promote, sink, specialize, tag, wpd,
};
use Point::{
    CgsccLate, EarlySimplification, FullLtoEarly, FullLtoLast, OptimizerEarly, OptimizerLast,
    ScalarLate,
};

#[derive(Clone, Copy)]
enum Body {
    Module(fn(&Context) -> bool),
    Function(fn(&Context, Function) -> bool),
}

struct Pass {
    name: &'static CStr,
    body: Body,
    points: &'static [Point],
}

/// Passes at the same point run in this order. To save sweeps over the module in a pipeline,
/// `devirt-tag` and `devirt-promote` also do the work of `devirt-sink`, and `devirt-guard` first
/// that of `devirt-promote` and `devirt-specialize`.
const PASSES: [Pass; 9] = [
    Pass {
        name: c"devirt-wpd",
        body: Body::Module(wpd::run),
        points: &[EarlySimplification, FullLtoEarly],
    },
    Pass { name: c"devirt-tag", body: Body::Module(tag::run), points: &[EarlySimplification] },
    Pass { name: c"devirt-promote", body: Body::Function(promote::run), points: &[CgsccLate] },
    Pass { name: c"devirt-sink", body: Body::Function(sink::run), points: &[] },
    Pass { name: c"devirt-sweep", body: Body::Function(cleanup::sweep), points: &[ScalarLate] },
    Pass { name: c"devirt-specialize", body: Body::Module(specialize::run), points: &[] },
    Pass {
        name: c"devirt-guard",
        body: Body::Module(guard::run),
        points: &[OptimizerEarly, FullLtoLast],
    },
    Pass {
        name: c"devirt-inline",
        body: Body::Module(inline::run),
        points: &[OptimizerEarly, FullLtoLast],
    },
    Pass {
        name: c"devirt-cleanup",
        body: Body::Module(cleanup::run),
        points: &[OptimizerLast, FullLtoLast],
    },
];

/// The one pass that also runs at -O0, where it only undoes our config file's flags.
const AT_O0: &CStr = c"devirt-tag";

pub fn register(builder: &mut Builder) {
    builder.on_pass_name(add_named);
    PASSES.iter().for_each(|pass| builder.announce(pass.name));

    // Only a compile has a pipeline start, which is all that tells it from a ThinLTO back end.
    let is_compile = Rc::new(Cell::new(false));
    builder.at(Point::PipelineStart, {
        let is_compile = is_compile.clone();
        move |_, _| is_compile.set(true)
    });
    for &point in PASSES.iter().flat_map(|pass| pass.points).unique() {
        let is_compile = is_compile.clone();
        builder.at(point, move |manager, level| {
            let stage = match point {
                _ if level == Level::Unoptimized => Stage::Unoptimized,
                FullLtoEarly | FullLtoLast => Stage::Link,
                _ if is_compile.get() => Stage::Compile,
                _ => Stage::ThinBackend,
            };
            let rows = (0..PASSES.len()).filter(|&row| PASSES[row].points.contains(&point));
            for row in rows.filter(|&row| stage != Stage::Unoptimized || PASSES[row].name == AT_O0)
            {
                add(manager, row, settings(row, ""), stage);
            }
        });
    }
}

/// Adds the pass that `text` names, if it is one of ours and of the manager's kind.
fn add_named(text: &str, manager: Manager) -> bool {
    let (name, parameters) =
        text.strip_suffix('>').and_then(|text| text.split_once('<')).unwrap_or((text, ""));
    let fits = |body| matches!((body, manager), (Body::Function(_), _) | (_, Manager::Module(_)));
    let row =
        PASSES.iter().position(|pass| pass.name.to_bytes() == name.as_bytes() && fits(pass.body));
    row.inspect(|&row| add(manager, row, settings(row, parameters), Stage::Named)).is_some()
}

fn settings(row: usize, parameters: &str) -> Settings {
    options::settings(parameters).unwrap_or_else(|problem| {
        ir::fatal_error(&format!("{}: {problem}", PASSES[row].name.to_string_lossy()))
    })
}

fn add(manager: Manager, row: usize, settings: Settings, stage: Stage) {
    let Pass { name, body, .. } = PASSES[row];
    let run = move |unit: Unit, analyses: Analyses| {
        let module = match unit {
            Unit::Module(module) => module,
            Unit::Function(function) => function.module(),
        };
        let cx = Context { module, analyses, settings: &settings, stage };
        panics::contain(name, module, || {
            if settings.simulate_panic {
                let has_site = |function| !Site::all_in(function).is_empty();
                assert!(!module.functions().any(has_site), "simulated");
            }
            match (body, unit) {
                (Body::Module(run), _) => run(&cx),
                (Body::Function(run), Unit::Function(function)) => {
                    function.is_optimizable() && run(&cx, function)
                }
                _ => unreachable!("a function pass is given a function"),
            }
        })
    };
    match body {
        Body::Module(_) => manager.add_module_pass(row, name, run),
        Body::Function(_) => manager.add_function_pass(row, name, run),
    }
}
