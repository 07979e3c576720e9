//! The audit notices each kind of unfair mark, on made-up gradings.

use std::time::Duration;

use audit::Condition::{self, Busy, Idle, OneCore};
use audit::Expected::{self, Either, FullMarks, Nothing};
use audit::{Grading, Ledger, Mark};
use catalog::Finding;
use grader::CheckReport;
use grader::Verdict::{self, Blocked, Fail, Inconclusive, Pass, Unavailable};

fn count(expected: Expected, verdict: Verdict, score: u32) -> Mark {
    let report = CheckReport {
        name: "speed".into(),
        instrument: "count".into(),
        verdict,
        score,
        max_score: 4,
        ratio: None,
        target: None,
        instruction_ratio: None,
        estimate: None,
        message: "Why.".into(),
        discreet_message: None,
        locations: Vec::new(),
        took: Duration::ZERO,
    };
    Mark {
        report,
        expected,
        naive_score: None,
    }
}

fn clock(verdict: Verdict, seconds: u64, naive_score: u32) -> Mark {
    let mut mark = count(FullMarks, verdict, if verdict == Pass { 4 } else { 0 });
    mark.report.instrument = "clock".into();
    mark.report.took = Duration::from_secs(seconds);
    Mark {
        naive_score: Some(naive_score),
        ..mark
    }
}

fn ledger(marks: impl IntoIterator<Item = (Condition, Mark)>) -> (Ledger, Vec<String>) {
    let (mut ledger, mut faults) = (Ledger::default(), Vec::new());
    for (condition, mark) in marks {
        faults.extend(ledger.record(&Grading {
            name: "lab, solution".into(),
            seed: 7,
            condition,
            seconds: 1.0,
            marks: vec![mark],
        }));
    }
    (ledger, faults)
}

fn met(ledger: &Ledger) -> Vec<bool> {
    let findings = ledger.findings().into_iter();
    findings
        .map(|finding| matches!(finding, Finding::Holds(_)))
        .collect()
}

#[test]
fn only_a_decided_loss_or_an_unearned_point_is_wrong() {
    for (expected, verdict, score, wrong) in [
        (FullMarks, Pass, 4, 0),
        (FullMarks, Inconclusive, 2, 0),
        (FullMarks, Unavailable, 0, 0),
        (FullMarks, Fail, 2, 1),
        (FullMarks, Blocked, 0, 1),
        (Nothing, Fail, 0, 0),
        (Nothing, Fail, 2, 1),
        (Nothing, Inconclusive, 2, 1),
        (Either, Pass, 4, 0),
    ] {
        let (ledger, faults) = ledger([(OneCore, count(expected, verdict, score))]);
        let seen = (
            ledger.tallies()[&OneCore].wrong,
            faults.len(),
            met(&ledger)[0],
        );
        assert_eq!(
            seen,
            (wrong, wrong, wrong == 0),
            "{expected:?}, {verdict:?}"
        );
    }
}

#[test]
fn a_score_that_changes_is_reported_with_its_seed() {
    let (ledger, faults) = ledger([
        (Idle, count(Either, Pass, 4)),
        (Busy, count(Either, Fail, 0)),
    ]);
    assert_eq!(met(&ledger), [true, false]);
    assert_eq!(
        faults,
        ["lab, solution (busy, seed 7) got 0/4 in speed, and got 4 before: Why."]
    );
}

#[test]
fn the_clock_must_be_decided_and_quick_only_when_idle() {
    let with = |undecided, seconds| {
        let verdict = |index| {
            if index < undecided {
                Inconclusive
            } else {
                Pass
            }
        };
        let idle = (0..20).map(|index| (Idle, clock(verdict(index), seconds, 4)));
        ledger(idle.chain([(Busy, clock(Inconclusive, 60, 2))])).0
    };
    assert_eq!(met(&with(1, 4)), [true; 4]);
    assert_eq!(met(&with(2, 4)), [true, true, false, true]);
    assert_eq!(met(&with(0, 5)), [true, true, true, false]);
    let ledger = with(0, 1);
    assert_eq!(
        [Idle, Busy].map(|condition| ledger.tallies()[&condition].naive_wrong),
        [0, 1]
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_condition_holds_for_new_threads_and_ends() {
    let cores = || {
        std::thread::spawn(|| std::thread::available_parallelism().unwrap().get())
            .join()
            .unwrap()
    };
    let before = cores();
    assert_eq!(OneCore.during(cores).unwrap(), 1);
    assert_eq!(Busy.during(cores).unwrap(), before.min(2));
    assert_eq!(cores(), before);
}
