//! Writes the constants of virtual constant propagation in front of their vtables.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::analysis::closed::Member;
use crate::analysis::results::Results;
use crate::ir::{Address, Global};

#[derive(Default)]
pub struct Constants {
    /// The bytes in front of each vtable, nearest first, since they grow away from it.
    prefixes: IndexMap<Global, Vec<u8>, FxBuildHasher>,
    /// Many calls share one set of constants, which its first place identifies.
    written: FxHashSet<Address>,
}

impl Constants {
    pub fn add(&mut self, members: &[Member], distance: i64, results: &Results) {
        if !self.written.insert(members[0].point.plus(-distance)) {
            return;
        }
        let size = results.size() as usize;
        for (member, value) in members.iter().zip(&results.values) {
            let Address { global, offset } = member.point;
            let (prefix, end) =
                (self.prefixes.entry(global).or_default(), (distance - offset) as usize);
            prefix.resize(prefix.len().max(end), 0);
            let bytes = &mut prefix[end - size..end];
            bytes.copy_from_slice(&value.to_le_bytes()[..size]);
            if !global.module().is_big_endian() {
                bytes.reverse();
            }
        }
    }

    /// Comes after all rewrites, because it replaces the vtables that their plans name.
    pub fn write(self) {
        for (vtable, mut prefix) in self.prefixes {
            prefix.resize(prefix.len().next_multiple_of(vtable.alignment() as usize), 0);
            prefix.reverse();
            Global::join(&[(prefix, vtable)]);
        }
    }
}
