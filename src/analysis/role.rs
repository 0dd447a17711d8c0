//! Tells from its shape what a call is for, which says how likely it is to be hot.

use super::site::Site;
use crate::ir::{Kind, Value};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    /// It returns something, or passes data on.
    Work,
    /// It passes only its object and constants, as the release of a smart pointer does.
    Release,
    /// It runs only when a size in its own object fails a test: `if (n > capacity) grow(n)`.
    Refill,
}

impl Role {
    pub fn of(site: &Site) -> Role {
        let (call, object) = (site.call, site.call.this());
        let returns_in_memory = call.this_position() > 0;
        if returns_in_memory || call.uses().next().is_some() {
            Role::Work
        } else if follows_size_test(site).is_some() {
            Role::Refill
        } else if call
            .arguments()
            .all(|argument| argument.is_constant() || Some(argument) == object)
        {
            Role::Release
        } else {
            Role::Work
        }
    }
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
