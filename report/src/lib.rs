//! Says what libdevirt did with every indirect call of a build.
//!
//! Data flows one way. [`records`] reads LLVM's optimization records into [`fate`]s, [`merge`]
//! groups them by call site into a [`build`], [`counts`] adds what a run measured, [`query`]
//! narrows it, [`summary`] and [`diff`] draw conclusions, and [`output`] writes them.

pub mod build;
pub mod counts;
pub mod diff;
pub mod fate;
pub mod merge;
pub mod output;
pub mod query;
pub mod records;
pub mod summary;
