//! A summary of a function's body, for the cost model.

use super::names;
use crate::ir::{Block, Call, Function, Intrinsic, Kind};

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
        let mut body = Body::of_part(function.blocks());
        body.returns |= function.is_declaration();
        body.is_destructor = names::looks_like_destructor(function);
        body
    }

    /// What these blocks alone say.
    pub fn of_part(blocks: impl Iterator<Item = Block>) -> Body {
        let mut body = Body::default();
        for inst in blocks.flat_map(Block::instructions) {
            let kind = inst.kind();
            match (kind == Kind::Call).then(|| inst.as_call()).flatten() {
                Some(call) => {
                    body.size += size_of_call(call);
                    body.calls += u32::from(call.intrinsic().is_none());
                }
                None => body.size += u32::from(!is_free(kind)),
            }
            body.returns |= kind == Kind::Return;
        }
        body
    }
}

pub fn size_of_call(call: Call) -> u32 {
    use Intrinsic::{Assume, Identity, Lifetime, Other, PublicTypeTest, TypeTest};
    match call.intrinsic() {
        Some(Assume | Lifetime | TypeTest | PublicTypeTest | Identity) => 0,
        Some(Other) => 1,
        _ => 1 + call.arguments().len() as u32,
    }
}

/// Whether it usually folds into another instruction.
fn is_free(kind: Kind) -> bool {
    use Kind::{Alloca, Cast, Combine, Extract, Gep, Phi, Return, Unreachable};
    matches!(kind, Alloca | Gep | Phi | Cast | Extract | Combine | Return | Unreachable)
}
