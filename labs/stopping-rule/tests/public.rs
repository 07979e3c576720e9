use lab_stopping_rule::{Plan, Verdict, decide, log_ratio};

const PLAN: Plan = Plan {
    healthy: 0.01,
    flaky: 0.05,
    false_alarm: 0.01,
    miss: 0.05,
};

/// The first verdict on a test that always passes or always fails, and after how many runs.
fn streak(plan: &Plan, fails: bool) -> Option<(Verdict, u32)> {
    (1..=1000).find_map(|runs| Some((decide(plan, runs, if fails { runs } else { 0 })?, runs)))
}

#[test]
fn the_readmes_example() {
    let ratio = log_ratio(&PLAN, 10, 2).exp();
    assert!((ratio - 17.97).abs() < 0.01, "the ratio is {ratio}");
    assert_eq!(decide(&PLAN, 10, 2), None);
}

#[test]
fn no_runs_are_no_evidence() {
    assert_eq!(log_ratio(&PLAN, 0, 0), 0.0);
    assert_eq!(decide(&PLAN, 0, 0), None);
}

#[test]
fn a_broken_test_is_caught_at_once() {
    let found = streak(&PLAN, true);
    assert!(
        matches!(found, Some((Verdict::Flaky, ..=4))),
        "a test that always fails should be Flaky within 4 runs, and was {found:?}"
    );
}

#[test]
fn a_clean_streak_must_be_long() {
    // A flaky test passes 58 times running with probability 0.051, which is more than `miss`.
    let found = streak(&PLAN, false);
    assert!(
        matches!(found, Some((Verdict::Healthy, 59..=90))),
        "a test that always passes should be Healthy after 59 to 90 runs, and was {found:?}"
    );
}

#[test]
fn healthy_may_mean_never_failing() {
    let plan = Plan {
        healthy: 0.0,
        ..PLAN
    };
    assert_eq!(streak(&plan, true), Some((Verdict::Flaky, 1)));
    let found = streak(&plan, false);
    assert!(
        matches!(found, Some((Verdict::Healthy, 59..=75))),
        "with healthy = 0, a test that always passes should be Healthy after 59 to 75 runs, and \
         was {found:?}. Is `log_ratio` NaN, from 0 times infinity?"
    );
}
