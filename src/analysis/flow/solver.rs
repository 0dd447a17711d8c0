//! An inclusion-based points-to solver with bounded sets. It knows nothing of LLVM.
//!
//! A node holds the places (an object and an offset) that a value may point to, and each place
//! has a node for its contents. A set that outgrows [`MAX_PLACES`] is given up, which bounds the
//! work for each rule and keeps the whole linear.

use index_vec::{IndexVec, define_index_type};
use num_integer::gcd;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::collections::VecDeque;
use std::iter::successors;

use crate::analysis::limits::Limit;

const MAX_PLACES: usize = Limit::Places.value();

define_index_type! { pub struct Node = u32; }
define_index_type! { pub struct Object = u32; }
define_index_type! { pub struct Place = u32; }
define_index_type! { pub struct Watcher = u32; }
define_index_type! { struct Link = u32; }

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Precision {
    /// The set has all that the rules lead to.
    #[default]
    Exact,
    /// Values from unseen code may join it.
    Open,
    /// It outgrew the limit, so what it has is an arbitrary part.
    Overflowed,
}

/// Stands in for one field of every object of a type, where the objects themselves are unknown.
#[derive(Clone, Copy)]
pub struct Field {
    /// Every value stored in the field.
    pub all: Node,
    /// Those stored through an inexact pointer, which any object may therefore hold.
    pub stray: Node,
}

/// What to do with each place that reaches a node.
#[derive(Clone, Copy)]
pub enum Rule {
    /// `to = node + offset + k * stride`
    Copy {
        to: Node,
        offset: i32,
        stride: u32,
    },
    /// `to = *(node + offset)`
    Load {
        to: Node,
        offset: i32,
        field: Option<Field>,
    },
    /// `*(node + offset) = from`
    Store {
        from: Node,
        offset: i32,
        field: Option<Field>,
    },
    Notify(Watcher),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Reached(Place),
    Inexact,
}

#[derive(Default)]
struct NodeData {
    places: SmallVec<[Place; 4]>,
    /// The newest of its rules.
    rules: Option<Link>,
    precision: Precision,
    /// How much the rules have seen of `places` and `precision`.
    sent: (u8, Precision),
    is_queued: bool,
}

struct ObjectData {
    size: i32,
    /// From `array_start` on, offsets that differ by a multiple of this are one place.
    stride: u32,
    array_start: i32,
    places: SmallVec<[Place; 4]>,
}

struct PlaceData {
    object: Object,
    offset: i32,
    contents: Option<Node>,
}

#[derive(Default)]
pub struct Solver {
    /// The size of a pointer. Smaller strides walk over text and numbers, and are ignored.
    word: u32,
    nodes: IndexVec<Node, NodeData>,
    /// Each with the next rule of its node. Most nodes have one or two, too few for a vector each.
    rules: IndexVec<Link, (Rule, Option<Link>)>,
    objects: IndexVec<Object, ObjectData>,
    places: IndexVec<Place, PlaceData>,
    place_at: FxHashMap<(Object, i32), Place>,
    queue: VecDeque<Node>,
    events: VecDeque<(Watcher, Event)>,
    steps: u64,
}

impl Solver {
    pub fn new(word: u32) -> Solver {
        Solver { word, ..Solver::default() }
    }

    /// Makes room for this many nodes and rules, since moving them later takes fresh pages.
    pub fn with_capacity(mut self, count: usize) -> Solver {
        self.nodes.raw.reserve(count);
        self.rules.raw.reserve(count);
        self
    }

    pub fn node(&mut self) -> Node {
        self.nodes.push(NodeData::default())
    }

    /// An object of `size` bytes, or an array of unknown length whose elements are `stride` apart.
    pub fn object(&mut self, size: Option<u64>, stride: u64) -> Object {
        const UNKNOWN_SIZE: i32 = 4096;
        let size = size.map_or(UNKNOWN_SIZE, |size| size.try_into().unwrap_or(i32::MAX));
        let stride = u32::try_from(stride)
            .ok()
            .filter(|stride| stride.is_multiple_of(self.word))
            .unwrap_or(0);
        self.objects.push(ObjectData { size, stride, array_start: 0, places: SmallVec::new() })
    }

    fn canonical(&self, object: Object, offset: i32) -> Option<i32> {
        let ObjectData { size, stride, array_start, .. } = self.objects[object];
        if stride != 0 && (offset >= array_start || array_start == 0) {
            let within = (i64::from(offset) - i64::from(array_start)).rem_euclid(stride.into());
            return i32::try_from(i64::from(array_start) + within).ok();
        }
        (0..=size).contains(&offset).then_some(offset)
    }

    /// The place at an offset, unless that is outside the object.
    pub fn place(&mut self, object: Object, offset: i32) -> Option<Place> {
        let offset = self.canonical(object, offset)?;
        Some(*self.place_at.entry((object, offset)).or_insert_with(|| {
            let place = self.places.push(PlaceData { object, offset, contents: None });
            self.objects[object].places.push(place);
            place
        }))
    }

    pub fn shifted(&mut self, place: Place, by: i32) -> Option<Place> {
        let (object, offset) = self.locate(place);
        if by == 0 { Some(place) } else { self.place(object, offset.checked_add(by)?) }
    }

    pub fn locate(&self, place: Place) -> (Object, i32) {
        (self.places[place].object, self.places[place].offset)
    }

    pub fn contents(&mut self, place: Place) -> Node {
        *self.places[place].contents.get_or_insert_with(|| self.nodes.push(NodeData::default()))
    }

    /// The node for what is stored `by` bytes from a place, if anything ever touched it.
    pub fn existing_contents(&self, place: Place, by: i32) -> Option<Node> {
        let (object, offset) = self.locate(place);
        let offset = self.canonical(object, offset.checked_add(by)?)?;
        self.places[*self.place_at.get(&(object, offset))?].contents
    }

    pub fn places(&self, node: Node) -> &[Place] {
        &self.nodes[node].places
    }

    pub fn precision(&self, node: Node) -> Precision {
        self.nodes[node].precision
    }

    /// How many times a rule has been applied.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    pub fn insert(&mut self, node: Node, place: Place) {
        let data = &mut self.nodes[node];
        if data.precision == Precision::Overflowed || data.places.contains(&place) {
            return;
        }
        if data.places.len() == MAX_PLACES {
            return self.degrade(node, Precision::Overflowed);
        }
        data.places.push(place);
        self.enqueue(node);
    }

    pub fn degrade(&mut self, node: Node, precision: Precision) {
        if precision > self.nodes[node].precision {
            self.nodes[node].precision = precision;
            // This news goes first, because it spares the nodes downstream all further work.
            self.nodes[node].is_queued = true;
            self.queue.push_front(node);
        }
    }

    fn enqueue(&mut self, node: Node) {
        if !std::mem::replace(&mut self.nodes[node].is_queued, true) {
            self.queue.push_back(node);
        }
    }

    pub fn copy(&mut self, from: Node, to: Node) {
        if from != to && self.precision(to) != Precision::Overflowed {
            self.add_rule(from, Rule::Copy { to, offset: 0, stride: 0 });
        }
    }

    pub fn add_rule(&mut self, node: Node, rule: Rule) {
        match rule {
            Rule::Load { to, field: Some(field), .. } => self.copy(field.stray, to),
            Rule::Store { from, field: Some(field), .. } => self.copy(from, field.all),
            _ => {}
        }
        if self.nodes[node].sent.1 != Precision::Overflowed {
            self.nodes[node].rules = Some(self.rules.push((rule, self.nodes[node].rules)));
        }
        self.catch_up(node, rule, (0, Precision::Exact), self.nodes[node].sent);
    }

    /// A pointer that is used but points nowhere came from code that we did not follow.
    pub fn open_dangling_pointers(&mut self) {
        for node in self.nodes.indices() {
            let mut links = successors(self.nodes[node].rules, |&link| self.rules[link].1);
            if self.nodes[node].places.is_empty()
                && links.any(|link| !matches!(self.rules[link].0, Rule::Copy { .. }))
            {
                self.degrade(node, Precision::Open);
            }
        }
    }

    /// Runs until a watcher has news. `None` means a fixed point, or `max_steps` reached.
    pub fn next_event(&mut self, max_steps: u64) -> Option<(Watcher, Event)> {
        while self.events.is_empty() && self.steps < max_steps {
            let node = self.queue.pop_front()?;
            let data = &mut self.nodes[node];
            let now = (data.places.len() as u8, data.precision);
            let before = std::mem::replace(&mut data.sent, now);
            data.is_queued = false;
            // Rules that are added meanwhile catch up by themselves.
            let mut next = data.rules;
            while let Some((rule, rest)) = next.map(|link| self.rules[link]) {
                self.catch_up(node, rule, before, now);
                next = rest;
            }
            if now.1 == Precision::Overflowed {
                (self.nodes[node].rules, self.nodes[node].places) = Default::default();
            }
        }
        self.events.pop_front()
    }

    fn catch_up(&mut self, node: Node, rule: Rule, before: (u8, Precision), now: (u8, Precision)) {
        if now.1 > before.1 {
            self.apply_precision(rule, now.1);
        }
        if now.1 != Precision::Overflowed && !self.is_spent(rule) {
            for index in before.0..now.0 {
                self.steps += 1;
                self.apply(rule, self.nodes[node].places[usize::from(index)]);
            }
        }
    }

    /// Whether the rule only feeds a set that has been given up.
    fn is_spent(&self, rule: Rule) -> bool {
        matches!(rule, Rule::Copy { to, stride: 0, .. } | Rule::Load { to, .. } if self.precision(to) == Precision::Overflowed)
    }

    fn apply_precision(&mut self, rule: Rule, precision: Precision) {
        match rule {
            Rule::Load { to, field: Some(field), .. } => self.copy(field.all, to),
            Rule::Copy { to, .. } | Rule::Load { to, .. } => self.degrade(to, precision),
            Rule::Store { from, field: Some(field), .. } => self.copy(from, field.stray),
            Rule::Store { .. } => {}
            Rule::Notify(watcher) => self.events.push_back((watcher, Event::Inexact)),
        }
    }

    fn apply(&mut self, rule: Rule, place: Place) -> Option<()> {
        match rule {
            Rule::Copy { to, offset, stride } => {
                let place = self.shifted(place, offset)?;
                self.treat_as_array(place, stride);
                self.insert(to, place);
            }
            Rule::Load { to, offset, .. } => {
                let place = self.shifted(place, offset)?;
                let contents = self.contents(place);
                self.copy(contents, to);
            }
            Rule::Store { from, offset, .. } => {
                let place = self.shifted(place, offset)?;
                let contents = self.contents(place);
                self.copy(from, contents);
            }
            Rule::Notify(watcher) => self.events.push_back((watcher, Event::Reached(place))),
        }
        Some(())
    }

    /// Merges the elements of an array that starts at `start`.
    fn treat_as_array(&mut self, start: Place, stride: u32) {
        let (object, offset) = self.locate(start);
        let data = &mut self.objects[object];
        if stride == 0 || !stride.is_multiple_of(self.word) || i64::from(stride) > data.size.into()
        {
            return;
        }
        let array_start = if data.stride == 0 { offset } else { data.array_start.min(offset) };
        let merged = (gcd(data.stride, stride), array_start);
        if merged == (data.stride, data.array_start) {
            return;
        }
        (data.stride, data.array_start) = merged;
        self.steps += data.places.len() as u64;
        for old in data.places.clone() {
            if let Some(new) = self.place(object, self.places[old].offset).filter(|&new| new != old)
            {
                let (old, new) = (self.contents(old), self.contents(new));
                self.copy(old, new);
                self.copy(new, old);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A node that points to the start of a new object.
    fn pointer(solver: &mut Solver) -> (Node, Place) {
        let (node, object) = (solver.node(), solver.object(Some(64), 0));
        let place = solver.place(object, 0).unwrap();
        solver.insert(node, place);
        (node, place)
    }

    fn store(solver: &mut Solver, address: Node, offset: i32, field: Option<Field>) -> Place {
        let (from, place) = pointer(solver);
        solver.add_rule(address, Rule::Store { from, offset, field });
        place
    }

    fn load(solver: &mut Solver, address: Node, offset: i32, field: Option<Field>) -> Node {
        let to = solver.node();
        solver.add_rule(address, Rule::Load { to, offset, field });
        assert_eq!(solver.next_event(u64::MAX), None);
        to
    }

    #[test]
    fn fields_stay_apart() {
        let solver = &mut Solver::new(8);
        let (holder, _) = pointer(solver);
        store(solver, holder, 0, None);
        let second = store(solver, holder, 8, None);
        let loaded = load(solver, holder, 8, None);
        assert_eq!(solver.places(loaded), [second]);
    }

    #[test]
    fn array_elements_merge_field_by_field() {
        let solver = &mut Solver::new(8);
        let (array, _) = pointer(solver);
        let [first, _, second] = [0, 8, 16].map(|offset| store(solver, array, offset, None));
        let element = solver.node();
        solver.add_rule(array, Rule::Copy { to: element, offset: 0, stride: 16 });
        let loaded = load(solver, element, 0, None);
        assert_eq!(solver.places(loaded), [first, second]);
    }

    #[test]
    fn a_field_stands_in_for_unknown_objects() {
        let solver = &mut Solver::new(8);
        let field = Some(Field { all: solver.node(), stray: solver.node() });
        let ((known, _), unknown) = (pointer(solver), solver.node());
        solver.degrade(unknown, Precision::Open);
        let stored = store(solver, known, 8, field);
        let loaded = load(solver, unknown, 8, field);
        assert_eq!(solver.places(loaded), [stored]);
    }

    #[test]
    fn a_large_set_overflows_downstream() {
        let solver = &mut Solver::new(8);
        let (holder, _) = pointer(solver);
        for _ in 0..=MAX_PLACES {
            store(solver, holder, 0, None);
        }
        let loaded = load(solver, holder, 0, None);
        assert_eq!(solver.precision(loaded), Precision::Overflowed);
    }
}
