use std::process::{Command, Output};
use std::sync::atomic::{AtomicU32, Ordering::Release};

use harness::testing::assert_refused;
use lecture_25_atomics_orderings::progress::fill;

const LITMUS: &str = env!("CARGO_BIN_EXE_litmus");
const ORDERINGS: &str = env!("CARGO_BIN_EXE_orderings");

fn run(program: &str, args: &str) -> Output {
    let args = args.split_whitespace();
    Command::new(program).args(args).output().unwrap()
}

fn printed(program: &str, args: &str) -> String {
    let output = run(program, args);
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn litmus_shows_each_model_beside_the_count() {
    let text = printed(LITMUS, "--trials 50 sb seq-cst");
    let words = |line: &str| line.split_whitespace().collect::<Vec<_>>().join(" ");
    let lines: Vec<String> = text.lines().map(words).collect();
    assert_eq!(lines.len(), 5);
    assert_eq!(
        lines[0],
        "loads read SC x86 ARM Rust loom watched seen in 50"
    );
    assert_eq!(lines[1], "[0, 0] - - - - yes - 0");
}

#[test]
fn fill_writes_every_slot_and_announces_a_short_last_batch() {
    let (mut table, done) = ([0; 4], AtomicU32::new(0));
    fill(&mut table, &[3, 0, 2], 2, &done, Release);
    assert_eq!((table, done.into_inner()), ([2, 0, 3, 1], 3));
    assert_eq!(printed(ORDERINGS, "fill seq-cst 3"), "3000 writes\n");
}

#[test]
fn bad_arguments_get_one_line_and_exit_code_2() {
    for (program, args, cause) in [
        (LITMUS, "", "TEST is missing"),
        (LITMUS, "sb", "ORDERINGS is missing"),
        (LITMUS, "dekker relaxed", "must be one of all, sb"),
        (LITMUS, "all relaxed", "unexpected argument"),
        (LITMUS, "all --trials 0", "from 1 to"),
        (LITMUS, "all --trials 10000001", "from 1 to"),
        (ORDERINGS, "fill acquire 1", "must be one of"),
        (ORDERINGS, "fill release 1000001", "at most"),
        (ORDERINGS, "costs 1", "unexpected argument"),
    ] {
        let output = run(program, args);
        assert_refused(&output, cause);
    }
}
