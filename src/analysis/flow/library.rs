//! Models of the few functions in the C and C++ run-time libraries that move pointers out of sight.

use rustc_hash::FxHashMap;

use crate::ir::Function;

/// What a function of the run-time libraries does with pointers.
#[derive(Clone)]
pub enum Model {
    /// Returns something that is as good as its first argument.
    ReturnsFirst,
    /// Links a node into a container: each argument's first few words may point to the other.
    Links { node: usize, container: usize, words: std::ops::Range<i64> },
}

/// libstdc++ keeps the linking of `std::map`, `std::set` and `std::list` nodes out of line.
const BY_PREFIX: [(&str, Model); 6] = [
    ("realloc", Model::ReturnsFirst),
    ("__dynamic_cast", Model::ReturnsFirst),
    ("_ZSt18_Rb_tree_increment", Model::ReturnsFirst),
    ("_ZSt18_Rb_tree_decrement", Model::ReturnsFirst),
    ("_ZSt29_Rb_tree_insert_and_rebalance", Model::Links { node: 1, container: 3, words: 1..4 }),
    (
        "_ZNSt8__detail15_List_node_base7_M_hook",
        Model::Links { node: 0, container: 1, words: 0..2 },
    ),
];

#[derive(Default)]
pub struct Library(FxHashMap<Function, Option<Model>>);

impl Library {
    pub fn model(&mut self, declaration: Function) -> Option<Model> {
        let is_it = |(prefix, _): &(&str, Model)| declaration.name_starts_with(prefix);
        let look_up = || BY_PREFIX.into_iter().find(is_it).map(|(_, model)| model);
        self.0.entry(declaration).or_insert_with(look_up).clone()
    }
}
