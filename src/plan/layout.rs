//! Finds room for constants in front of vtables.
//!
//! ```text
//!             distance
//!      |<------------------->|
//!      [ new ][ older ][ top | rtti | slot 0 | slot 1 ]
//!                      ^ start      ^ address point
//! ```
//!
//! A call has one distance for all its classes, so a vtable with less in front of its address
//! point than the others gets padding.

use std::hash::Hash;

use itertools::Itertools;
use rustc_hash::FxHashMap;

/// The padding that one constant may cost, on average for each vtable.
const MAX_PADDING: i64 = 128;

/// How many bytes are taken in front of each vtable.
pub struct Layout<Vtable>(FxHashMap<Vtable, i64>);

impl<Vtable: Copy + Eq + Hash> Layout<Vtable> {
    pub fn new() -> Self {
        Layout(FxHashMap::default())
    }

    /// Reserves `size` bytes at one distance before each (vtable, address point).
    pub fn reserve(&mut self, points: &[(Vtable, i64)], size: i64) -> Option<i64> {
        let depths =
            || points.iter().map(|(vtable, offset)| offset + self.0.get(vtable).unwrap_or(&0));
        let distance = ((depths().max()? + size) as u64).next_multiple_of(size as u64) as i64;
        let padding: i64 = depths().map(|depth| distance - size - depth).sum();
        if padding > MAX_PADDING * points.len() as i64 || would_overlap(points, size) {
            return None;
        }
        for &(vtable, offset) in points {
            let taken = self.0.entry(vtable).or_default();
            *taken = (*taken).max(distance - offset);
        }
        Some(distance)
    }
}

/// A relative vtable's address points may be closer together than a constant is wide.
fn would_overlap<Vtable: Copy + Eq + Hash>(points: &[(Vtable, i64)], size: i64) -> bool {
    let by_vtable = points.iter().copied().into_group_map();
    by_vtable.into_values().any(|mut offsets| {
        offsets.sort_unstable();
        offsets.windows(2).any(|pair| pair[1] - pair[0] < size)
    })
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use proptest::prelude::*;

    use super::*;

    #[test]
    fn declines_a_lopsided_hierarchy() {
        assert_eq!(Layout::new().reserve(&[('a', 16), ('b', 16)], 4), Some(20));
        assert_eq!(Layout::new().reserve(&[('a', 16), ('b', 1000)], 4), None);
    }

    proptest! {
        #[test]
        fn constants_overlap_nothing(
            requests in prop::collection::vec((prop::collection::hash_set((0..5_u8, 0..12_i64), 1..6), 0..4_u32), 1..30)
        ) {
            let (mut layout, mut taken) = (Layout::new(), HashSet::new());
            for (points, log_size) in requests {
                let points: Vec<_> = points.into_iter().map(|(vtable, slot)| (vtable, 4 * slot)).collect();
                let size = 1 << log_size;
                let Some(distance) = layout.reserve(&points, size) else { continue };
                prop_assert_eq!(distance % size, 0);
                for (vtable, offset) in points {
                    for byte in offset - distance..offset - distance + size {
                        prop_assert!(byte < 0, "inside the vtable");
                        prop_assert!(taken.insert((vtable, byte)), "given out twice");
                    }
                }
            }
        }
    }
}
