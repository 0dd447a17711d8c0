//! Names the field that a load or store touches, from its type-based alias tag.
//!
//! A tag is `!{outer type, accessed type, offset}`, and a struct type is
//! `!{name, member type, offset, member type, offset, ...}` (LangRef, "tbaa Metadata").

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::solver::{Field, Solver};
use crate::ir::{Inst, Metadata, MetadataKind};

const MAX_NESTING: usize = 32;

#[derive(Default)]
pub struct Fields {
    by_tag: FxHashMap<Metadata, Option<Field>>,
    by_position: FxHashMap<(Metadata, i64), Field>,
}

impl Fields {
    pub fn accessed_by(&mut self, access: Inst, solver: &mut Solver) -> Option<Field> {
        let tag = access.metadata(MetadataKind::ALIAS_TAG)?;
        *self.by_tag.entry(tag).or_insert_with(|| {
            let new_field = || Field { all: solver.node(), stray: solver.node() };
            Some(*self.by_position.entry(innermost(tag)?).or_insert_with(new_field))
        })
    }
}

/// The struct that directly holds the accessed member, and the member's offset in it. This makes
/// `outer->inner.x` and `inner->x` one field. An access through a plain pointer has none.
fn innermost(tag: Metadata) -> Option<(Metadata, i64)> {
    let (mut holder, accessed, offset) = (tag.operand(0)?, tag.operand(1)?, tag.operand(2)?);
    let mut offset = offset.as_int().filter(|_| holder != accessed)?;
    for _ in 0..MAX_NESTING {
        let members = holder
            .operands()
            .skip(1)
            .tuples()
            .filter_map(|(ty, start)| Some((ty?, start?.as_int()?)));
        let (member, start) = members.take_while(|&(_, start)| start <= offset).last()?;
        if member == accessed {
            return Some((holder, offset));
        }
        (holder, offset) = (member, offset.checked_sub(start)?);
    }
    None
}
