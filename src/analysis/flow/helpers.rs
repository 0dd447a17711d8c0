//! Chooses the small functions that are analysed apart for each call. Without that, every vector
//! of one element type would share the buffer of the function that grows it.

use rustc_hash::FxHashMap;

use crate::analysis::site::Dispatch;
use crate::ir::Function;

const MAX_ACCESSOR_LENGTH: usize = 24;
const MAX_ALLOCATOR_LENGTH: usize = 200;
const MAX_COPY_DEPTH: u8 = 3;

pub struct Helpers {
    /// `None` for a function that is no helper.
    lengths: FxHashMap<Function, Option<u64>>,
    /// The instructions that copies may still take.
    budget: u64,
}

impl Helpers {
    pub fn new(budget: u64) -> Helpers {
        Helpers { lengths: FxHashMap::default(), budget }
    }

    /// Whether a call that is made `depth` copies deep gets its own copy of `callee`.
    pub fn grant_copy(&mut self, callee: Function, depth: u8) -> bool {
        let length = *self.lengths.entry(callee).or_insert_with(|| helper_length(callee));
        let rest = length.and_then(|length| self.budget.checked_sub(length));
        rest.filter(|_| depth < MAX_COPY_DEPTH).inspect(|&rest| self.budget = rest).is_some()
    }
}

fn helper_length(function: Function) -> Option<u64> {
    let (mut length, mut limit) = (0, MAX_ACCESSOR_LENGTH);
    for inst in function.instructions().take(MAX_ALLOCATOR_LENGTH + 1) {
        length += 1;
        match inst.as_call() {
            // Questions about a site are answered from its function's shared nodes.
            Some(call) if Dispatch::of(function.module(), call).is_some() => return None,
            Some(call) if call.is_allocation() => limit = MAX_ALLOCATOR_LENGTH,
            _ => {}
        }
    }
    (length <= limit).then_some(length as u64)
}
