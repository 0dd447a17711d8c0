use crate::support::{Folder, Run, assert_says, column, missed, passed};
use serde_json::json;
use std::process::Command;

const OTHER_PASS: &str = "--- !Passed\nPass:            inline\nName: [not parsed\n...\n";

#[test]
fn an_empty_folder_names_the_flag() {
    let build = Folder::new();
    build.write("ci.yaml", "jobs: []\n");
    assert_says(&build.report(&[]).expect(2).err, &["-fsave-optimization-record"]);
}

#[test]
fn a_missing_folder_is_named() {
    assert_says(&Folder::new().report(&["no-such"]).expect(2).err, &["cannot read no-such"]);
}

#[test]
fn bitstream_records_name_the_format_to_use() {
    let build = Folder::new();
    build.write("a.opt.bitstream", "RMRK");
    assert_says(&build.report(&[]).expect(2).err, &["a.opt.bitstream", "record=yaml"]);
}

#[test]
fn a_build_without_the_plugin_is_noticed() {
    let build = Folder::new();
    build.write("a.opt.yaml", OTHER_PASS);
    assert_says(&build.report(&[]).expect(0).err, &["not built with the plugin"]);
}

#[test]
fn other_passes_and_other_files_are_skipped_silently() {
    let build = Folder::new();
    build.write("a.opt.yaml", format!("{OTHER_PASS}{}{OTHER_PASS}", passed(1, "Guard")));
    build.write("empty.opt.yaml", "");
    build.write("ci.yaml", "---\njobs: []\n");
    let report = build.json(&[]);
    assert_eq!(report["totals"]["guarded"], 1);
    assert_eq!(report["problems"], json!([]));
}

#[test]
fn damage_is_named_and_the_rest_counts() {
    let build = Folder::of(&[missed(1, "Cold")]);
    let cut = &missed(3, "Cold").to_string()[..70];
    build.write("cut.opt.yaml", format!("{}{cut}", missed(2, "Cold")));
    build.records("odd.opt.yaml", &[missed(4, "Cold").with("Heat", "hot"), missed(5, "Cold")]);
    assert_says(
        &build.report(&[]).expect(0).err,
        &["cut.opt.yaml is truncated", "line 13", "odd.opt.yaml", "Heat `hot`", "line 1"],
    );
    assert_eq!(column(&build.json(&[])["calls"], "site"), json!([1, 2, 5]));
}

#[test]
fn resaved_files_give_the_same_report() {
    let records = [missed(1, "Cold").with("Advice", "a b"), passed(2, "Guard")];
    let text = format!("{}{}", records[0], records[1]);
    let expected = Folder::of(&records).json(&[]);
    for variant in [
        text.replace('\n', "\r\n"),
        text.replace('\n', " # a comment\n").replace("... # a comment", "..."),
        text.replace('\n', "  \n\n"),
        format!("\u{feff}{}", text.trim_end()),
    ] {
        let build = Folder::new();
        build.write("a.opt.yaml", &variant);
        assert_eq!(build.json(&[]), expected, "{variant}");
    }
}

#[test]
fn analysis_remarks_become_notes_with_or_without_a_site() {
    let budget = "--- !Analysis
Pass:            devirt
Name:            PlacesBudget
DebugLoc:        { File: src/a.cpp, Line: 1, Column: 3 }
Function:        _Z4drawv
Args:
  - String:          more than 32 objects, so it is guessed
...
";
    let specialized = "--- !Analysis
Pass:            devirt
Name:            Specialized
Function:        fold
Args:
  - Kind:            indirect call
  - String:          ' has one target'
  - Site:            '2'
...
";
    let build = Folder::of(&[missed(1, "Cold")]);
    build.write("b.opt.yaml", [budget, specialized, budget].concat());
    let run = build.report(&[]).expect(0);
    assert_eq!(run.err, "");
    assert_says(
        &run.out,
        &[
            "Calls: 1\n",
            "PlacesBudget (2): more than 32 objects, so it is guessed\n",
            "Specialized (1): indirect call has one target\n",
        ],
    );
    assert_eq!(build.json(&[])["notes"]["PlacesBudget"]["count"], 2);
}

/// Has LLVM itself write a record, whose pass and arguments are then made ours.
#[test]
fn file_names_survive_llvms_quoting() {
    let clang = crate::support::program(&["clang", "clang-22", "clang-19", "clang-16"]);
    let long = format!("{}/wrapped.c", "folder".repeat(20));
    for file in ["a,b c.c", "it's: #é.c", "true", &long] {
        let build = Folder::new();
        build.write(file, "static int f(void) { return 1; }\nint g(void) { return f(); }\n");
        let flags = ["-O2", "-c", "-oa.o", "-foptimization-record-passes=^inline$", "-xc", file];
        Run::of(Command::new(&clang).current_dir(build.path()).args(flags)).expect(0);
        let written = std::fs::read_to_string(build.path().join("a.opt.yaml")).unwrap();
        let ours = written.replace(" inline\n", " devirt\n").replace("Args:", "Args:\n  - Site: 7");
        build.write("a.opt.yaml", ours);
        let call = &build.json(&[])["calls"][0];
        assert_eq!((&call["file"], &call["line"]), (&json!(file), &json!(2)));
    }
}
