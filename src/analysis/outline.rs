//! What the other analyses need of every function, gathered in one sweep over the module.
//!
//! A module is far larger than the processor's cache, so a further sweep costs more than further
//! work on a function that has just been read.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::body::Body;
use super::frequency::{self, Frequencies};
use crate::ir::{Call, Function, Inst, Intrinsic, Kind, Module};

pub struct Outline {
    pub body: Body,
    pub frequencies: Frequencies,
    /// The direct calls to defined functions, each with its block's frequency.
    pub callees: Vec<(Function, f64)>,
    /// The instructions that may hand a pointer on, and can run without an exception.
    pub transfers: Vec<Inst>,
}

impl Outline {
    fn of(function: Function) -> Outline {
        let (module, frequencies) = (function.module(), frequency::estimate(function));
        let (mut callees, mut transfers) = (Vec::new(), Vec::new());
        for (&block, &frequency) in &frequencies {
            for inst in block.instructions().filter(|&inst| is_transfer(inst, module)) {
                let callee = inst.as_call().and_then(Call::called_function);
                callees.extend(callee.filter(|it| !it.is_declaration()).map(|it| (it, frequency)));
                transfers.push(inst);
            }
        }
        Outline { body: Body::of(function), frequencies, callees, transfers }
    }
}

fn is_transfer(inst: Inst, module: Module) -> bool {
    match inst.kind() {
        Kind::Store | Kind::Return => {
            inst.operands().next().is_some_and(|value| module.may_hold_pointer(value.ty()))
        }
        Kind::Call => {
            matches!(inst.as_call().and_then(Call::intrinsic), None | Some(Intrinsic::Copy))
        }
        kind => matches!(kind, Kind::Exchange | Kind::Combine),
    }
}

/// Those of all definitions, in the module's order.
#[derive(Default)]
pub struct Outlines(IndexMap<Function, Outline, FxBuildHasher>);

impl Outlines {
    /// Best called when the function has just been read for another reason.
    pub fn add(&mut self, function: Function) {
        self.0.insert(function, Outline::of(function));
    }

    pub fn iter(&self) -> impl Iterator<Item = (Function, &Outline)> {
        self.0.iter().map(|(&function, outline)| (function, outline))
    }

    pub fn get(&self, function: Function) -> Option<&Outline> {
        self.0.get(&function)
    }

    pub fn body(&self, function: Function) -> Body {
        self.get(function).map_or_else(|| Body::of(function), |outline| outline.body)
    }

    /// How often the instruction runs for one call of its function. `None` if only an exception
    /// leads there.
    pub fn frequency(&self, inst: Inst) -> Option<f64> {
        self.get(inst.function())?.frequencies.get(&inst.block()).copied()
    }

    pub fn module_size(&self) -> u64 {
        self.0.values().map(|outline| u64::from(outline.body.size)).sum()
    }
}
