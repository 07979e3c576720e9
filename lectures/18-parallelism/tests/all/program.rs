use std::path::Path;
use std::process::{Command, Output};

use harness::testing::assert_refused;
use lecture_18_parallelism::processes;

const PROGRAM: &str = env!("CARGO_BIN_EXE_prime-share");

fn run(args: &str) -> Output {
    let words = args.split_whitespace();
    Command::new(PROGRAM).args(words).output().unwrap()
}

#[test]
fn every_version_prints_the_count() {
    for version in ["alone", "blocks", "turns", "tickets", "pool", "processes"] {
        let output = run(&format!("{version} 1000 --workers 3 --chunk 7"));
        assert_eq!(output.stdout, b"168\n", "{version}");
    }
}

#[test]
fn a_child_that_fails_or_never_starts_is_an_error() {
    // The child refuses a range this long.
    let refused = processes::blocks(Path::new(PROGRAM), u32::MAX, 1).unwrap_err();
    assert!(refused.to_string().ends_with(": 2"), "{refused}");
    assert!(processes::blocks(Path::new("./no-such-program"), 10, 2).is_err());
}

#[test]
fn bad_arguments_are_refused_with_their_cause() {
    for (args, cause) in [
        ("", "the command is missing"),
        ("lunch", "must be one of alone"),
        ("pool", "LIMIT is missing"),
        ("pool 20000001", "LIMIT must be from 0 to 20000000"),
        ("pool 10 --workers 0", "--workers must be from 1 to 256"),
        ("tickets 10 --chunk 0", "--chunk must be from 1"),
        ("range 9 3", "END must be from 9"),
        ("grain 4", "unexpected argument"),
    ] {
        let output = run(args);
        assert_refused(&output, cause);
    }
}
