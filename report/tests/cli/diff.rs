use crate::support::{Folder, Run, assert_says, column, missed, passed};
use serde_json::json;

fn old() -> Folder {
    Folder::of(&[passed(1, "KnownObject"), missed(2, "Cold"), passed(3, "Guard")])
}

fn gate(new: &Folder, old: &Folder, changes: &str) -> Run {
    new.report(&["--diff", old.path().to_str().unwrap(), "--fail-on", changes])
}

#[test]
fn a_folder_and_its_saved_report_give_the_same_changes() {
    let old = old();
    let saved = old.write("old.json", old.report(&["--json"]).out);
    let new = Folder::of(&[passed(1, "Guard"), passed(2, "Guard"), missed(4, "Budget")]);
    let diff = new.json(&["--diff", old.path().to_str().unwrap()]);
    assert_eq!(column(&diff["changes"], "change"), json!(["worse", "new-indirect", "better"]));
    assert_eq!(column(&column(&diff["changes"], "call"), "site"), json!([1, 4, 2]));
    assert_eq!((&diff["added"], &diff["removed"]), (&json!(1), &json!(1)));
    assert_eq!(new.json(&["--diff", saved.to_str().unwrap()]), diff);
}

#[test]
fn only_the_chosen_changes_fail() {
    let worse = Folder::of(&[missed(1, "Budget")]);
    let run = gate(&worse, &old(), "worse").expect(1);
    assert_says(&run.out, &["less direct", "a.cpp:1", "Budget", "was direct"]);
    gate(&worse, &old(), "new-indirect").expect(0);

    let grown = Folder::of(&[missed(4, "Budget")]);
    gate(&grown, &old(), "worse").expect(0);
    gate(&grown, &old(), "worse,new-indirect").expect(1);
    gate(&old(), &old(), "worse,new-indirect").expect(0);
}

#[test]
fn incomplete_records_do_not_pass() {
    for incomplete in [Folder::of(&[]), Folder::of(&[missed(1, "Deferred")])] {
        assert_says(&gate(&incomplete, &old(), "worse").expect(2).err, &["incomplete records"]);
        assert_says(&gate(&old(), &incomplete, "worse").expect(2).err, &["earlier build"]);
    }
}

#[test]
fn a_report_of_another_version_is_refused() {
    let new = old();
    new.write("old.json", r#"{"version": 2, "problems": [], "calls": []}"#);
    assert_says(&new.report(&["--diff", "old.json"]).expect(2).err, &["old.json", "version 2"]);
}
