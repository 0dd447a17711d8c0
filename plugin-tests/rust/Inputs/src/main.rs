//! Calls and drops through `dyn Trait`, with the ways in which a vtable can mislead.

use std::fmt::{Debug, Write};
use std::hint::black_box;
use std::panic::{catch_unwind, AssertUnwindSafe};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

const ROUNDS: u64 = 100;

static DROPPED: AtomicU64 = AtomicU64::new(0);

trait Stage {
    fn apply(&self, value: u64) -> u64;
}

struct Add(u64);
struct Scale(u64);

impl Stage for Add {
    fn apply(&self, value: u64) -> u64 {
        value + self.0
    }
}

impl Stage for Scale {
    fn apply(&self, value: u64) -> u64 {
        value * self.0
    }
}

impl Drop for Scale {
    fn drop(&mut self) {
        DROPPED.fetch_add(self.0, Relaxed);
    }
}

#[inline(never)]
fn build() -> Vec<Box<dyn Stage>> {
    let stage = |index| -> Box<dyn Stage> {
        match index % 2 {
            0 => Box::new(Add(index)),
            _ => Box::new(Scale(3)),
        }
    };
    (0..black_box(ROUNDS)).map(stage).collect()
}

#[inline(never)]
fn run(stages: &[Box<dyn Stage>]) -> u64 {
    stages.iter().map(|stage| stage.apply(1)).sum()
}

trait Check {
    fn check(&self) -> u64;
}

trait Audit: Debug + Check {}

/// Its instances have the same size and drop glue, and differ in one slot.
#[derive(Debug)]
struct Constant<const N: u64>;

impl<const N: u64> Check for Constant<N> {
    fn check(&self) -> u64 {
        assert_ne!(N, 0);
        N
    }
}

impl<const N: u64> Audit for Constant<N> {}

/// An upcast changes the vtable, and a panic unwinds through the guard.
#[inline(never)]
fn upcasts_and_panics() {
    let audits: [&dyn Audit; 3] = [&Constant::<0>, &Constant::<1>, &Constant::<2>];
    std::panic::set_hook(Box::new(|_| ()));
    for round in 0..black_box(ROUNDS) {
        let check: &dyn Check = audits[round as usize % 3];
        let result = catch_unwind(AssertUnwindSafe(|| check.check())).ok();
        assert_eq!(result, Some(round % 3).filter(|&n| n != 0));
    }
}

/// The standard library is not part of the link's bitcode, and has vtables of its own.
#[inline(never)]
fn objects_of_the_library() {
    let errors: [Box<dyn std::error::Error>; 2] = [Box::new(std::fmt::Error), "theirs".into()];
    for round in 0..black_box(ROUNDS) as usize {
        let mut text = String::new();
        write!(text, "{}", errors[round % 2]).unwrap();
        assert_eq!(text == "theirs", round % 2 == 1);
    }
}

fn main() {
    let stages = build();
    println!("sum={}", run(&stages));
    drop(stages);
    println!("dropped={}", DROPPED.load(Relaxed));
    upcasts_and_panics();
    objects_of_the_library();
}
