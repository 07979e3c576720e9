use std::process::{Command, Output};

use harness::testing::assert_refused;

fn run(args: &str) -> Output {
    Command::new(env!("CARGO_BIN_EXE_dependency-costs"))
        .args(args.split(' '))
        .output()
        .unwrap()
}

#[test]
fn a_wrong_guess_gives_the_same_count() {
    let alone = String::from_utf8(run("csv alone inside 1 1").stdout).unwrap();
    assert!(alone.ends_with(" records\n"), "{alone}");
    assert_eq!(run("csv guessing inside 1 1").stdout, alone.as_bytes());
}

#[test]
fn bad_arguments_are_refused_with_their_cause() {
    for (args, cause) in [
        ("span", "must be one of tally"),
        ("build 3", "unexpected argument"),
        ("csv alone", "the middle is missing"),
        ("csv alone inside 1 0", "PASSES must be from 1 to 1000"),
        ("csv alone inside 1001 1", "MEGABYTES must be from 1"),
    ] {
        let output = run(args);
        assert_refused(&output, cause);
    }
}
