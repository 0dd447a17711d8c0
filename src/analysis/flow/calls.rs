//! How values pass between functions.

use itertools::Itertools;

use super::graph::{Graph, Job};
use super::objects::address_point;
use super::solver::{Event, Node, Precision, Rule, Watcher};
use crate::analysis::names;
use crate::analysis::site::Dispatch;
use crate::analysis::tables::{Family, Tables};
use crate::ir::{Address, Call, Function, Kind};

/// Helpers up to these lengths get a private copy for each call. Without that, every vector of one
/// element type would share the buffer of the function that grows it.
const MAX_ACCESSOR_LENGTH: usize = 24;
const MAX_ALLOCATOR_LENGTH: usize = 200;
const MAX_COPY_DEPTH: u8 = 3;

pub struct Outline {
    pub length: usize,
    /// Whether it is worth analysing apart for each call.
    pub is_helper: bool,
    /// Whether it gives its first parameter a vptr.
    pub is_constructor: bool,
}

impl Outline {
    pub fn of(function: Function, tables: &Tables) -> Outline {
        let (module, first) = (function.module(), function.parameters().next());
        let (mut length, mut allocates, mut dispatches, mut sets_vptr) = (0, false, false, false);
        for inst in function.instructions() {
            length += 1;
            if let Some(call) = inst.as_call() {
                dispatches |= Dispatch::of(module, call).is_some();
                allocates |= call.ty().is_pointer() && call.result_has_attribute("noalias");
            } else if inst.kind() == Kind::Store && Some(inst.operand(1)) == first {
                sets_vptr |= address_point(inst.operand(0), tables, module).is_some();
            }
        }
        let limit = if allocates { MAX_ALLOCATOR_LENGTH } else { MAX_ACCESSOR_LENGTH };
        Outline {
            length,
            is_helper: !dispatches && length <= limit,
            is_constructor: sets_vptr && !names::is_destructor(function),
        }
    }
}

/// The nodes of the two lanes of a function's result and of its parameters, which are consecutive.
#[derive(Clone, Copy)]
pub struct Signature {
    first: Node,
    arity: usize,
}

impl Signature {
    pub fn results(self) -> [Node; 2] {
        [self.first, self.first + 1]
    }

    pub fn parameters(self) -> impl Iterator<Item = Node> {
        (0..self.arity).map(move |position| self.first + 2 + position)
    }
}

/// The caller's side of a call. A `None` carries no pointer.
#[derive(Clone)]
pub struct Actuals {
    pub arguments: Vec<Option<Node>>,
    pub results: [Option<Node>; 2],
}

#[derive(Clone)]
pub enum Watch {
    /// Watches the callee of an indirect call.
    Called { call: Call, actuals: Actuals, family: Option<Family> },
    /// Watches the address of a vptr store.
    Constructed { instances: Node, offset: i32 },
}

impl Graph<'_> {
    fn new_signature(&mut self, arity: usize) -> Signature {
        let first = self.solver.node();
        for _ in 0..=arity {
            self.solver.node();
        }
        Signature { first, arity }
    }

    /// The signature that all calls without a private copy share.
    pub fn signature(&mut self, function: Function) -> Signature {
        if let Some(&signature) = self.signatures.get(&function) {
            return signature;
        }
        let signature = self.new_signature(function.parameters().count());
        self.signatures.insert(function, signature);
        if function.is_declaration() {
            self.open(signature.results());
            return signature;
        }
        if function.is_exported() {
            self.open(signature.parameters());
        }
        self.jobs.push(Job::Body(function, signature));
        signature
    }

    fn open(&mut self, nodes: impl IntoIterator<Item = Node>) {
        nodes.into_iter().for_each(|node| self.solver.degrade(node, Precision::Open));
    }

    fn bind(&mut self, actuals: &Actuals, signature: Signature) {
        for (argument, parameter) in actuals.arguments.iter().zip(signature.parameters()) {
            argument.inspect(|&argument| self.solver.copy(argument, parameter));
        }
        for (lane, result) in signature.results().into_iter().zip(actuals.results) {
            result.inspect(|&result| self.solver.copy(lane, result));
        }
    }

    /// Connects a call that is made `depth` private copies deep.
    pub fn call_directly(&mut self, callee: Function, actuals: &Actuals, depth: u8) {
        let Outline { length, is_helper, .. } = self.outlines[&callee];
        let signature = if is_helper && depth < MAX_COPY_DEPTH && length <= self.copy_budget {
            self.copy_budget -= length;
            let signature = self.new_signature(callee.parameters().count());
            self.jobs.push(Job::Copy(callee, signature, depth + 1));
            signature
        } else {
            self.signature(callee)
        };
        self.bind(actuals, signature);
    }

    fn call_indirectly(&mut self, callee: Function, mut actuals: Actuals, is_from_table: bool) {
        if is_from_table && self.tables.is_trait_method(callee) {
            // Its `self` comes from `instances_of`.
            actuals.arguments.get_mut(callee.this_position()).map(Option::take);
        }
        let signature = self.signature(callee);
        self.bind(&actuals, signature);
    }

    /// One signature between all calls of a family whose callees are unknown, and all its members.
    fn family_signature(&mut self, family: Family, arity: usize) -> Signature {
        if let Some(&signature) = self.families.get(&family) {
            return signature;
        }
        let signature = self.new_signature(arity);
        self.families.insert(family, signature);
        let members = self.tables.members(family);
        if members.is_empty() {
            self.open(signature.results());
        }
        let actuals = Actuals {
            arguments: signature.parameters().map(Some).collect(),
            results: signature.results().map(Some),
        };
        for function in members.iter().filter_map(|(_, outcome)| outcome.function()).unique() {
            self.call_indirectly(function, actuals.clone(), true);
        }
        signature
    }

    /// A method's `this` is any object whose vtable has the method. That is sharper than passing
    /// each call's receivers to each of its targets, and works when the caller is unseen.
    pub fn instances_of(&mut self, point: Address) -> Node {
        if let Some(&instances) = self.instances.get(&point) {
            return instances;
        }
        let instances = self.solver.node();
        self.instances.insert(point, instances);
        let methods =
            self.tables.methods(point).or(self.tables.trait_methods(point.global.value()));
        for &method in methods.unwrap_or_default() {
            let this = self.signature(method).parameters().nth(method.this_position());
            this.inspect(|&this| self.solver.copy(instances, this));
        }
        instances
    }

    pub fn watch(&mut self, node: Node, watch: Watch) {
        let watcher = self.watches.push(watch);
        self.solver.add_rule(node, Rule::Notify(watcher));
    }

    pub fn handle(&mut self, watcher: Watcher, event: Event) {
        match (self.watches[watcher].clone(), event) {
            (Watch::Called { call, actuals, family }, Event::Reached(place)) => {
                let (object, _) = self.solver.locate(place);
                if let Some(callee) =
                    self.origins[object].function().filter(|&callee| call.fits(callee))
                {
                    self.call_indirectly(callee, actuals, family.is_some());
                }
            }
            (Watch::Called { actuals, family: Some(family), .. }, Event::Inexact) => {
                let signature = self.family_signature(family, actuals.arguments.len());
                self.bind(&actuals, signature);
            }
            (Watch::Called { actuals, .. }, Event::Inexact) => {
                self.open(actuals.results.into_iter().flatten());
            }
            (Watch::Constructed { instances, offset }, Event::Reached(place)) => {
                self.solver
                    .shifted(place, offset)
                    .inspect(|&place| self.solver.insert(instances, place));
            }
            (Watch::Constructed { instances, .. }, Event::Inexact) => {
                self.solver.degrade(instances, Precision::Open)
            }
        }
    }
}
