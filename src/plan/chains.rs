//! Decides the guards of a whole module.
//!
//! Each site offers steps that each add guards. The budget takes the best steps of all sites, so
//! a site may get only its first guards.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::budget::{self, Request};
use super::guard::{self, Callee, Candidate, Limits, Setting, Step};
use crate::analysis::guess::Guesses;
use crate::analysis::knowledge::{Guess, Outcome, Reason, Target};

/// A call that was inlined all over is hot in few of its copies, so its heat is divided by this
/// power of their number. That holds most for calls made for their effect, such as a smart
/// pointer's release. A getter's copies tend to sit where the work is done.
const COMMAND_DILUTION: f64 = 2.0;
const QUERY_DILUTION: f64 = 0.5;

/// All that is known of one site.
pub struct Prospect {
    /// Its number, which its inlined copies share.
    pub site: u32,
    pub heat: f64,
    pub is_result_used: bool,
    pub setting: Setting,
    pub guesses: Guesses,
    /// One for each guess.
    pub callees: Vec<Callee>,
}

pub struct Arm {
    pub target: Target,
    pub share: f64,
    pub inlined_size: Option<u32>,
}

/// Guards in the order that they are tested. The original call follows the last.
pub type Chain = Vec<Arm>;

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
    site: u32,
    heat: f64,
    dilution: f64,
    guesses: Guesses,
    steps: Vec<Step>,
}

impl Offer {
    fn new(prospect: Prospect, limits: Limits) -> Result<Offer, Reason> {
        let Prospect { site, heat, is_result_used, setting, guesses, callees } = prospect;
        let candidate =
            |(guess, callee): (&Guess, Callee)| Candidate { share: guess.share, callee };
        let candidates = guesses.iter().zip(callees).map(candidate).collect_vec();
        let dilution = if is_result_used { QUERY_DILUTION } else { COMMAND_DILUTION };
        Ok(Offer {
            dilution,
            site,
            heat,
            guesses,
            steps: guard::steps(&candidates, setting, limits)?,
        })
    }

    /// Copies of a call that expect different targets are different calls in all but their source.
    fn identity(&self) -> (u32, Outcome) {
        (self.site, self.guesses[0].target.outcome)
    }

    fn requests(&self, twins: usize) -> Vec<Request> {
        let heat = self.heat / (twins as f64).powf(self.dilution);
        self.steps.iter().map(|step| Request::new(heat, step.gain, step.growth)).collect()
    }

    fn chain(&self, granted: usize) -> Result<Chain, Reason> {
        let choices = self.steps[..granted].iter().flat_map(|step| &step.choices);
        let latest: BTreeMap<_, _> =
            choices.map(|choice| (choice.position, choice.inlined_size)).collect();
        let arms = latest.into_iter().map(|(position, inlined_size)| {
            let Guess { target, share } = self.guesses[position].clone();
            Arm { target, share, inlined_size }
        });
        if granted == 0 { Err(Reason::Budget) } else { Ok(arms.collect()) }
    }
}
