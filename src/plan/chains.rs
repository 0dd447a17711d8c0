//! Decides the guards of a whole module.
//!
//! Each site offers steps that each add guards. The budget takes the best steps of all sites, so
//! a site may get only its first guards.

use std::collections::BTreeMap;
use std::rc::Rc;

use itertools::Itertools;

use super::budget::{self, Request};
use super::guard::{self, Candidate, Choice, Limits, Setting, Step};
use crate::analysis::guess::Guesses;
use crate::analysis::knowledge::{Guess, Outcome, Proven, Reason, Target};
use crate::analysis::lookup::Lookup;
use crate::analysis::role::Role;
use crate::ir::Function;

/// How often a buffer is found full.
const REFILLS: f64 = 0.01;
/// How much a teardown counts. Each object has only one, and its time goes to the allocator.
const TEARDOWNS: f64 = 0.001;

/// All that is known of one site.
pub struct Prospect {
    /// The number that its inlined copies share. LLVM drops that when it merges two calls.
    pub site: Option<u32>,
    pub heat: f64,
    pub role: Role,
    pub setting: Setting,
    pub guesses: Guesses,
    /// For the calls that the guesses leave.
    pub lookup: Option<Rc<Proven<Lookup>>>,
    /// One for each guess, and then one for the lookup.
    pub candidates: Vec<Candidate>,
}

pub struct Arm {
    pub target: Target,
    pub share: f64,
    pub inlined_size: Option<u32>,
}

/// Guards in the order that they are tested. The original call follows the last.
pub struct Chain {
    pub arms: Vec<Arm>,
    /// One more guard, for a whole row of classes.
    pub lookup: Option<Rc<Proven<Lookup>>>,
}

impl Chain {
    /// The functions that it no longer calls, with their shares. Those of a lookup are left out if
    /// they are too many for guards to take its place.
    pub fn inlined(&self, limits: Limits) -> Vec<(Function, f64)> {
        let arms = self.arms.iter().filter(|arm| arm.inlined_size.is_some());
        let guarded = arms.filter_map(|arm| Some((arm.target.outcome.function()?, arm.share)));
        let reaching = 1.0 - self.arms.iter().map(|arm| arm.share).sum::<f64>();
        let methods = self.lookup.iter().map(|lookup| lookup.methods());
        let answered = methods.filter(|methods| methods.len() <= limits.max_targets).flatten();
        guarded.chain(answered.map(|(method, part)| (method, part * reaching.max(0.0)))).collect()
    }
}

/// Answers for each site, in order.
pub fn choose(
    prospects: impl Iterator<Item = Result<Prospect, Reason>>,
    limits: Limits,
    module_size: u64,
) -> Vec<Result<Chain, Reason>> {
    let offers = prospects.map(|prospect| Offer::new(prospect?, limits)).collect_vec();
    let twins = offers.iter().flatten().map(Offer::identity).counts();
    let requests = |offer: &Offer| offer.requests(twins[&offer.identity()]);
    let requests =
        offers.iter().map(|offer| offer.as_ref().map_or(Vec::new(), requests)).collect_vec();
    let granted = budget::grant(&requests, budget::for_guards(module_size, limits.growth));
    offers.into_iter().zip(granted).map(|(offer, steps)| offer?.chain(steps)).collect()
}

struct Offer {
    site: Option<u32>,
    heat: f64,
    role: Role,
    guesses: Guesses,
    lookup: Option<Rc<Proven<Lookup>>>,
    steps: Vec<Step>,
}

impl Offer {
    fn new(prospect: Prospect, limits: Limits) -> Result<Offer, Reason> {
        let Prospect { site, heat, role, setting, guesses, lookup, candidates } = prospect;
        let steps = guard::steps(&candidates, setting, limits)?;
        Ok(Offer { site, role, heat, guesses, lookup, steps })
    }

    /// Copies of a call that expect different targets are different calls in all but their source.
    fn identity(&self) -> (Option<u32>, Option<Outcome>) {
        (self.site, self.guesses.first().map(|guess| guess.target.outcome))
    }

    fn requests(&self, twins: usize) -> Vec<Request> {
        // Of a call's many copies few are hot, and fewest of a release or a refill, which is
        // inlined wherever its class is used.
        let twins = twins as f64;
        let heat = match self.role {
            Role::Work => self.heat / twins.sqrt(),
            Role::Signal => self.heat / twins.powi(2),
            Role::Teardown => self.heat / twins.powi(2) * TEARDOWNS,
            Role::Refill => self.heat / twins.powi(2) * REFILLS,
        };
        self.steps.iter().map(|step| Request::new(heat, step.gain, step.growth)).collect()
    }

    fn chain(self, granted: usize) -> Result<Chain, Reason> {
        let (mut latest, mut has_lookup) = (BTreeMap::new(), false);
        for &choice in self.steps[..granted].iter().flat_map(|step| &step.choices) {
            match choice {
                Choice::Guard { position, inlined_size } => {
                    _ = latest.insert(position, inlined_size)
                }
                Choice::Lookup => has_lookup = true,
            }
        }
        let arms = latest.into_iter().map(|(position, inlined_size)| {
            let Guess { target, share } = self.guesses[position].clone();
            Arm { target, share, inlined_size }
        });
        // Among equals, a compare matters most to the target that takes least time.
        let size = |arm: &Arm| arm.inlined_size.unwrap_or(u32::MAX);
        let catch = |arm: &Arm| arm.share / f64::from(arm.target.compares());
        let arms = arms.sorted_by(|a, b| catch(b).total_cmp(&catch(a)).then(size(a).cmp(&size(b))));
        let lookup = self.lookup.filter(|_| has_lookup);
        if granted == 0 { Err(Reason::Budget) } else { Ok(Chain { arms: arms.collect(), lookup }) }
    }
}
