//! Turns one function's instructions into rules.
//!
//! Stores, calls and returns are the roots. Any other value gets a node only when a root needs it.
//! A small struct or vector has a node for each of its words, which are called lanes here.

mod calls;
mod stores;
mod values;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::graph::Graph;
use super::signatures::Signature;
use super::solver::{Field, Node};
use crate::ir::{Function, Inst, Kind, Value};

/// The words of a block copy or a wide access that are followed.
const MAX_WORDS: i64 = 16;

impl Graph<'_> {
    pub fn translate(&mut self, function: Function, signature: Signature, depth: u8) {
        let outline = self.outlines.get(function).expect("only definitions are translated");
        let mut nodes = FxHashMap::default();
        nodes.reserve(2 * outline.transfers.len());
        nodes.extend(function.parameters().map(|it| (it, 0)).zip(signature.parameters()));
        let word = self.module.pointer_size();
        let is_destructor = outline.body.is_destructor;
        let mut body = Translator {
            graph: self,
            nodes,
            undefined: Vec::new(),
            depth,
            word,
            is_destructor,
            has_sites: false,
        };
        for &inst in &outline.transfers {
            body.add_root(inst, signature);
            while let Some((inst, lane, node)) = body.undefined.pop() {
                body.define(inst, lane, node);
            }
        }
        let Translator { nodes, has_sites, .. } = body;
        let nodes = nodes.into_iter().filter(|&((_, lane), _)| lane == 0);
        if has_sites && self.helpers.includes(function) {
            // A question about a site is a question about all its copies.
            for ((value, _), node) in nodes.sorted_by_key(|&(_, node)| node) {
                let all = *self.nodes.entry(value).or_insert_with(|| self.solver.node());
                self.solver.copy(node, all);
            }
        } else if depth == 0 {
            self.nodes.extend(nodes.map(|((value, _), node)| (value, node)));
        }
    }
}

struct Translator<'g, 'a> {
    graph: &'g mut Graph<'a>,
    nodes: FxHashMap<(Value, u32), Node>,
    undefined: Vec<(Inst, u32, Node)>,
    depth: u8,
    word: i64,
    is_destructor: bool,
    has_sites: bool,
}

impl Translator<'_, '_> {
    fn node(&mut self, value: Value) -> Option<Node> {
        self.lane(value, 0)
    }

    fn lane(&mut self, value: Value, lane: u32) -> Option<Node> {
        if !self.graph.module.may_hold_pointer(value.ty()) {
            return None;
        }
        if let Some(&node) = self.nodes.get(&(value, lane)) {
            return Some(node);
        }
        let Some(inst) = value.as_inst() else {
            return self.graph.constant_node(self.constant_lane(value, lane)?);
        };
        if matches!(inst.kind(), Kind::Add | Kind::Multiply | Kind::ShiftLeft | Kind::Other) {
            return None;
        }
        let node = self.graph.solver.node();
        self.nodes.insert((value, lane), node);
        self.undefined.push((inst, lane, node));
        Some(node)
    }

    fn constant_lane(&self, value: Value, lane: u32) -> Option<Value> {
        match value.kind() {
            Kind::Aggregate => value.operands().nth(lane as usize),
            _ => Some(value).filter(|_| lane == 0 && value.is_constant()),
        }
    }

    fn lanes(&self, value: Value) -> std::ops::Range<u32> {
        let size = self.graph.module.size_of(value.ty()).unwrap_or(0) as i64;
        0..(size / self.word).min(MAX_WORDS) as u32
    }

    /// A constant offset goes into the rule, which saves a node for each field access.
    fn address(&mut self, pointer: Value) -> Option<(Node, i32)> {
        let (base, offset) = self.graph.module.split(pointer);
        Some((self.node(base)?, offset.try_into().ok()?))
    }

    fn copy(&mut self, from: Value, lane: u32, to: Node) {
        self.lane(from, lane).inspect(|&from| self.graph.solver.copy(from, to));
    }

    /// The object, offset and field of one lane of a load or store. Its tag describes the first.
    fn access(
        &mut self,
        inst: Inst,
        pointer: Value,
        lane: u32,
    ) -> Option<(Node, i32, Option<Field>)> {
        let (object, start) = self.address(pointer)?;
        let field =
            (lane == 0).then(|| self.graph.fields.accessed_by(inst, &mut self.graph.solver));
        Some((object, start.checked_add(lane as i32 * self.word as i32)?, field.flatten()))
    }

    fn add_root(&mut self, inst: Inst, signature: Signature) {
        match inst.kind() {
            Kind::Store => self.store(inst, inst.operand(1), inst.operand(0)),
            Kind::Exchange => inst
                .operands()
                .next_back()
                .and_then(|value| self.store(inst, inst.operand(0), value)),
            Kind::Combine => self.pair_up(inst.operand(0), inst.operand(1)),
            Kind::Call => inst.as_call().and_then(|call| self.call(call)),
            Kind::Return => inst.operands().next().map(|result| {
                self.lanes(result)
                    .zip(signature.results())
                    .for_each(|(lane, to)| self.copy(result, lane, to));
            }),
            _ => None,
        };
    }
}
