use std::process::{Command, Output};

use harness::testing::assert_refused;
use lecture_03_threads::private::alone;

fn darts(args: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_darts"));
    command.args(args.split(' ')).output().unwrap()
}

#[test]
fn every_version_prints_the_hits() {
    let hits = format!("{} hits of 999,", alone(999));
    for version in ["alone", "private", "messages", "locked", "atomic"] {
        let output = darts(&format!("throw {version} 999"));
        assert!(output.stdout.starts_with(hits.as_bytes()), "{output:?}");
    }
}

#[test]
fn bad_arguments_are_refused_with_their_cause() {
    for (args, cause) in [
        ("throw alone 0", "DARTS must be from 1 to 50000000, not 0"),
        ("throw messages 50000001", "DARTS must be from 1"),
        ("throw alone", "DARTS is missing"),
        ("repeat lock many", "not a valid number for TIMES"),
        ("sweep prices 3", "unexpected argument"),
        ("show all", "must be one of prize"),
        ("catch", "must be one of throw"),
    ] {
        let output = darts(args);
        assert_refused(&output, cause);
    }
}
