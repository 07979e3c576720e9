use std::process::{Command, Output};

use harness::testing::assert_refused;

const RELAY: &str = env!("CARGO_BIN_EXE_relay");
const COSTS: &str = env!("CARGO_BIN_EXE_buffer-costs");
const INTERLEAVINGS: &str = env!("CARGO_BIN_EXE_interleavings");

fn run(program: &str, args: &str) -> Output {
    Command::new(program)
        .args(args.split(' '))
        .output()
        .unwrap()
}

#[test]
fn relay_prints_the_checksum() {
    // Without work the items are 1, 2 and 3: ((1 * 31) ^ 2) * 31 ^ 3.
    assert_eq!(
        run(RELAY, "narrow 3 0 --capacity 1").stdout,
        b"checksum 896\n"
    );
}

#[test]
fn each_bug_is_told_by_the_lectures_lines() {
    for (name, cause, file) in [
        ("dinner", "Deadlock", "forks.rs:"),
        ("stolen", "a consumer got nothing", "stolen.rs:"),
    ] {
        let story = String::from_utf8(run(INTERLEAVINGS, name).stdout).unwrap();
        assert!(story.contains(cause) && story.contains(file), "{story}");
    }
}

#[test]
fn bad_arguments_are_refused_with_their_cause() {
    for (program, args, cause) in [
        (RELAY, "narrow 5 5 --capacity 0", "from 1 to 1000000, not 0"),
        (RELAY, "narrow 1000001 5", "ITEMS must be from 0"),
        (RELAY, "narrow 1000000 1000000", "ITEMS times STEPS"),
        (RELAY, "narrow 5", "STEPS is missing"),
        (COSTS, "count", "the buffer is missing"),
        (COSTS, "grain monitor", "unexpected argument"),
        (INTERLEAVINGS, "lunch", "must be one of dinner"),
    ] {
        let output = run(program, args);
        assert_refused(&output, cause);
    }
}
