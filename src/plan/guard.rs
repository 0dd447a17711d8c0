//! The cost model for guards.
//!
//! Costs are rough cycles for one run of the site. Each guard costs a compare for every call that
//! gets as far as it, and saves something for those that it catches. Nearly all of the saving
//! comes from inlining, so it fades as the callee grows.

use std::iter::once;

use itertools::Itertools;
use smallvec::{SmallVec, smallvec};

use crate::analysis::body::Body;
use crate::analysis::knowledge::Reason;

/// What is saved by inlining a tiny function. A leaf also frees the caller's registers and lets
/// its loads move. A destructor that calls anything mostly waits for `delete`.
const INLINED_LEAF: f64 = 12.0;
const INLINED_CALLER: f64 = 6.0;
const INLINED_DESTRUCTOR: f64 = 0.5;
/// The size at which inlining saves half of that.
const HALF_GAIN_SIZE: f64 = 60.0;
/// What is saved by only making the call direct, without and with retpolines.
const DIRECT_CALL: f64 = 2.0;
const RETPOLINE: f64 = 30.0;
const DYNAMIC_CAST: f64 = 60.0;
const COMPARE: f64 = 0.5;
/// The instructions of one guard: an address, a compare, a branch, and a jump past the other arms.
pub const COMPARE_SIZE: u32 = 4;
/// The compares that are as large and as slow as numbering the class and looking its result up.
const LOOKUP_COMPARES: u32 = 2;
/// A site that runs less often than this is not worth any code.
const MIN_HEAT: f64 = 2.0;

#[derive(Clone, Copy)]
pub struct Limits {
    /// In percent of the module's instructions.
    pub growth: u32,
    pub max_targets: usize,
    /// The largest callee to inline, in instructions.
    pub inline_size: u32,
}

/// What the model needs to know of a site.
#[derive(Clone, Copy)]
pub struct Setting {
    pub has_retpolines: bool,
    /// The instructions of the call itself.
    pub call_size: u32,
}

/// What the model needs to know of a guess.
#[derive(Clone, Copy, Debug)]
pub struct Candidate {
    pub share: f64,
    pub callee: Callee,
}

#[derive(Clone, Copy, Debug)]
pub enum Callee {
    Inlinable(Body),
    /// Its body is elsewhere, may be replaced, or must not be inlined.
    Opaque,
    /// The call may not name it, or it is the caller and small. LLVM never inlines a function that
    /// calls itself directly, and a wrapper class would lose more by that than its guard could gain.
    Excluded,
    /// A `dynamic_cast` that is decided by comparing the vptr with this many classes.
    Cast {
        classes: u32,
    },
    /// Any of the targets whose results are in a table.
    Lookup {
        is_cast: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Choice {
    /// A guard for the candidate at `position`. It replaces any earlier choice for that one.
    Guard {
        position: usize,
        /// The size of the callee, if it is to be inlined.
        inlined_size: Option<u32>,
    },
    Lookup,
}

/// Some more guards for a site.
#[derive(Debug, PartialEq)]
pub struct Step {
    pub choices: SmallVec<[Choice; 2]>,
    /// The cycles that they save one run.
    pub gain: f64,
    /// The instructions that they add.
    pub growth: u32,
}

impl Step {
    fn is_better_than(&self, other: &Step) -> bool {
        self.gain * f64::from(other.growth) > other.gain * f64::from(self.growth)
    }

    fn followed_by(mut self, next: Step) -> Step {
        self.choices.extend(next.choices);
        Step { gain: self.gain + next.gain, growth: self.growth + next.growth, ..self }
    }
}

/// One thing that can be done for a candidate: add its guard, or inline the call behind that.
#[derive(Clone, Copy)]
struct Measure {
    choice: Choice,
    share: f64,
    /// The cycles saved for each call that the guard catches.
    saving: f64,
    compares: u32,
    /// The instructions added besides the compares.
    size: u32,
}

impl Measure {
    fn growth(&self) -> u32 {
        self.compares * COMPARE_SIZE + self.size
    }

    fn worth(&self) -> f64 {
        self.share * self.saving / f64::from(self.growth().max(1))
    }
}

/// A candidate's guard, and its inlining if that gives less for its size than the guard alone.
fn measures(
    position: usize,
    Candidate { share, callee }: Candidate,
    setting: Setting,
    limits: Limits,
) -> Option<(Measure, Option<Measure>)> {
    let direct = Measure {
        choice: Choice::Guard { position, inlined_size: None },
        share,
        saving: if setting.has_retpolines { RETPOLINE } else { DIRECT_CALL },
        compares: 1,
        size: setting.call_size,
    };
    Some(match callee {
        Callee::Excluded => return None,
        Callee::Cast { classes } => {
            (Measure { saving: DYNAMIC_CAST, compares: classes, size: 1, ..direct }, None)
        }
        Callee::Lookup { is_cast } => {
            let saving = if is_cast { DYNAMIC_CAST } else { direct.saving + INLINED_LEAF };
            let choice = Choice::Lookup;
            (Measure { choice, share, saving, compares: LOOKUP_COMPARES, size: 0 }, None)
        }
        Callee::Inlinable(body) if body.size <= limits.inline_size => {
            let choice = Choice::Guard { position, inlined_size: Some(body.size) };
            let (saving, size) = (inlining_saves(body), body.size.saturating_sub(direct.size));
            let inlining = Measure { choice, share, saving, compares: 0, size };
            if inlining.worth() < direct.worth() {
                (direct, Some(inlining))
            } else {
                (
                    Measure { choice, saving: direct.saving + saving, size: body.size, ..direct },
                    None,
                )
            }
        }
        // Beside a large callee's own work, a direct call saves nothing worth a guard.
        Callee::Inlinable(_) if !setting.has_retpolines => return None,
        _ => (direct, None),
    })
}

fn inlining_saves(body: Body) -> f64 {
    let if_empty = match body {
        Body { calls: 0, .. } => INLINED_LEAF,
        Body { is_destructor: true, .. } => INLINED_DESTRUCTOR,
        _ => INLINED_CALLER,
    };
    if_empty / (1.0 + f64::from(body.size) / HALF_GAIN_SIZE)
}

pub fn is_cold(heat: f64) -> bool {
    heat < MIN_HEAT
}

/// The guards that pay, in steps that each give less for their size than the one before.
pub fn steps(
    candidates: &[Candidate],
    setting: Setting,
    limits: Limits,
) -> Result<Vec<Step>, Reason> {
    let by_worth = |a: &Measure, b: &Measure| b.worth().total_cmp(&a.worth());
    let ranked = (0..)
        .zip(candidates)
        .filter_map(|(position, &candidate)| measures(position, candidate, setting, limits))
        .sorted_by(|a, b| by_worth(&a.0, &b.0))
        .take(limits.max_targets)
        .flat_map(|(guard, inlining)| once(guard).chain(inlining))
        .sorted_by(by_worth);

    let (mut steps, mut reaching) = (Vec::<Step>::new(), 1.0);
    for measure in ranked {
        let Measure { choice, share, saving, compares, .. } = measure;
        let gain = share * saving - reaching * COMPARE * f64::from(compares);
        let mut step = Step { choices: smallvec![choice], gain, growth: measure.growth() };
        if compares > 0 {
            reaching = (reaching - share).max(0.0);
        }
        // Fewer calls reach a later guard, so it may be the one that makes earlier ones pay.
        while let Some(earlier) = steps.pop_if(|earlier| !earlier.is_better_than(&step)) {
            step = earlier.followed_by(step);
        }
        steps.push(step);
    }
    steps.retain(|step| step.gain > 0.0);
    if steps.is_empty() { Err(obstacle(candidates, limits)) } else { Ok(steps) }
}

/// Whether a lookup is smaller than guards with so many compares.
pub fn prefers_lookup(compares: u32, limits: Limits) -> bool {
    compares > LOOKUP_COMPARES && limits.max_targets > 1
}

/// Why no guard pays.
fn obstacle(candidates: &[Candidate], limits: Limits) -> Reason {
    let Some(likeliest) = candidates.first() else { return Reason::NoCandidates };
    match likeliest.callee {
        _ if candidates.len() > limits.max_targets => Reason::TooManyTargets,
        Callee::Inlinable(body) if body.size > limits.inline_size => Reason::LargeTargets,
        Callee::Opaque | Callee::Excluded => Reason::OpaqueTargets,
        _ => Reason::TooManyTargets,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LIMITS: Limits = Limits { growth: 10, max_targets: 4, inline_size: 50 };
    const PLAIN: Setting = Setting { has_retpolines: false, call_size: 2 };

    fn even(count: usize, size: u32) -> Vec<Candidate> {
        vec![
            Candidate {
                share: 1.0 / count as f64,
                callee: Callee::Inlinable(Body { size, ..Body::default() })
            };
            count
        ]
    }

    fn choices(candidates: &[Candidate], setting: Setting) -> Result<Vec<Choice>, Reason> {
        Ok(steps(candidates, setting, LIMITS)?.into_iter().flat_map(|step| step.choices).collect())
    }

    fn guard(position: usize, inlined_size: Option<u32>) -> Choice {
        Choice::Guard { position, inlined_size }
    }

    #[test]
    fn inlines_a_few_small_targets() {
        assert_eq!(choices(&even(3, 4), PLAIN), Ok((0..3).map(|it| guard(it, Some(4))).collect()));
    }

    #[test]
    fn a_small_target_goes_first_and_a_larger_one_takes_two_steps() {
        let candidates = [even(2, 40)[0], even(2, 1)[0]];
        let steps = steps(&candidates, PLAIN, LIMITS).unwrap();
        assert_eq!(
            steps.iter().map(|step| step.choices[0]).collect_vec(),
            [guard(1, Some(1)), guard(0, None), guard(0, Some(40))]
        );
    }

    #[test]
    fn says_why_it_declines() {
        assert_eq!(choices(&[], PLAIN), Err(Reason::NoCandidates));
        assert_eq!(choices(&even(40, 4), PLAIN), Err(Reason::TooManyTargets));
        assert_eq!(choices(&even(4, 500), PLAIN), Err(Reason::LargeTargets));
    }

    #[test]
    fn a_direct_call_pays_under_retpolines() {
        assert_eq!(
            choices(&even(4, 500), Setting { has_retpolines: true, ..PLAIN }),
            Ok((0..4).map(|it| guard(it, None)).collect())
        );
    }
}
