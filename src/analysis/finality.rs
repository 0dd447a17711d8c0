//! Advice on `final`.

use itertools::Itertools;

use super::knowledge::Outcome;
use super::names;
use super::site::Site;
use super::tables::{Family, Tables};

/// What the user could declare `final` to make a call direct, going by the classes in sight.
#[derive(Default)]
pub struct Finality {
    pub class: Option<String>,
    pub method: Option<String>,
}

impl Finality {
    pub(super) fn of(site: &Site, tables: &Tables) -> Finality {
        let Some((family, class)) =
            Family::of(site).zip(site.static_type.and_then(names::class_of_type))
        else {
            return Finality::default();
        };
        let members = tables.members(family);
        let Ok(Outcome::Call(only)) = members.iter().map(|&(_, outcome)| outcome).all_equal_value()
        else {
            return Finality::default();
        };
        let is_leaf = matches!(*members, [(point, _)] if names::class_of(point.global).as_ref() == Some(&class));
        let method = Some(names::demangle(&only.name()))
            .filter(|method| method.starts_with(&format!("{class}::")));
        Finality { class: is_leaf.then_some(class), method }
    }
}
