//! Chooses the small functions that are analysed apart for each call. Without that, every vector
//! of one element type would share the buffer of the function that grows it, and every callback
//! of one type would mix with the others in the function that assigns it.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::analysis::site::Dispatch;
use crate::ir::{Function, Value};

const MAX_ACCESSOR_LENGTH: usize = 24;
const MAX_TRANSFER_LENGTH: usize = 80;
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

    fn length(&mut self, function: Function) -> Option<u64> {
        *self.lengths.entry(function).or_insert_with(|| helper_length(function))
    }

    pub fn includes(&mut self, function: Function) -> bool {
        self.length(function).is_some()
    }

    /// Whether a call that is made `depth` copies deep gets its own copy of `callee`.
    pub fn grant_copy(&mut self, callee: Function, depth: u8) -> bool {
        let rest = self.length(callee).and_then(|length| self.budget.checked_sub(length));
        rest.filter(|_| depth < MAX_COPY_DEPTH).inspect(|&rest| self.budget = rest).is_some()
    }
}

fn helper_length(function: Function) -> Option<u64> {
    let is_transfer = may_be_transfer(function);
    let mut limit = if is_transfer { MAX_TRANSFER_LENGTH } else { MAX_ACCESSOR_LENGTH };
    let mut length = 0;
    for inst in function.instructions().take(MAX_ALLOCATOR_LENGTH + 1) {
        length += 1;
        match inst.as_call() {
            // Copies of a site cost time, and help only where they move a callback.
            Some(call) if !is_transfer && Dispatch::of(function.module(), call).is_some() => {
                return None;
            }
            Some(call) if call.is_allocation() => limit = MAX_ALLOCATOR_LENGTH,
            _ => {}
        }
    }
    (length <= limit).then_some(length as u64)
}

/// Whether it may be a swap, an assignment or a copy constructor.
fn may_be_transfer(function: Function) -> bool {
    let is_pointer = |parameter: Value| parameter.ty().is_pointer();
    let pair = function.parameters().collect_tuple();
    pair.is_some_and(|(to, from)| is_pointer(to) && is_pointer(from))
        && function.signature().result().int_width().is_none()
}
