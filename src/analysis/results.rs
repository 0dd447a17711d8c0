//! Evaluates methods that return a constant and have no effects.

use std::iter::successors;

use crate::ir::{Call, Function, Global, Inst, Intrinsic, Kind, Module, Type, Value};

/// The widest result that is worth evaluating, in bits.
const MAX_WIDTH: u32 = 64;
/// The instructions of a method, and of its callees once for each call.
const MAX_STEPS: usize = 1000;

/// A zero of a call's result type, then its arguments after `this`. All are integer constants.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Inputs(Vec<Value>);

impl Inputs {
    pub fn of(call: Call) -> Option<Inputs> {
        let is_evaluable = call.ty().int_width().is_some_and(|width| width <= MAX_WIDTH)
            && call.arguments().next().is_some()
            && call.arguments().skip(1).all(|argument| argument.kind() == Kind::Integer);
        let values = || [call.ty().zero()].into_iter().chain(call.arguments().skip(1)).collect();
        is_evaluable.then(|| Inputs(values()))
    }

    /// What `method` returns for them, sign-extended.
    pub fn result_of(&self, method: Function) -> Option<i64> {
        let (result_zero, arguments) = self.0.split_first()?;
        let this = method.parameters().next()?;
        if this.undroppable_uses().next().is_some() || !can_be_run(method) {
            return None;
        }
        let arguments: Vec<Value> = [this.ty().zero()].iter().chain(arguments).copied().collect();
        method.evaluate(&arguments).filter(|result| result.ty() == result_zero.ty())?.as_int()
    }

    /// That of the result, in bits.
    pub fn width(&self) -> u32 {
        self.0[0].ty().int_width().expect("an integer")
    }
}

/// Whether the method and all that it calls have bodies that are final, pure and soon done. Their
/// attributes are not enough: a `const` function may read a variable that is set at start-up.
fn can_be_run(method: Function) -> bool {
    let (mut pending, mut steps) = (vec![method], 0..MAX_STEPS);
    while let Some(function) = pending.pop() {
        if !function.has_trusted_body() {
            return false;
        }
        for inst in function.instructions() {
            let callee = inst.as_call().map(Call::called_function);
            match callee {
                _ if steps.next().is_none() => return false,
                Some(Some(callee)) if !callee.is_declaration() => pending.push(callee),
                Some(None) => return false,
                _ if !is_pure(inst) => return false,
                _ => {}
            }
        }
    }
    true
}

/// Whether it touches only constants and its function's stack.
fn is_pure(inst: Inst) -> bool {
    let object = |address: Value| {
        let bases = successors(Some(address), |it| (it.kind() == Kind::Gep).then(|| it.operand(0)));
        bases.take(MAX_STEPS).last().filter(|_| inst.is_simple_access())
    };
    let is_local = |object: Value| object.kind() == Kind::Alloca;
    let is_constant = |object: Value| object.as_global().is_some_and(Global::is_immutable);
    match (inst.kind(), inst.as_call().and_then(Call::intrinsic)) {
        (Kind::Load, _) => {
            object(inst.operand(0)).is_some_and(|it| is_local(it) || is_constant(it))
        }
        (Kind::Store, _) => object(inst.operand(1)).is_some_and(is_local),
        // LLVM counts these as writes.
        (_, Some(Intrinsic::Assume | Intrinsic::Lifetime)) => true,
        _ => !inst.may_read() && !inst.may_write(),
    }
}

#[derive(Debug)]
pub struct Results {
    /// In bits.
    pub width: u32,
    /// Sign-extended, in the order of the members.
    pub values: Vec<i64>,
}

impl Results {
    pub fn stored_type(&self, module: Module) -> Type {
        module.int_type(8 * self.size() as u32)
    }

    /// The bytes that one takes in memory.
    pub fn size(&self) -> i64 {
        self.width.div_ceil(8).next_power_of_two().into()
    }
}
