use crate::support::{Folder, assert_says, column, missed, passed};
use serde_json::{Value, json};

fn outcomes_of_only_call(build: &Folder) -> Value {
    let report = build.json(&[]);
    assert_eq!(report["totals"]["calls"], 1);
    column(&report["calls"][0]["copies"], "outcome")
}

#[test]
fn the_link_settles_a_deferred_call_under_any_file_name() {
    for name in
        ["p.opt.ld.yaml", "p-opt.ld.yaml", "p-opt.ld.yaml.thin.3.yaml", "r.thin.1.", "r.yaml"]
    {
        let build = Folder::of(&[missed(1, "Deferred")]);
        build.records(name, &[passed(1, "Guard").within("main")]);
        assert_eq!(outcomes_of_only_call(&build), json!(["Guard"]), "{name}");
    }
}

#[test]
fn a_distributed_back_end_settles_a_deferred_call() {
    let build = Folder::of(&[missed(1, "Deferred")]);
    build.records("a.native.opt.yaml", &[missed(1, "Cold")]);
    assert_eq!(outcomes_of_only_call(&build), json!(["Cold"]));
}

#[test]
fn the_link_replaces_a_miss_only_in_the_same_function() {
    let build = Folder::of(&[missed(1, "NoCandidates"), missed(1, "Cold").within("not_in_lto")]);
    build.records("p.opt.ld.yaml", &[passed(1, "Guard")]);
    assert_eq!(outcomes_of_only_call(&build), json!(["Cold", "Guard"]));
}

#[test]
fn an_inlined_copy_does_not_hide_that_the_link_is_missing() {
    let build = Folder::of(&[missed(1, "Deferred"), passed(1, "KnownObject").within("main")]);
    assert_eq!(outcomes_of_only_call(&build), json!(["Deferred", "KnownObject"]));
    assert_says(&build.report(&[]).err, &["left for the link", "-fsave-optimization-record"]);
}

#[test]
fn a_header_call_counts_once_for_all_units() {
    let build = Folder::new();
    for (unit, heat) in [("a", 5), ("b", 8), ("sub/c", 8)] {
        build.records(&format!("{unit}.opt.yaml"), &[missed(1, "Budget").with("Heat", heat)]);
    }
    assert_eq!(outcomes_of_only_call(&build), json!(["Budget"]));
    assert_eq!(build.json(&[])["calls"][0]["heat"], 8);
}

#[test]
fn a_site_is_as_indirect_and_as_hot_as_its_remaining_copies() {
    let build = Folder::of(&[
        passed(1, "KnownObject").within("f").with("Heat", 1000),
        missed(1, "Cold").within("g").with("Heat", 1),
        missed(1, "Budget").within("h").with("Heat", 20),
    ]);
    assert_eq!(outcomes_of_only_call(&build), json!(["Budget", "Cold", "KnownObject"]));
    let call = &build.json(&[])["calls"][0];
    assert_eq!((&call["status"], &call["heat"]), (&json!("indirect"), &json!(21)));
}
