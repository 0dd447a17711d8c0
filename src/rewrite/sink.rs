//! Sinks a call, and leaves what it proved behind as an assume.

use crate::analysis::sinking::{Fact, Sinkable};
use crate::analysis::site::Tags;
use crate::ir::{Analyses, Use};

pub fn apply(sinkable: &Sinkable, analyses: Analyses) {
    let call = sinkable.moving[0];
    let module = call.function().module();
    if !sinkable.facts.is_empty() {
        let amount = |bytes: u64| Some(module.int_type(64).int(bytes as i64));
        let bundles = sinkable.facts.iter().map(|&fact| match fact {
            Fact::NonNull(pointer) => ("nonnull", pointer, None),
            Fact::Dereferenceable(pointer, bytes) => ("dereferenceable", pointer, amount(bytes)),
            Fact::Aligned(pointer, alignment) => ("align", pointer, amount(alignment)),
        });
        analyses.assume(call, bundles).set_metadata(Tags::of(module).assume, Some(module.node([])));
    }
    for inst in sinkable.moving.iter().rev() {
        inst.sink_into(sinkable.destination);
        let is_stranded = |operand: &Use| {
            operand.is_droppable()
                && operand
                    .user()
                    .as_inst()
                    .is_some_and(|assume| !analyses.dominates(inst.value(), assume))
        };
        let stranded: Vec<_> = inst.uses().filter(is_stranded).collect();
        stranded.into_iter().for_each(|operand| operand.drop_from_assume());
    }
}
