//! Decides the guards of a whole module.
//!
//! Each site offers steps that each add guards. The budget takes the best steps of all sites, so
//! a site may get only its first guards.

use itertools::Itertools;

use super::budget::{self, Request};
use super::guard::{self, Callee, Candidate, Limits, Setting, Step};
use crate::analysis::knowledge::{Guess, Outcome, Reason, Target};

/// All that is known of one site.
pub struct Prospect {
    /// Its number, which its inlined copies share.
    pub site: u32,
    pub setting: Setting,
    /// Likeliest first.
    pub guesses: Vec<(Callee, Guess)>,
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
    prospect: Prospect,
    steps: Vec<Step>,
}

impl Offer {
    fn new(prospect: Prospect, limits: Limits) -> Result<Offer, Reason> {
        let candidate =
            |(callee, guess): &(Callee, Guess)| Candidate { share: guess.share, callee: *callee };
        let steps = guard::steps(
            &prospect.guesses.iter().map(candidate).collect_vec(),
            prospect.setting,
            limits,
        )?;
        Ok(Offer { prospect, steps })
    }

    /// Copies of a call that expect different targets are different calls in all but their source.
    fn identity(&self) -> (u32, Outcome) {
        (self.prospect.site, self.prospect.guesses[0].1.target.outcome)
    }

    fn requests(&self, twins: usize) -> Vec<Request> {
        // Of a call that was inlined all over, such as a smart pointer's release, few copies are hot.
        let heat = self.prospect.setting.heat / (twins as f64).powi(2);
        self.steps.iter().map(|step| Request::new(heat, step.gain, step.growth)).collect()
    }

    fn chain(&self, granted: usize) -> Result<Chain, Reason> {
        let steps = &self.steps[..granted];
        let choices =
            steps.iter().flat_map(|step| &step.choices).sorted_by_key(|choice| choice.position);
        let arms = choices.map(|choice| {
            let Guess { target, share } = self.prospect.guesses[choice.position].1.clone();
            Arm { target, share, inlined_size: choice.inlined_size }
        });

        if granted == 0 { Err(Reason::Budget) } else { Ok(arms.collect()) }
    }
}
