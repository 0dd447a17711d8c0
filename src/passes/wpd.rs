//! `devirt-wpd`: removes the calls on closed hierarchies that need no dispatch.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Context, Stage};
use crate::analysis::closed::{Hierarchies, Horizon, Question};
use crate::analysis::linkage::Linkage;
use crate::analysis::site::Site;
use crate::analysis::type_tests::{self, TypeTests};
use crate::plan::Plan;
use crate::plan::closed::{self, ClosedPlan};
use crate::plan::layout::Layout;
use crate::rewrite::Check;
use crate::rewrite::type_tests::{drop_assume, keep_types};

pub fn run(cx: &Context) -> bool {
    if !type_tests::present_in(cx.module) {
        return false;
    }
    let has_changed = remove_calls(cx);
    if cx.stage == Stage::Link {
        keep_types(cx.module);
    }
    has_changed
}

fn remove_calls(cx: &Context) -> bool {
    let horizon = match cx.stage {
        Stage::Named | Stage::Link if cx.settings.whole_program_visibility => Horizon::WholeProgram,
        Stage::Named | Stage::Link => Horizon::LinkageUnit,
        _ => Horizon::TranslationUnit,
    };
    let mut hierarchies = Hierarchies::new(cx.module, horizon);
    if horizon == Horizon::TranslationUnit && !hierarchies.may_have_closed_class() {
        return false;
    }
    let (mut layout, mut answers) = (Layout::new(), FxHashMap::default());
    // Under opt, the pass stands in for LLVM's, which runs in a link.
    let mut linkage = (cx.stage == Stage::Compile).then(|| Linkage::new(cx.analyses));
    let (mut plans, mut harmful_assumes) = (Vec::new(), Vec::new());
    for function in cx.module.functions().filter(|function| function.is_optimizable()) {
        let tests = TypeTests::of(function, cx.analyses);
        let planned_before = plans.len();
        for site in Site::all_in(function) {
            let Some(bound) =
                tests.bound(site.call).filter(|_| cx.analyses.is_reachable(site.call.block()))
            else {
                continue;
            };
            let site = Site { static_type: site.static_type.or(bound.static_type()), ..site };
            let choose = |question: &Question| {
                closed::choose(hierarchies.prove(question)?, &mut layout).map(Rc::new)
            };
            let plan =
                answers.entry(Question::new(&site, bound)).or_insert_with_key(choose).clone();
            let is_linkable = |plan: &Rc<ClosedPlan>| {
                let named = linkage.as_mut().zip(plan.named_symbol());
                named.is_none_or(|(linkage, symbol)| linkage.allows(site.call, symbol))
            };
            plans.extend(plan.filter(is_linkable).map(|plan| (site, Plan::Closed(plan))));
        }
        // LLVM would lower a merged test of a type without vtables to `assume(false)`, and in
        // check mode it would devirtualize the fallback.
        let is_checked = cx.settings.policy.check != Check::Off && plans.len() > planned_before;
        let is_harmful = |&&assume: &&_| is_checked || type_tests::is_merged(assume);
        harmful_assumes.extend(tests.assumes().iter().filter(is_harmful));
    }

    let mut gate = cx.gate();
    for (site, plan) in plans.iter().rev() {
        gate.apply(site, plan);
    }
    harmful_assumes.iter().for_each(|&assume| drop_assume(assume));
    gate.finish() || !harmful_assumes.is_empty()
}
