//! The program, and the trials behind its experiments.

use std::process::{Command, Output};

use harness::testing::assert_refused;
use lecture_28_event_counts::experiments::{SIGNALS, interleave};
use lecture_28_event_counts::trial;

fn run(args: &[&str]) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_event-counts"));
    command.args(args).output().unwrap()
}

#[test]
fn every_kind_of_signal_can_be_sent() {
    for (kind, _) in SIGNALS {
        assert!(run(&["signal", kind, "100"]).status.success(), "{kind}");
    }
}

#[test]
fn a_bad_argument_gets_one_line_and_exit_code_2() {
    let bad: [&[&str]; 6] = [
        &[],
        &["shout"],
        &["signal", "smoke", "1"],
        &["signal", "locked", "-1"],
        &["signal", "locked", "1000000001"],
        &["channels", "extra"],
    ];
    for args in bad {
        let output = run(args);
        assert_refused(&output, "error: ");
    }
}

#[test]
fn each_series_gets_the_samples_of_its_own_queue_and_capacity() {
    let queues: [(&str, trial::Race); 2] = [("a", |c, _| c as f64), ("b", |c, _| -(c as f64))];
    let all = interleave(&queues, &[2, 4], 1);
    assert_eq!(all.len(), 4);
    for series in all {
        let sign = if series.name == "a" { 1.0 } else { -1.0 };
        assert_eq!(series.samples, [sign * series.capacity as f64; 25]);
    }
}

#[test]
#[should_panic = "Err"]
fn a_race_refuses_a_queue_that_gives_the_wrong_items() {
    trial::race(((), ()), 2, |(), _| true, |()| Some(0));
}
