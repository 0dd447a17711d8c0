//! The cost model for guards.
//!
//! Costs are rough cycles for one run of the site. Each guard costs a compare for every call that
//! gets as far as it, and saves something for those that it catches. Nearly all of the saving
//! comes from inlining, so it fades as the callee grows.

use itertools::Itertools;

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
/// The instructions of one compare and branch.
const COMPARE_SIZE: u32 = 3;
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
    pub heat: f64,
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
    /// It is preemptible, or it is the caller itself. LLVM never inlines a function that calls
    /// itself directly, and a wrapper class would lose more by that than its guard could gain.
    Excluded,
    /// A `dynamic_cast` that is decided by comparing the vptr with this many classes.
    Cast {
        classes: u32,
    },
}

/// One guard, for the candidate at `position`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Choice {
    pub position: usize,
    /// The size of the callee, if it is to be inlined.
    pub inlined_size: Option<u32>,
}

/// Some more guards for a site.
#[derive(Debug, PartialEq)]
pub struct Step {
    pub choices: Vec<Choice>,
    /// The cycles that they save one run.
    pub gain: f64,
    /// The instructions that they add.
    pub growth: u32,
}

struct Terms {
    saving: f64,
    compares: u32,
    size: u32,
    inlined_size: Option<u32>,
}

impl Terms {
    fn growth(&self) -> u32 {
        self.compares * COMPARE_SIZE + self.size
    }
}

fn terms(callee: Callee, setting: Setting, limits: Limits) -> Terms {
    let direct = if setting.has_retpolines { RETPOLINE } else { DIRECT_CALL };
    match callee {
        Callee::Cast { classes } => {
            Terms { saving: DYNAMIC_CAST, compares: classes, size: 1, inlined_size: None }
        }
        Callee::Inlinable(body) if body.size <= limits.inline_size => {
            let empty = match body {
                Body { calls: 0, .. } => INLINED_LEAF,
                Body { is_destructor: true, .. } => INLINED_DESTRUCTOR,
                _ => INLINED_CALLER,
            };
            let saving = direct + empty / (1.0 + f64::from(body.size) / HALF_GAIN_SIZE);
            Terms { saving, compares: 1, size: body.size, inlined_size: Some(body.size) }
        }
        // Beside a large callee's own work, a direct call saves nothing worth a guard.
        Callee::Inlinable(_) if !setting.has_retpolines => {
            Terms { saving: 0.0, compares: 1, size: setting.call_size, inlined_size: None }
        }
        _ => Terms { saving: direct, compares: 1, size: setting.call_size, inlined_size: None },
    }
}

/// The guards that pay, in steps that each give less for their size than the one before.
pub fn steps(
    candidates: &[Candidate],
    setting: Setting,
    limits: Limits,
) -> Result<Vec<Step>, Reason> {
    if candidates.is_empty() {
        return Err(Reason::NoCandidates);
    }
    if setting.heat < MIN_HEAT {
        return Err(Reason::Cold);
    }
    let priced = candidates
        .iter()
        .enumerate()
        .filter(|(_, c)| !matches!(c.callee, Callee::Excluded))
        .map(|(position, c)| (position, c.share, terms(c.callee, setting, limits)));
    let worth =
        |(_, share, terms): &(usize, f64, Terms)| share * terms.saving / f64::from(terms.growth());
    let ranked = priced.sorted_by(|a, b| worth(b).total_cmp(&worth(a))).take(limits.max_targets);

    let (mut steps, mut reaching) = (Vec::<Step>::new(), 1.0);
    for (position, share, terms) in ranked {
        let gain = share * terms.saving - reaching * COMPARE * f64::from(terms.compares);
        let mut step = Step {
            choices: vec![Choice { position, inlined_size: terms.inlined_size }],
            gain,
            growth: terms.growth(),
        };
        reaching = (reaching - share).max(0.0);
        // Fewer calls reach a later guard, so it may be the one that makes earlier ones pay.
        while let Some(mut earlier) = steps.pop_if(|earlier| {
            earlier.gain * f64::from(step.growth) <= step.gain * f64::from(earlier.growth)
        }) {
            earlier.choices.append(&mut step.choices);
            step = Step {
                choices: earlier.choices,
                gain: earlier.gain + step.gain,
                growth: earlier.growth + step.growth,
            };
        }
        steps.push(step);
    }
    steps.retain(|step| step.gain > 0.0);
    if steps.is_empty() { Err(obstacle(candidates, limits)) } else { Ok(steps) }
}

/// Why no guard pays.
fn obstacle(candidates: &[Candidate], limits: Limits) -> Reason {
    match candidates[0].callee {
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
    const HOT: Setting = Setting { heat: 100.0, has_retpolines: false, call_size: 2 };

    fn even(count: usize, size: u32) -> Vec<Candidate> {
        vec![
            Candidate {
                share: 1.0 / count as f64,
                callee: Callee::Inlinable(Body { size, ..Body::default() })
            };
            count
        ]
    }

    fn choices(candidates: &[Candidate], setting: Setting) -> Result<Vec<Option<u32>>, Reason> {
        let steps = steps(candidates, setting, LIMITS)?;
        Ok(steps.iter().flat_map(|step| &step.choices).map(|choice| choice.inlined_size).collect())
    }

    #[test]
    fn inlines_a_few_small_targets() {
        assert_eq!(choices(&even(3, 4), HOT), Ok(vec![Some(4); 3]));
    }

    #[test]
    fn a_small_target_is_a_step_of_its_own() {
        let candidates = [even(2, 40)[0], even(2, 1)[0]];
        let steps = steps(&candidates, HOT, LIMITS).unwrap();
        assert_eq!(steps.iter().map(|step| step.choices[0].position).collect_vec(), [1, 0]);
    }

    #[test]
    fn says_why_it_declines() {
        assert_eq!(choices(&[], HOT), Err(Reason::NoCandidates));
        assert_eq!(choices(&even(1, 4), Setting { heat: 1.0, ..HOT }), Err(Reason::Cold));
        assert_eq!(choices(&even(40, 4), HOT), Err(Reason::TooManyTargets));
        assert_eq!(choices(&even(4, 500), HOT), Err(Reason::LargeTargets));
    }

    #[test]
    fn a_direct_call_pays_under_retpolines() {
        assert_eq!(
            choices(&even(4, 500), Setting { has_retpolines: true, ..HOT }),
            Ok(vec![None; 4])
        );
    }
}
