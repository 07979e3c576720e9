use std::process::{Command, Output};

use harness::testing::assert_refused;
use lecture_09_processors::sum::sample;

const ADD_UP: &str = env!("CARGO_BIN_EXE_add-up");
const PROCESSORS: &str = env!("CARGO_BIN_EXE_processors");

fn run(program: &str, args: &[&str]) -> Output {
    Command::new(program).args(args).output().unwrap()
}

#[test]
fn every_version_prints_the_total_of_all_passes() {
    let total: u64 = sample().iter().map(|&x| x as u64).sum();
    for version in ["plain", "rolled", "eight"] {
        let printed = String::from_utf8(run(ADD_UP, &[version, "3"]).stdout).unwrap();
        assert_eq!(printed, format!("total {}\n", 3 * total), "{version}");
    }
}

#[test]
fn bad_arguments_are_refused_with_their_cause() {
    for (program, args, cause) in [
        (ADD_UP, &["plain", "0"][..], "from 1 to 1000000, not 0"),
        (ADD_UP, &["plain", "1000001"], "not 1000001"),
        (ADD_UP, &["plain"], "PASSES is missing"),
        (ADD_UP, &["nine", "1"], "must be one of plain"),
        (PROCESSORS, &["widow"], "must be one of operations"),
    ] {
        let output = run(program, args);
        assert_refused(&output, cause);
    }
}
