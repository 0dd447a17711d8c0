//! Runs `devirt-report` and `scripts/bisect` as users do.

mod bisect;
mod diff;
mod input;
mod merge;
mod page;
mod report;
mod support;
