//! Tells the link's record files from the compiles'.
//!
//! Names usually say. But users can choose their own, and a distributed ThinLTO back end names its
//! file as a compile does. Then the content decides: only a compile defers calls.

use super::find::{RecordFile, Writer};
use crate::build::Origin;
use crate::fate::{Fate, Status};

#[derive(Clone, Copy, Default)]
struct Content {
    has_calls: bool,
    defers: bool,
    /// It has a call that was deferred in the same function.
    follows_up: bool,
}

pub fn origins(files: Vec<RecordFile>, fates: &[Fate]) -> Vec<Origin> {
    let deferred = fates.iter().filter(|fate| fate.status == Status::Deferred);
    let mut deferred: Vec<_> = deferred.map(|fate| (fate.site, fate.function)).collect();
    deferred.sort_unstable();

    let mut contents = vec![Content::default(); files.len()];
    for fate in fates {
        let content = &mut contents[fate.origin as usize];
        content.has_calls = true;
        content.defers |= fate.status == Status::Deferred;
        content.follows_up |= deferred.binary_search(&(fate.site, fate.function)).is_ok();
    }
    let origin = |(file, content): (RecordFile, Content)| Origin {
        from_link: match file.writer {
            Writer::Linker => true,
            Writer::Compiler => content.follows_up && !content.defers,
            Writer::Unknown => content.has_calls && !content.defers,
        },
        path: file.path,
    };
    files.into_iter().zip(contents).map(origin).collect()
}
