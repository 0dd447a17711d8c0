//! Evaluates methods that return a constant and have no effects.

use crate::ir::{Analyses, Call, Function, Kind, Module, Type, Value};

/// The widest result that is worth evaluating, in bits.
const MAX_WIDTH: u32 = 64;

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
    pub fn result_of(&self, method: Function, analyses: Analyses) -> Option<i64> {
        let (result_zero, arguments) = self.0.split_first()?;
        let this = method.parameters().next()?;
        if !method.has_trusted_body() || this.undroppable_uses().next().is_some() {
            return None;
        }
        let arguments: Vec<Value> = [this.ty().zero()].iter().chain(arguments).copied().collect();
        let result = analyses.evaluate(method, &arguments);
        result.filter(|result| result.ty() == result_zero.ty())?.as_int()
    }

    /// That of the result, in bits.
    pub fn width(&self) -> u32 {
        self.0[0].ty().int_width().expect("an integer")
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
