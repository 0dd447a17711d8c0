//! The state that is shared while a module is translated into rules, and the loop that solves them.

use index_vec::IndexVec;
use rustc_hash::FxHashMap;

use super::calls::{Outline, Signature, Watch};
use super::fields::Fields;
use super::objects::Origin;
use super::solver::{Node, Object, Solver, Watcher};
use crate::analysis::site::Site;
use crate::analysis::tables::{Family, Tables};
use crate::ir::{Address, Call, Function, Global, Inst, Module, Value};

/// The solver's budget. The benchmark's programs take under 30 steps for each instruction.
const STEPS_PER_INSTRUCTION: u64 = 100;
const STEPS_FOR_ANY_MODULE: u64 = 100_000;

pub struct VptrStore {
    pub point: Address,
    pub object: Node,
    pub offset: i32,
    pub inst: Option<Inst>,
}

/// Work that is put off so that nothing recurses over the program's structure.
pub enum Job {
    Body(Function, Signature),
    /// A private copy of a helper's body for one call, so many calls deep.
    Copy(Function, Signature, u8),
    Initializer(Global, Object),
}

pub struct Graph<'a> {
    pub module: Module,
    pub tables: &'a Tables,
    pub sites: FxHashMap<Call, &'a Site>,
    /// Whether small odd integers are followed, as pointers to virtual member functions.
    pub follows_integers: bool,
    pub solver: Solver,
    pub origins: IndexVec<Object, Origin>,
    pub objects: FxHashMap<Value, Object>,
    /// The nodes of constants, and of values outside private copies.
    pub nodes: FxHashMap<Value, Node>,
    pub fields: Fields,
    pub outlines: FxHashMap<Function, Outline>,
    pub signatures: FxHashMap<Function, Signature>,
    pub families: FxHashMap<Family, Signature>,
    /// For each address point, the objects that have it, which its methods get as `this`.
    pub instances: FxHashMap<Address, Node>,
    /// Every object that is thrown.
    pub thrown: Node,
    pub watches: IndexVec<Watcher, Watch>,
    pub vptr_stores: Vec<VptrStore>,
    pub jobs: Vec<Job>,
    /// The instructions that private copies may still take.
    pub copy_budget: usize,
}

impl<'a> Graph<'a> {
    pub fn new(module: Module, tables: &'a Tables, sites: &'a [Site]) -> Graph<'a> {
        let mut solver = Solver::new(module.pointer_size() as u32);
        Graph {
            module,
            thrown: solver.node(),
            tables,
            sites: sites.iter().map(|site| (site.call, site)).collect(),
            follows_integers: sites.iter().any(|site| site.member_slot().is_some()),
            solver,
            origins: IndexVec::new(),
            objects: FxHashMap::default(),
            nodes: FxHashMap::default(),
            fields: Fields::new(module),
            outlines: FxHashMap::default(),
            signatures: FxHashMap::default(),
            families: FxHashMap::default(),
            instances: FxHashMap::default(),
            watches: IndexVec::new(),
            vptr_stores: Vec::new(),
            jobs: Vec::new(),
            copy_budget: 0,
        }
    }

    /// Returns whether it reached a fixed point within its budget.
    pub fn solve(&mut self) -> bool {
        let functions: Vec<_> =
            self.module.functions().filter(|function| !function.is_declaration()).collect();
        self.outlines = functions
            .iter()
            .map(|&function| (function, Outline::of(function, self.tables)))
            .collect();
        let size: usize = self.outlines.values().map(|outline| outline.length).sum();
        self.copy_budget = size;
        for function in functions {
            if !self.outlines[&function].is_helper
                || function.is_exported()
                || function.is_address_taken()
            {
                self.signature(function);
            }
        }
        for global in self.module.globals() {
            self.add_global_if_it_holds_objects(global);
        }
        let max_steps = STEPS_FOR_ANY_MODULE + STEPS_PER_INSTRUCTION * size as u64;
        self.run(max_steps);
        self.solver.open_dangling_pointers();
        self.run(max_steps);
        self.solver.steps() < max_steps
    }

    fn run(&mut self, max_steps: u64) {
        loop {
            while let Some(job) = self.jobs.pop() {
                match job {
                    Job::Body(function, signature) => self.translate(function, signature, 0),
                    Job::Copy(function, signature, depth) => {
                        self.translate(function, signature, depth)
                    }
                    Job::Initializer(global, object) => self.initialize(global, object),
                }
            }
            let Some((watcher, event)) = self.solver.next_event(max_steps) else { return };
            self.handle(watcher, event);
        }
    }
}
