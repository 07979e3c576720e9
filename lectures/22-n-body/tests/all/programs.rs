//! The programs, run as a user runs them.

use std::process::{Command, Output};

use harness::testing::assert_refused;

const ALL_PAIRS: [&str; 2] = [
    env!("CARGO_BIN_EXE_nbody"),
    env!("CARGO_BIN_EXE_nbody-parallel"),
];
const BINS: [&str; 2] = [
    env!("CARGO_BIN_EXE_nbody-bins"),
    env!("CARGO_BIN_EXE_nbody-bins-parallel"),
];

fn run(program: &str, args: &str) -> Output {
    let args = args.split_whitespace();
    Command::new(program).args(args).output().unwrap()
}

/// The worst error that the program reports, in percent.
fn worst_error(program: &str, args: &str) -> f64 {
    let output = run(program, args);
    assert!(output.status.success(), "{output:?}");
    let text = String::from_utf8(output.stdout).unwrap();
    let last = text.split_whitespace().last().unwrap();
    last.trim_end_matches('%').parse().unwrap()
}

#[test]
fn each_program_reports_its_own_error() {
    for program in ALL_PAIRS {
        assert!(worst_error(program, "simd 100 --check") < 0.001);
        assert!(worst_error(program, "magic 100 --clustered --check") > 0.05);
        assert_eq!(worst_error(program, "tuned 1 --check"), 0.0);
    }
    for program in BINS {
        assert!(worst_error(program, "simd 100 --side 2 --check") < 0.001);
        assert!(worst_error(program, "simd 100 --side 4 --check") > 0.05);
    }
}

#[test]
fn bad_arguments_get_one_line_and_exit_code_2() {
    let refusals = [
        (ALL_PAIRS[0], "", "KERNEL is missing"),
        (ALL_PAIRS[0], "fast 10", "KERNEL must be one of double,"),
        (ALL_PAIRS[0], "simd ten", "not a valid number for BODIES"),
        (ALL_PAIRS[1], "simd 0", "BODIES must be from 1 to 1000000"),
        (ALL_PAIRS[1], "simd 10 --side 4", "unexpected argument"),
        (BINS[0], "simd 1000001", "BODIES must be from 1 to 1000000"),
        (BINS[0], "simd 10 --side 0", "--side must be from 1 to 40"),
        (BINS[1], "simd 10 --side 41", "--side must be from 1 to 40"),
        (
            env!("CARGO_BIN_EXE_nbody-experiments"),
            "all",
            "EXPERIMENT must be",
        ),
    ];
    for (program, args, cause) in refusals {
        let output = run(program, args);
        assert_refused(&output, cause);
    }
}
