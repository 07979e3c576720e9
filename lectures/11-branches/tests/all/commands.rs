use std::process::{Command, Output};

use harness::testing::assert_refused;

fn run(args: &str) -> Output {
    Command::new(env!("CARGO_BIN_EXE_branch-costs"))
        .args(args.split(' '))
        .output()
        .unwrap()
}

#[test]
fn a_pass_keeps_half_of_the_values() {
    assert_eq!(run("filter branchy shuffled 1").stdout, b"result 131072\n");
}

#[test]
fn bad_arguments_are_refused_with_their_cause() {
    for (args, cause) in [
        ("guess", "must be one of cost"),
        ("cost 5", "unexpected argument"),
        ("filter branchy", "the order is missing"),
        ("filter branchy sorted -1", "not a valid number for PASSES"),
        ("filter sum sorted 10001", "from 0 to 10000, not 10001"),
    ] {
        let output = run(args);
        assert_refused(&output, cause);
    }
}
