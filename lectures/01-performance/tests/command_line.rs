use std::fs;
use std::process::{Command, Output};

use lecture_01_performance::versions::VERSIONS;
use tempfile::NamedTempFile;

fn log_report(args: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_log-report"))
        .args(args)
        .output()
        .unwrap()
}

fn assert_refused(args: &[&str], cause: &str) {
    harness::testing::assert_refused(&log_report(args), cause);
}

/// Each process seeds its hash tables afresh, so this also shows that their order does not leak.
#[test]
fn every_version_prints_the_same_bytes_from_a_file() {
    let file = NamedTempFile::new().unwrap();
    fs::write(&file, log_report(&["print-log", "--sample", "300"]).stdout).unwrap();
    let expected = log_report(&["original", "--sample", "300"]);
    assert!(expected.status.success() && expected.stdout.starts_with(b"country"));
    for (name, _) in VERSIONS {
        let output = log_report(&[name, "--file", file.path().to_str().unwrap()]);
        assert_eq!(output, expected, "{name}");
    }
}

#[test]
fn a_bad_log_is_refused_with_its_file_line_and_cause() {
    let file = NamedTempFile::new().unwrap();
    let path = file.path().to_str().unwrap();
    let cases: [(&[u8], &str); 3] = [
        (b"\n", "expected ADDRESS TIME"),
        (b"10.0.0.1 09:00 GET / 200 many Firefox", "the sixth field"),
        (b"\xff", "the text is not UTF-8"),
    ];
    for (bad, cause) in cases {
        fs::write(
            path,
            [b"10.0.0.1 09:00 GET / 200 1 Firefox\n", bad].concat(),
        )
        .unwrap();
        assert_refused(
            &["cached", "--file", path],
            &format!("{path}: line 2: {cause}"),
        );
    }
}

#[test]
fn bad_arguments_are_refused() {
    assert_refused(&["cached"], "either --file or --sample");
    assert_refused(&["cached", "--file", "missing.log"], "missing.log: ");
    assert_refused(
        &["cached", "--sample", "10000001"],
        "at most 10000000 lines",
    );
    assert_refused(&["fastest", "--sample", "1"], "must be one of original");
}
