//! What the other analyses need of every function, gathered in one sweep over the module.
//!
//! A module is far larger than the processor's cache, so a further sweep costs more than further
//! work on a function that has just been read.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::body::Body;
use super::frequency::{self, Frequencies};
use crate::ir::{Function, Inst, Module};

pub struct Outline {
    pub body: Body,
    pub frequencies: Frequencies,
    /// The direct calls to defined functions, each with its block's frequency.
    pub callees: Vec<(Function, f64)>,
}

impl Outline {
    fn of(function: Function) -> Outline {
        let body = Body::of(function);
        let frequencies = frequency::estimate(function);
        let callees = function.calls().filter_map(|call| {
            let callee = call.called_function().filter(|callee| !callee.is_declaration())?;
            Some((callee, *frequencies.get(&call.block())?))
        });
        Outline { body, callees: callees.collect(), frequencies }
    }

    /// The instructions that can run without an exception.
    pub fn instructions(&self) -> impl Iterator<Item = Inst> {
        self.frequencies.keys().flat_map(|block| block.instructions())
    }
}

#[derive(Default)]
pub struct Outlines(IndexMap<Function, Outline, FxBuildHasher>);

impl Outlines {
    /// Best called when the function has just been read for another reason.
    pub fn add(&mut self, function: Function) {
        self.0.insert(function, Outline::of(function));
    }

    /// Adds every definition that is missing, and puts all in the module's order.
    pub fn complete(mut self, module: Module) -> Outlines {
        let defined = module.functions().filter(|function| !function.is_declaration());
        let mut take = |it| self.0.swap_remove(&it).unwrap_or_else(|| Outline::of(it));
        Outlines(defined.map(|function| (function, take(function))).collect())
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
