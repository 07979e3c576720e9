use std::process::{Command, Output};

use harness::testing::assert_refused;
use lecture_10_caches::matmul::VERSIONS;

const MATMUL: &str = env!("CARGO_BIN_EXE_matmul");
const CACHES: &str = env!("CARGO_BIN_EXE_caches");

fn run(program: &str, args: &[&str]) -> Output {
    Command::new(program).args(args).output().unwrap()
}

#[test]
fn every_version_prints_the_same_checksum() {
    let expected = run(MATMUL, &["naive", "40"]).stdout;
    assert!(expected.starts_with(b"checksum "));
    for (name, _) in VERSIONS {
        assert_eq!(run(MATMUL, &[name, "40"]).stdout, expected, "{name}");
    }
}

#[test]
fn bad_arguments_are_refused_with_their_cause() {
    for (program, args, cause) in [
        (MATMUL, &["naive", "0"][..], "from 1 to 8192, not 0"),
        (MATMUL, &["naive", "8193"], "from 1 to 8192, not 8193"),
        (MATMUL, &["naive"], "SIZE is missing"),
        (MATMUL, &["quick", "8"], "must be one of naive"),
        (CACHES, &["stairs"], "must be one of staircase"),
    ] {
        let output = run(program, args);
        assert_refused(&output, cause);
    }
}
