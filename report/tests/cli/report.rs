use crate::support::{Folder, assert_says, column, missed, passed};
use serde_json::json;

fn build() -> Folder {
    Folder::of(&[
        passed(1, "SingleImplementation").with("Target", "Only::run()"),
        passed(2, "Guard").with("Target", "Circle::area()").with("FinalClass", "Circle"),
        missed(3, "Cold").with("Heat", 2).with("FinalClass", "Circle").within("_ZN2ui5paintEv"),
        missed(3, "Cold").with("Heat", 1).with("FinalClass", "Circle"),
        missed(4, "ReasonOfTomorrow")
            .with("Heat", 9000)
            .with("StaticType", "Shape<int>")
            .with("Advice", "use LTO")
            .with("FinalMethod", "Shape<int>::operator<"),
    ])
}

#[test]
fn the_overview_totals_and_ranks() {
    let run = build().report(&[]).expect(0);
    assert_eq!(run.err, "");
    let words = run.out.split_whitespace().collect::<Vec<_>>().join(" ");
    assert_says(
        &words,
        &[
            "Calls: 4 direct 1 25.0% SingleImplementation 1 guarded 1 25.0% Guard 1",
            "indirect 2 50.0% Cold 1 ReasonOfTomorrow 1",
            "src/a.cpp:4:3: virtual call on Shape<int> (heat 9,000, site 4)",
            "indirect (ReasonOfTomorrow) in draw() use LTO",
            "src/a.cpp:3:3",
            "2 3 class Circle 1 9,000 method Shape<int>::operator<",
        ],
    );
}

#[test]
fn top_keeps_the_hottest_and_says_so() {
    let out = build().report(&["--top", "1"]).expect(0).out;
    assert_says(&out, &["(1 of 2;", "a.cpp:4"]);
    assert!(!out.contains("a.cpp:3"));
}

#[test]
fn queries_select_calls() {
    let build = build();
    let sites = |options| column(&build.json(options)["calls"], "site");
    assert_eq!(sites(&["--at", "a.cpp:2"]), json!([2]));
    assert_eq!(sites(&["--at", "/home/src/a.cpp"]), json!([1, 2, 3, 4]));
    assert_eq!(sites(&["--function", "ui::paint"]), json!([3]));
    assert_eq!(sites(&["--site", "4"]), json!([4]));
    assert_says(&build.report(&["--site", "3"]).out, &["in ui::paint()", "in draw()"]);
    assert_says(&build.report(&["--at", "a.cpp:9"]).expect(1).err, &["nearest is at src/a.cpp:4"]);
}

#[test]
fn counts_add_up_and_strangers_are_noticed() {
    let build = build();
    let block = "devirt-counts 1\n2\thit\t45\tCircle::area()\n2\tmiss\t5\t\n99\tmiss\t7\t\n";
    build.write("devirt.counts", block.repeat(2));
    let run = build.report(&["--counts", "devirt.counts"]).expect(0);
    assert_says(&run.out, &["hits 90, misses 10 (90.0% hit)", "a.cpp:2", "90 to Circle::area()"]);
    assert_says(&run.err, &["1 of 2 counted sites are not in the records"]);
    assert_says(&build.report(&["--counts", "a.opt.yaml"]).expect(2).err, &["a.opt.yaml: line 1"]);
}

#[test]
fn json_has_its_documented_shape() {
    let report = build().json(&["--site", "2"]);
    let expected = json!({
        "version": 1, "problems": [], "notes": {}, "measured": null,
        "totals": {"calls": 1, "direct": 0, "guarded": 1, "indirect": 0, "deferred": 0},
        "outcomes": [{"status": "guarded", "name": "Guard", "calls": 1}],
        "final_advice": [{"kind": "class", "name": "Circle", "calls": 1, "heat": 0}],
        "calls": [{
            "site": 2, "status": "guarded", "outcome": "Guard", "kind": "virtual call",
            "static_type": null, "file": "src/a.cpp", "line": 2, "column": 3, "heat": 0,
            "counts": null,
            "copies": [{
                "function": "draw()", "status": "guarded", "outcome": "Guard", "stage": "compile",
                "heat": 0, "targets": ["Circle::area()"], "advice": null,
                "final_class": "Circle", "final_method": null,
            }],
        }],
    });
    assert_eq!(report, expected);
}

#[test]
fn names_cannot_drive_the_terminal() {
    let build = Folder::of(&[missed(1, "Cold").at("\u{1b}[2J.cpp", 1)]);
    assert_says(&build.report(&[]).out, &["\\u{1b}[2J.cpp:1"]);
}

#[test]
fn the_page_does_not_overwrite_records() {
    let build = build();
    build.report(&["--html", "a.opt.yaml"]).expect(2);
    assert_eq!(build.json(&[])["totals"]["calls"], 4);
}
