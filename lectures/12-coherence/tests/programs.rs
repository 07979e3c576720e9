use std::process::{Command, Output};

use harness::testing::assert_refused;

const SNOOP: &str = env!("CARGO_BIN_EXE_snoop");
const TWO_COUNTERS: &str = env!("CARGO_BIN_EXE_two-counters");
const COHERENCE: &str = env!("CARGO_BIN_EXE_coherence");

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
fn snoop_shows_values_states_and_messages() {
    let text = printed(SNOOP, "mesi r0 w0 r1 w1@8 e1");
    let words = |line: &str| line.split_whitespace().collect::<Vec<_>>().join(" ");
    assert_eq!(
        text.lines().skip(1).map(words).collect::<Vec<_>>(),
        [
            "core 0 reads 0 at 0 E I I I Read, from memory",
            "core 0 writes 1 at 0 M I I I -",
            "core 1 reads 1 at 0 S S I I Read, from core 0, memory updated",
            "core 1 writes 2 at 8 I M I I Upgrade",
            "core 1 evicts 0 I I I I WriteBack, memory updated",
        ]
    );
}

#[test]
fn two_counters_prints_both_counts() {
    assert_eq!(printed(TWO_COUNTERS, "8 1000"), "1000 1000\n");
    assert_eq!(printed(TWO_COUNTERS, "256 10 --one-cpu"), "10 10\n");
    assert_eq!(printed(TWO_COUNTERS, "0 1000"), "2000 2000\n");
}

#[test]
fn traffic_prints_two_counts_for_each_pattern_and_protocol() {
    let text = printed(COHERENCE, "traffic");
    assert_eq!(text.lines().count(), 2 * 4 * 4);
    assert!(text.contains("table-mesif-memory\t-\taccesses\t100\n"));
}

#[test]
fn bad_arguments_get_one_line_and_exit_code_2() {
    for (program, args, cause) in [
        (SNOOP, "", "a protocol and an access"),
        (SNOOP, "mesi", "a protocol and an access"),
        (SNOOP, "moesi r0", "\"moesi\" is not a protocol"),
        (SNOOP, "mesi r0 r4", "\"r4\" is not an access"),
        (SNOOP, "mesi é0", "is not an access"),
        (SNOOP, "mesi w1@-8", "\"w1@-8\" is not an access"),
        (TWO_COUNTERS, "12 1", "multiple of 8"),
        (TWO_COUNTERS, "264 1", "up to 256"),
        (TWO_COUNTERS, "8 1000000001", "at most 1000000000"),
        (COHERENCE, "everything", "must be one of"),
    ] {
        let output = run(program, args);
        assert_refused(&output, cause);
    }
}
