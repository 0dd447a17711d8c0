//! Opens the page in headless Chromium.

use crate::support::{Folder, Run, assert_says, missed, passed, program};
use serde_json::{Value, json};
use std::os::unix::fs::MetadataExt;
use std::process::Command;

const HOSTILE: &str = r#"operator<"'></script><img src=x onerror="window.ran=1">&amp;"#;

/// Writes the page, runs `script` after the page's own, and returns what it returns.
fn in_browser(build: &Folder, options: &[&str], script: &str) -> Value {
    build.report(&[&["--html", "page.html"], options].concat()).expect(0);
    let page = std::fs::read_to_string(build.path().join("page.html")).unwrap();
    let driver = include_str!("driver.js").replace("/* script */", script);
    let driven = build.write("driven.html", format!("{page}<script>{driver}</script>"));

    let mut chromium = Command::new(program(&["chromium", "chromium-browser", "google-chrome"]));
    chromium.args([
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--dump-dom",
    ]);
    chromium.arg(format!("--user-data-dir={}", build.path().join("profile").display()));
    let running_as_root = driven.metadata().unwrap().uid() == 0;
    if running_as_root {
        chromium.arg("--no-sandbox");
    }
    let dom = Run::of(chromium.arg(driven)).expect(0).out;
    let result = dom.split_once("<xmp>").and_then(|(_, rest)| rest.split_once("</xmp>"));
    serde_json::from_str(result.unwrap_or_else(|| panic!("the script failed:\n{dom}")).0).unwrap()
}

#[test]
fn the_table_sorts_and_filters() {
    let build = Folder::of(&[
        missed(9, "Cold").with("Heat", 9).with("StaticType", "Shape"),
        passed(10, "Guard").with("Heat", 1000).with("StaticType", "Node"),
        missed(11, "Budget").with("Heat", 80).with("StaticType", "Shape"),
    ]);
    let script = r##"
        const seen = { first: visibleSites() };
        const step = (name, action) => { action(); seen[name] = visibleSites(); };
        step("by location", () => clickHeader("Location"));
        step("by heat", () => clickHeader("Heat"));
        step("reversed", () => clickHeader("Heat"));
        step("text", () => enter("#search", "SHAPE"));
        step("two words", () => enter("#search", "shape budget"));
        step("status", () => { enter("#search", ""); enter("#status", "guarded"); });
        step("bar", () => document.querySelector(".bar[data-outcome=Cold]").click());
        seen.count = document.querySelector("#shown").textContent;
        return seen;
    "##;
    let expected = json!({
        "first": [10, 11, 9], "by location": [9, 10, 11], "by heat": [10, 11, 9],
        "reversed": [9, 11, 10], "text": [9, 11], "two words": [11], "status": [10], "bar": [9],
        "count": "1 of 3",
    });
    assert_eq!(in_browser(&build, &[], script), expected);
}

#[test]
fn hostile_names_stay_text() {
    let mut record = missed(1, HOSTILE).at(HOSTILE, 1).within(HOSTILE);
    for key in ["StaticType", "Target", "Advice", "FinalClass", "FinalMethod"] {
        record = record.with(key, HOSTILE);
    }
    let build = Folder::of(&[record]);
    build.write(HOSTILE, HOSTILE);
    build.write("counts", format!("devirt-counts 1\n1\thit\t3\t{HOSTILE}\n"));
    let script = r##"
        document.querySelector(".bar").click();
        const texts = (selector) => [...document.querySelectorAll(selector)].map((it) => it.textContent);
        return {
          ran: "ran" in window,
          foreign: document.querySelectorAll("[src], [href], [onerror]").length,
          scripts: document.scripts.length,
          code: texts("code"),
          visible: visibleSites(),
        };
    "##;
    let expected =
        json!({"ran": false, "foreign": 0, "scripts": 2, "code": vec![HOSTILE; 9], "visible": [1]});
    assert_eq!(in_browser(&build, &["--counts", "counts"], script), expected);
}

#[test]
fn source_lines_come_from_above_the_records_or_from_a_given_root() {
    let build = Folder::new();
    let records = [missed(1, "Cold").at("../src/a.cpp", 2), missed(2, "Cold").at("b.cpp", 1)];
    build.records("out/objects/a.opt.yaml", &records);
    build.write("src/a.cpp", b"// caf\xe9\r\n  first();\r\n");
    build.write("elsewhere/b.cpp", "second();");
    build.report(&["--html", "page.html", "--source-root", "elsewhere"]).expect(0);
    let page = std::fs::read_to_string(build.path().join("page.html")).unwrap();
    assert_says(&page, &[">first();<", ">second();<"]);
}
