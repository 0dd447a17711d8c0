//! Removes what our passes left for one another.

use crate::analysis::site::{Tags, tag_holders};
use crate::ir::{Call, Function, MetadataKind};

/// An assume counts as a write, so a function that keeps one is never found to be read-only.
pub fn remove_assumes(assumes: impl Iterator<Item = Call>, tag: MetadataKind) -> bool {
    let is_ours = |assume: &Call| assume.metadata(tag).is_some();
    let ours: Vec<_> = assumes.filter(is_ours).collect();
    ours.iter().for_each(|assume| assume.erase());
    !ours.is_empty()
}

/// A load that is no longer a callee may keep its tag, which nothing reads.
pub fn remove_tags(function: Function, tags: Tags) {
    function.erase_metadata(tags.unit);
    for call in function.calls() {
        for holder in tag_holders(call) {
            for tag in [tags.site, tags.settled, tags.inline] {
                holder.set_metadata(tag, None);
            }
        }
    }
}
