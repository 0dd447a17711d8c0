use crate::support::{Folder, REPORT, Run, assert_says, missed, passed};
use std::process::Command;

fn bisect(folder: &Folder, options: &[&str], test: &str) -> Run {
    let mut command = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../scripts/bisect"));
    command.current_dir(folder.path()).args(["--report", REPORT]).args(options);
    Run::of(command.args(["--", "sh", "-c", test]))
}

fn fails_from(site: u32) -> String {
    format!("test $DEVIRT_LIMIT -lt {site}")
}

fn recorded_build() -> Folder {
    let mut records: Vec<_> = (1..=15).map(|index| passed(index * 1000, "Guard")).collect();
    records.extend((1..200).map(|site| missed(site, "Cold")));
    Folder::of(&records)
}

#[test]
fn finds_any_site_without_records() {
    for site in [1, 123_456_789, u32::MAX] {
        let run = bisect(&Folder::new(), &[], &fails_from(site)).expect(0);
        assert_says(&run.out, &[&format!("Site {site}:")]);
    }
}

#[test]
fn records_name_the_site_and_save_runs() {
    let run = bisect(&recorded_build(), &["--records", "."], &fails_from(7000)).expect(0);
    assert_says(&run.out, &["Site 7000:", "src/a.cpp:7000:3", "Guard"]);
    assert_eq!(run.err.matches("limit=").count(), 8, "{}", run.err);
}

#[test]
fn stale_or_missing_records_do_not_mislead() {
    for folder in [recorded_build(), Folder::new()] {
        for site in [6500, 20_000] {
            let run = bisect(&folder, &["--records", "."], &fails_from(site)).expect(0);
            assert_says(&run.out, &[&format!("Site {site}:")]);
        }
    }
}

#[test]
fn says_when_no_rewrite_is_to_blame() {
    let run =
        bisect(&Folder::new(), &[], "echo \"$DEVIRT_CFLAGS|$DEVIRT_LDFLAGS\"; false").expect(1);
    assert_says(&run.out, &["fails with no rewrites"]);
    let flags = "-Xclang -mllvm -Xclang -devirt-limit=0|-Wl,-mllvm,-devirt-limit=0";
    assert_says(&run.err, &[flags]);
    assert_says(&bisect(&Folder::new(), &[], "true").expect(1).out, &["passes with all rewrites"]);
}
