//! The cost model for guards.
//!
//! Costs are rough cycles for one run of the site. Each guard costs a compare for every call that
//! gets as far as it, and saves something for those that it catches. Nearly all of the saving
//! comes from inlining, so it fades as the callee grows.

use crate::analysis::body::Body;
use crate::analysis::knowledge::{Reason, Target};

/// What is saved by inlining an empty function.
const INLINED_CALL: f64 = 12.0;
/// The size at which inlining saves half of that.
const HALF_GAIN_SIZE: f64 = 60.0;
/// What is saved by only making the call direct, without and with retpolines.
const DIRECT_CALL: f64 = 2.0;
const RETPOLINE: f64 = 30.0;
const DYNAMIC_CAST: f64 = 60.0;
const COMPARE: f64 = 1.0;
/// The instructions of one compare and branch.
const COMPARE_SIZE: u32 = 3;
/// A site that runs less often than this is not worth any code.
const MIN_HEAT: f64 = 2.0;

#[derive(Clone, Copy)]
pub struct Limits {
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
    /// Its body is elsewhere, may be replaced, must not be inlined, or is the caller's own.
    Opaque,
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

#[derive(Debug, PartialEq)]
pub struct Estimate {
    pub choices: Vec<Choice>,
    /// The cycles saved by one run.
    pub gain: f64,
    /// The instructions added.
    pub growth: u32,
}

pub struct Arm {
    pub target: Target,
    pub share: f64,
    pub inlined_size: Option<u32>,
}

/// Guards in the order that they are tested. The original call follows the last.
pub struct Chain {
    pub arms: Vec<Arm>,
    pub growth: u32,
}

struct Terms {
    saving: f64,
    compares: u32,
    size: u32,
    inlined_size: Option<u32>,
}

fn terms(callee: Callee, setting: Setting, limits: Limits) -> Terms {
    let direct = if setting.has_retpolines { RETPOLINE } else { DIRECT_CALL };
    match callee {
        Callee::Cast { classes } => {
            Terms { saving: DYNAMIC_CAST, compares: classes, size: 1, inlined_size: None }
        }
        Callee::Inlinable(body) if body.size <= limits.inline_size => {
            let saving = direct + INLINED_CALL / (1.0 + f64::from(body.size) / HALF_GAIN_SIZE);
            Terms { saving, compares: 1, size: body.size, inlined_size: Some(body.size) }
        }
        _ => Terms { saving: direct, compares: 1, size: setting.call_size, inlined_size: None },
    }
}

/// Picks the chain with the best gain from candidates that come likeliest first.
pub fn choose(
    candidates: &[Candidate],
    setting: Setting,
    limits: Limits,
) -> Result<Estimate, Reason> {
    if candidates.is_empty() {
        return Err(Reason::NoCandidates);
    }
    if setting.heat < MIN_HEAT {
        return Err(Reason::Cold);
    }
    let mut ranked: Vec<_> = candidates
        .iter()
        .enumerate()
        .map(|(position, c)| (position, c.share, terms(c.callee, setting, limits)))
        .collect();
    let worth =
        |(_, share, terms): &(usize, f64, Terms)| share * terms.saving / f64::from(terms.compares);
    ranked.sort_by(|a, b| worth(b).total_cmp(&worth(a)));

    let mut chain = Estimate { choices: Vec::new(), gain: 0.0, growth: 0 };
    let (mut reaching, mut best) = (1.0, (0, 0.0, 0));
    for (position, share, terms) in ranked.into_iter().take(limits.max_targets) {
        chain.choices.push(Choice { position, inlined_size: terms.inlined_size });
        chain.gain += share * terms.saving - reaching * COMPARE * f64::from(terms.compares);
        chain.growth += terms.compares * COMPARE_SIZE + terms.size;
        reaching = (reaching - share).max(0.0);
        if chain.gain > best.1 {
            best = (chain.choices.len(), chain.gain, chain.growth);
        }
    }
    let (length, gain, growth) = best;
    chain.choices.truncate(length);
    if length == 0 {
        Err(obstacle(candidates, limits))
    } else {
        Ok(Estimate { gain, growth, ..chain })
    }
}

/// Why no guard pays.
fn obstacle(candidates: &[Candidate], limits: Limits) -> Reason {
    match candidates[0].callee {
        _ if candidates.len() > limits.max_targets => Reason::TooManyTargets,
        Callee::Inlinable(body) if body.size > limits.inline_size => Reason::LargeTargets,
        Callee::Opaque => Reason::OpaqueTargets,
        _ => Reason::TooManyTargets,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LIMITS: Limits = Limits { max_targets: 4, inline_size: 50 };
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

    #[test]
    fn inlines_a_few_small_targets() {
        let chain = choose(&even(3, 4), HOT, LIMITS).unwrap();
        assert_eq!(
            chain.choices.iter().map(|choice| choice.inlined_size).collect::<Vec<_>>(),
            [Some(4); 3]
        );
    }

    #[test]
    fn says_why_it_declines() {
        assert_eq!(choose(&[], HOT, LIMITS), Err(Reason::NoCandidates));
        assert_eq!(choose(&even(1, 4), Setting { heat: 1.0, ..HOT }, LIMITS), Err(Reason::Cold));
        assert_eq!(choose(&even(40, 4), HOT, LIMITS), Err(Reason::TooManyTargets));
        assert_eq!(choose(&even(4, 500), HOT, LIMITS), Err(Reason::LargeTargets));
    }

    #[test]
    fn a_direct_call_pays_under_retpolines() {
        let chain = choose(&even(4, 500), Setting { has_retpolines: true, ..HOT }, LIMITS).unwrap();
        assert_eq!(chain.choices.len(), 4);
    }
}
