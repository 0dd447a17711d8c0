//! Models of the few functions in the C and C++ run-time libraries that move pointers out of sight.

/// What a function of the run-time libraries does with pointers.
pub enum Library {
    /// Returns something that is as good as this argument.
    Returns(u32),
    /// Passes its first argument to whichever handler catches it.
    Throws,
    Catches,
    /// Links a node into a container: each argument's first few words may point to the other.
    Links {
        node: u32,
        container: u32,
        words: std::ops::Range<i64>,
    },
}

/// libstdc++ keeps the linking of `std::map`, `std::set` and `std::list` nodes out of line.
pub fn library_model(name: &str) -> Option<Library> {
    const RETURN_FIRST: [&str; 4] =
        ["realloc", "__dynamic_cast", "_ZSt18_Rb_tree_increment", "_ZSt18_Rb_tree_decrement"];
    if RETURN_FIRST.iter().any(|prefix| name.starts_with(prefix)) {
        Some(Library::Returns(0))
    } else if name == "__cxa_throw" {
        Some(Library::Throws)
    } else if name == "__cxa_begin_catch" {
        Some(Library::Catches)
    } else if name.starts_with("_ZSt29_Rb_tree_insert_and_rebalance") {
        Some(Library::Links { node: 1, container: 3, words: 1..4 })
    } else if name.starts_with("_ZNSt8__detail15_List_node_base7_M_hook") {
        Some(Library::Links { node: 0, container: 1, words: 0..2 })
    } else {
        None
    }
}
