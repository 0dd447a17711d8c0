//! Tells from its shape what a call is for, which says how likely it is to be hot.

use rustc_hash::FxHashMap;

use super::guess::Guesser;
use super::knowledge::Guess;
use super::names;
use super::site::Site;
use crate::ir::{Attribute, Call, Function, Kind, Value};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    /// It returns something, or passes data on.
    Work,
    /// It passes only its object and constants, as `next()` or `flush()` does.
    Signal,
    /// A signal that cannot throw and may free memory, as the release of a smart pointer does.
    Teardown,
    /// It runs only when a size in its own object fails a test: `if (n > capacity) grow(n)`.
    Refill,
}

/// Remembers which targets free memory.
#[derive(Default)]
pub struct Roles(FxHashMap<Function, bool>);

impl Roles {
    pub fn of(&mut self, site: &Site, guesses: &[Guess], guesser: &Guesser) -> Role {
        let (call, object) = (site.call, site.call.this());
        let returns_in_memory = call.this_position() > 0;
        let is_data = |argument: Value| !argument.is_constant() && Some(argument) != object;
        if returns_in_memory || call.uses().next().is_some() {
            Role::Work
        } else if follows_size_test(site).is_some() {
            Role::Refill
        } else if call.arguments().any(is_data) {
            Role::Work
        } else if call.has_attribute(Attribute::NoUnwind)
            && functions(guesses).any(|target| self.frees(target, guesser))
        {
            Role::Teardown
        } else {
            Role::Signal
        }
    }

    fn frees(&mut self, target: Function, guesser: &Guesser) -> bool {
        let is_end = |it| names::looks_like_destructor(it) || names::is_deallocation(it);
        // An owner's release may reach its object's destructor only through the vtable.
        let dispatches_to_end = |site: &Site| functions(&guesser.guess(site)).any(is_end);
        *self.0.entry(target).or_insert_with(|| {
            is_end(target)
                || target.calls().filter_map(Call::called_function).any(is_end)
                || Site::all_in(target).iter().any(dispatches_to_end)
        })
    }
}

fn functions(guesses: &[Guess]) -> impl Iterator<Item = Function> {
    guesses.iter().filter_map(|guess| guess.target.outcome.function())
}

fn follows_size_test(site: &Site) -> Option<()> {
    let (module, block) = (site.function().module(), site.call.block());
    let object = module.split(site.receiver()?).0;
    let test = block.unique_predecessor()?.terminator().operands().next()?;
    let is_size = |side: Value| {
        !side.is_constant()
            && side.ty().int_width().map(i64::from) == Some(8 * module.pointer_size())
    };
    let is_own =
        |side: Value| side.loaded_from().is_some_and(|field| module.split(field).0 == object);
    (test.kind() == Kind::Compare && test.operands().all(is_size) && test.operands().any(is_own))
        .then_some(())
}
