//! Which objects there are: globals, functions, stack slots and allocations.

use super::graph::{Graph, Job, VptrStore};
use super::signatures::Watch;
use super::solver::{Node, Object, Place, Precision};
use crate::analysis::names;
use crate::ir::{Address, Call, Function, Global, Kind, Value};

/// The largest vtable offset that a pointer to member is taken to hold.
const MAX_MEMBER_OFFSET: i64 = 4096;
/// The users of a pointer that are searched for its constructor.
const MAX_USERS: usize = 64;

#[derive(Clone, Copy)]
pub enum Origin {
    Global(Global),
    Function(Function),
    Integer(i64),
    Memory,
}

impl Origin {
    pub fn function(self) -> Option<Function> {
        if let Origin::Function(function) = self { Some(function) } else { None }
    }
}

impl Graph<'_> {
    fn new_object(&mut self, origin: Origin, size: Option<u64>, stride: u64) -> Object {
        self.origins.push(origin);
        self.solver.object(size, stride)
    }

    fn shared_object(&mut self, key: Value, origin: Origin, size: Option<u64>) -> Object {
        if let Some(&object) = self.objects.get(&key) {
            return object;
        }
        let object = self.new_object(origin, size, 0);
        self.objects.insert(key, object);
        if let Origin::Global(global) = origin {
            self.jobs.push(Job::Initializer(global, object));
        }
        object
    }

    /// The place that a scalar constant points to, if that can lead to a call.
    fn constant_place(&mut self, constant: Value) -> Option<Place> {
        let pointer = decoded(constant);
        let (mut base, mut offset) = self.module.split(pointer);
        let (origin, size) = match base.kind() {
            Kind::Function => (Origin::Function(self.module.function_at(pointer)?), Some(0)),
            Kind::Global => {
                let address = self.module.address_of(pointer)?;
                let global = address.global;
                (base, offset) = (global.value(), address.offset);
                let is_plain_data =
                    global.is_immutable() && global.initializer()?.operands().next().is_none();
                if is_plain_data || names::is_type_info(global) {
                    return None;
                }
                (Origin::Global(global), self.module.size_of(global.value_type()))
            }
            Kind::Integer if self.follows_integers => {
                let is_member = |number: &i64| {
                    (1..MAX_MEMBER_OFFSET).contains(number)
                        && number % self.module.pointer_size() == 1
                };
                (Origin::Integer(base.as_int().filter(is_member)?), Some(0))
            }
            _ => return None,
        };
        let object = self.shared_object(base, origin, size);
        self.solver.place(object, offset.try_into().ok()?)
    }

    pub fn constant_node(&mut self, constant: Value) -> Option<Node> {
        if let Some(&node) = self.nodes.get(&constant) {
            return Some(node);
        }
        let place = self.constant_place(constant)?;
        let node = self.solver.node();
        self.solver.insert(node, place);
        self.nodes.insert(constant, node);
        Some(node)
    }

    pub fn as_address_point(&self, value: Value) -> Option<Address> {
        let address = Some(value).filter(|value| value.is_constant()).map(decoded)?;
        let point = (address.kind() == Kind::Gep).then(|| self.module.address_of(address))??;
        self.tables.methods(point).map(|_| point)
    }

    /// Constant-initialized objects are constructed even if no instruction names them.
    pub fn add_global_if_it_holds_objects(&mut self, global: Global) {
        let is_table = || names::is_vtable(global) || names::is_type_info(global);
        if !is_table()
            && global.pieces().iter().any(|&(_, piece)| self.as_address_point(piece).is_some())
        {
            self.constant_place(global.value());
        }
    }

    pub fn initialize(&mut self, global: Global, object: Object) {
        // A borrowed table may name functions that are hidden in the library that emits it.
        if global.is_declaration() || global.is_borrowed() {
            // What it holds is unknown, and its first word at least may be a vptr.
            let start = self.solver.place(object, 0).expect("every object has a start");
            let contents = self.solver.contents(start);
            return self.solver.degrade(contents, Precision::Open);
        }
        let is_vtt = names::is_vtt(global);
        for (offset, piece) in global.pieces() {
            let Some((value, place)) = self
                .constant_place(piece)
                .and_then(|value| Some((value, self.solver.place(object, offset as i32)?)))
            else {
                continue;
            };
            let contents = self.solver.contents(place);
            self.solver.insert(contents, value);
            if let Some(point) = self.as_address_point(piece).filter(|_| !is_vtt) {
                let object = self.solver.node();
                self.solver.insert(object, place);
                self.add_vptr_store(VptrStore { point, object, offset: 0, inst: None });
            }
        }
    }

    pub fn add_vptr_store(&mut self, store: VptrStore) {
        let instances = self.instances_of(store.point);
        self.watch(store.object, Watch::Constructed { instances, offset: store.offset });
        self.vptr_stores.push(store);
    }

    /// What tells the class of an object made at `pointer`: its vptr, or its constructor.
    pub fn class_made_at(&mut self, pointer: Value) -> Option<Value> {
        self.vptr_stored_at(pointer).or_else(|| {
            let calls = pointer.users().take(MAX_USERS).filter_map(Value::as_call);
            let on_it = calls.filter(|call| call.operand(0) == pointer);
            on_it.filter_map(Call::called_function).find_map(|callee| self.constructed_by(callee))
        })
    }

    /// The `this` of a constructor.
    fn constructed_by(&mut self, function: Function) -> Option<Value> {
        if let Some(&this) = self.constructors.get(&function) {
            return this;
        }
        let can_construct = self.outlines.get(function).is_some_and(|it| !it.body.is_destructor);
        let this = function.parameters().next().filter(|_| can_construct);
        let this = this.filter(|&this| self.vptr_stored_at(this).is_some());
        *self.constructors.entry(function).or_insert(this)
    }

    fn vptr_stored_at(&self, pointer: Value) -> Option<Value> {
        let stores = pointer.users().take(MAX_USERS).filter(|user| user.kind() == Kind::Store);
        stores.map(|store| store.operand(0)).find(|&value| self.as_address_point(value).is_some())
    }

    /// Points `node` at new memory. All objects of one class count as one: their methods would mix
    /// them up anyway, and a set then has room for many classes.
    pub fn allocate(&mut self, node: Node, class: Option<Value>, size: Option<u64>, stride: u64) {
        let object = match class {
            Some(class) => self.shared_object(class, Origin::Memory, None),
            None => self.new_object(Origin::Memory, size, stride),
        };
        let start = self.solver.place(object, 0).expect("every object has a start");
        self.solver.insert(node, start);
    }
}

/// What a constant stands for once its casts are gone. An entry of a relative lookup table is
/// `trunc (target - table)`, and stands for its target.
fn decoded(mut constant: Value) -> Value {
    let is_wrapper = |value: Value| {
        value.is_constant()
            && (value.kind() == Kind::Cast
                || value.kind() == Kind::Other && value.ty().int_width().is_some())
    };
    while let Some(inner) = constant.operands().next().filter(|_| is_wrapper(constant)) {
        constant = inner;
    }
    constant
}
