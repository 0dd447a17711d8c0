//! A summary of a function's body, for the cost model.

use super::names;
use crate::ir::{Function, Inst, Intrinsic, Kind};

#[derive(Clone, Copy, Debug, Default)]
pub struct Body {
    /// Roughly the machine instructions that it takes.
    pub size: u32,
    /// Calls that are not intrinsics.
    pub calls: u32,
    pub returns: bool,
    pub is_destructor: bool,
}

impl Body {
    pub fn of(function: Function) -> Body {
        let mut body = Body {
            returns: function.is_declaration(),
            is_destructor: names::is_destructor(function),
            ..Body::default()
        };
        for inst in function.instructions() {
            body.size += size_of(inst);
            body.calls += u32::from(inst.as_call().is_some_and(|call| call.intrinsic().is_none()));
            body.returns |= inst.kind() == Kind::Return;
        }
        body
    }
}

pub fn size_of(inst: Inst) -> u32 {
    match (inst.kind(), inst.as_call()) {
        (_, Some(call)) => match call.intrinsic() {
            Some(
                Intrinsic::Assume
                | Intrinsic::Lifetime
                | Intrinsic::TypeTest
                | Intrinsic::PublicTypeTest
                | Intrinsic::Identity,
            ) => 0,
            Some(Intrinsic::Other) => 1,
            _ => 1 + call.arguments().count() as u32,
        },
        (
            Kind::Alloca
            | Kind::Gep
            | Kind::Phi
            | Kind::Cast
            | Kind::Extract
            | Kind::Combine
            | Kind::Return
            | Kind::Unreachable,
            _,
        ) => 0,
        _ => 1,
    }
}
