//! The programs, run as a user runs them.

use std::process::{Command, Output};

use harness::testing::assert_refused;
use serde_json::Value;

const CONFIDENCE: &str = env!("CARGO_BIN_EXE_confidence");
const TRIALS: &str = env!("CARGO_BIN_EXE_trials");

fn run(program: &str, args: &str) -> Output {
    Command::new(program)
        .args(args.split_whitespace())
        .output()
        .unwrap()
}

fn printed(program: &str, args: &str) -> String {
    let output = run(program, args);
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

pub fn report(trials: u64, successes: u64, threshold: f64, eps: f64) -> Value {
    let counts = format!("--trials {trials} --successes {successes}");
    let args = format!("{counts} --threshold {threshold:e} --eps {eps:e} --json");
    serde_json::from_str(&printed(CONFIDENCE, &args)).unwrap()
}

#[test]
fn no_trials_rule_nothing_out() {
    let report = report(0, 0, 0.5, 0.05);
    assert_eq!(report["schema"], 1);
    assert_eq!(report["stop"], false);
    assert_eq!(report["side"], Value::Null);
    assert_eq!(report["interval"], serde_json::json!([0.0, 1.0]));
}

#[test]
fn extreme_arguments_still_give_numbers() {
    let most = stats::MAX_TRIALS;
    for (trials, successes, threshold, eps) in [
        (most, most / 3, 0.5, 1e-300),
        (most, 0, 1.0_f64.next_down(), 0.5),
        (1000, 1000, 5e-324, 5e-324),
    ] {
        let report = report(trials, successes, threshold, eps);
        assert_eq!(report["stop"], true, "{report}");
        assert!(report["log_level"].is_f64(), "{report}");
        assert_eq!(report["fixed_size_interval"].is_null(), trials == most);
    }
}

#[test]
fn the_text_gives_the_verdict_and_rounds_intervals_outwards() {
    let ask = |trials| {
        let args = format!("--trials {trials} --successes 0 --threshold 0.5 --eps 0.01");
        printed(CONFIDENCE, &args)
    };
    assert!(ask(10).starts_with("Go on"));
    let text = ask(11);
    assert!(text.starts_with("Stop: the chance of success is below 0.5."));
    // The upper ends are 1 - (0.01 / 12)^(1/11) = 0.4751 and 1 - 0.005^(1/11) = 0.3822.
    assert!(text.contains("stop:  0.000 to 0.476\n"), "{text}");
    assert!(text.ends_with("0.000 to 0.383\n"), "{text}");
}

#[test]
fn bad_arguments_are_refused_with_their_cause() {
    let good = "--trials 10 --successes 4 --threshold 0.5 --eps 0.01";
    for (old, new, cause) in [
        ("--trials 10", "", "--trials is missing"),
        ("10", "-1", "not a valid number for --trials"),
        ("10", "562949953421313", "--trials must be from 0 to"),
        ("4", "11", "--successes must be from 0 to 10, not 11"),
        ("0.5", "1", "--threshold must be above 0 and below 1"),
        ("0.5", "NaN", "--threshold must be above 0 and below 1"),
        ("0.01", "0", "--eps must be above 0 and below 1"),
        ("0.01", "", "--eps needs a number"),
        ("0.01", "0.01 --fast", "unexpected argument"),
    ] {
        assert_refused(&run(CONFIDENCE, &good.replace(old, new)), cause);
    }
    assert_refused(&run(TRIALS, "luck"), "must be one of peeking");
}

#[test]
fn the_plotted_contest_fools_only_the_peeker() {
    let text = printed(TRIALS, "leads");
    let series = |name| {
        let lines = text.lines().filter(move |line| line.starts_with(name));
        lines.map(|line| line.rsplit('\t').next().unwrap().parse::<u32>().unwrap())
    };
    let crossings = |limit| {
        let pairs = series("contest").zip(series(limit));
        Vec::from_iter(pairs.map(|(lead, limit)| lead >= limit))
    };
    assert!(crossings("textbook").contains(&true));
    assert_eq!(crossings("textbook").last(), Some(&false));
    assert!(!crossings("sequence").contains(&true));
}
