//! How values pass between functions.

use std::rc::Rc;

use itertools::Itertools;
use smallvec::SmallVec;

use super::graph::{Graph, Job};
use super::solver::{Event, Node, Precision, Rule, Watcher};
use crate::analysis::tables::Family;
use crate::ir::{Address, Call, Function};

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
    pub arguments: SmallVec<[Option<Node>; 4]>,
    pub results: [Option<Node>; 2],
}

impl Actuals {
    pub fn is_empty(&self) -> bool {
        self.arguments.iter().chain(&self.results).all(Option::is_none)
    }
}

pub struct IndirectCall {
    pub call: Call,
    pub actuals: Actuals,
    pub family: Option<Family>,
}

#[derive(Clone)]
pub enum Watch {
    /// Watches the callee of an indirect call.
    Called(Rc<IndirectCall>),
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
        self.jobs.push(Job::Body { function, signature, depth: 0 });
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
        let signature = if self.helpers.grant_copy(callee, depth) {
            let signature = self.new_signature(callee.parameters().count());
            self.jobs.push(Job::Body { function: callee, signature, depth: depth + 1 });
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
            (Watch::Called(site), Event::Reached(place)) => {
                let (object, _) = self.solver.locate(place);
                if let Some(callee) =
                    self.origins[object].function().filter(|&callee| site.call.fits(callee))
                {
                    self.call_indirectly(callee, site.actuals.clone(), site.family.is_some());
                }
            }
            (Watch::Called(site), Event::Inexact) => match site.family {
                Some(family) => {
                    let signature = self.family_signature(family, site.actuals.arguments.len());
                    self.bind(&site.actuals, signature);
                }
                None => self.open(site.actuals.results.into_iter().flatten()),
            },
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
