//! The state that is shared while a module is translated into rules, and the loop that solves them.

use index_vec::IndexVec;
use rustc_hash::FxHashMap;

use super::fields::Fields;
use super::helpers::Helpers;
use super::library::Library;
use super::objects::Origin;
use super::signatures::{Signature, Watch};
use super::solver::{Node, Object, Solver, Watcher};
use crate::analysis::limits::Limit;
use crate::analysis::outline::Outlines;
use crate::analysis::site::Site;
use crate::analysis::tables::{Family, Tables};
use crate::ir::{Address, Call, Function, Global, Inst, Module, Value};

/// The solver may take these on top of its budget for each instruction.
const STEPS_FOR_ANY_MODULE: u64 = 100_000;

pub struct VptrStore {
    pub point: Address,
    pub object: Node,
    pub offset: i32,
    pub inst: Option<Inst>,
}

/// Work that is put off so that nothing recurses over the program's structure.
pub enum Job {
    /// Above depth zero, a private copy of a helper for one call.
    Body {
        function: Function,
        signature: Signature,
        depth: u8,
    },
    Initializer(Global, Object),
}

pub struct Graph<'a> {
    pub module: Module,
    pub outlines: &'a Outlines,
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
    /// The `this` of each function that has been found to be a constructor or not.
    pub constructors: FxHashMap<Function, Option<Value>>,
    pub helpers: Helpers,
    pub library: Library,
    pub signatures: FxHashMap<Function, Signature>,
    pub families: FxHashMap<Family, Signature>,
    /// For each address point, the objects that have it, which its methods get as `this`.
    pub instances: FxHashMap<Address, Node>,
    pub watches: IndexVec<Watcher, Watch>,
    pub vptr_stores: Vec<VptrStore>,
    pub jobs: Vec<Job>,
}

impl<'a> Graph<'a> {
    pub fn new(
        module: Module,
        outlines: &'a Outlines,
        tables: &'a Tables,
        sites: &[&'a Site],
    ) -> Graph<'a> {
        Graph {
            module,
            outlines,
            tables,
            follows_integers: sites.iter().any(|site| site.member_slot().is_some()),
            sites: sites.iter().map(|&site| (site.call, site)).collect(),
            solver: Solver::new(module.pointer_size() as u32)
                .with_capacity(outlines.module_size() as usize),
            origins: IndexVec::new(),
            objects: FxHashMap::default(),
            nodes: FxHashMap::default(),
            fields: Fields::default(),
            constructors: FxHashMap::default(),
            helpers: Helpers::new(outlines.module_size()),
            library: Library::default(),
            signatures: FxHashMap::default(),
            families: FxHashMap::default(),
            instances: FxHashMap::default(),
            watches: IndexVec::new(),
            vptr_stores: Vec::new(),
            jobs: Vec::new(),
        }
    }

    /// Returns whether it reached a fixed point within its budget.
    pub fn solve(&mut self) -> bool {
        // Any other function is translated once a call to it is.
        for (function, _) in self.outlines.iter() {
            if function.is_exported()
                || function.is_address_taken()
                || function.callers().next().is_none()
            {
                self.signature(function);
            }
        }
        for global in self.module.globals() {
            self.add_global_if_it_holds_objects(global);
        }
        let max_steps =
            STEPS_FOR_ANY_MODULE + Limit::FlowSteps.value() as u64 * self.outlines.module_size();
        self.run(max_steps);
        self.solver.open_dangling_pointers();
        self.run(max_steps);
        self.solver.steps() < max_steps
    }

    fn run(&mut self, max_steps: u64) {
        loop {
            while let Some(job) = self.jobs.pop() {
                match job {
                    Job::Body { function, signature, depth } => {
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
