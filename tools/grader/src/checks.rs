//! The instruments, as checks: each turns an attempt into marks and a message.

mod answer;
mod clock;
mod count;
pub(crate) mod estimate;
mod memcheck;
mod meter;
mod probe;
pub(crate) mod question;
mod tests;

use std::time::{Duration, Instant};

use catalog::{Check, Rule};

pub(crate) use self::clock::Stopwatch;
pub(crate) use self::tests::has_hidden_tests;
use crate::attempt::Attempt;
use crate::setback::Setback;
use crate::turn::Turn;
use crate::{CheckReport, Verdict};

/// Runs one check whose gates have passed. The error is the grader's own.
pub(crate) fn run(attempt: &Attempt, check: &Check) -> Result<CheckReport, String> {
    let pass = |message| CheckReport {
        score: check.max_score(),
        ..blank(check, Verdict::Pass, message)
    };
    let _turn = Turn::take(attempt.grader.course, check).map_err(|error| format!("{error:#}"))?;
    let start = Instant::now();
    let outcome = match &check.rule {
        Rule::Tests { .. } => tests::run(attempt).map(pass),
        Rule::Answer { cases, .. } => answer::run(attempt, cases).map(pass),
        Rule::Memcheck { cases, .. } => memcheck::run(attempt, cases).map(pass),
        Rule::Question(rule) => question::run(attempt, check, rule).map(pass),
        Rule::Count(rule) => count::run(attempt, check, rule),
        Rule::Clock(rule) => clock::run(attempt, check, rule),
        Rule::Probe(rule) => probe::run(attempt, rule).map(pass),
        Rule::Model(rule) => probe::run_model(attempt, rule).map(pass),
    };
    let report = outcome.or_else(|setback| match setback {
        Setback::Verdict {
            verdict,
            message,
            locations,
            discreet,
        } => Ok(CheckReport {
            locations,
            discreet_message: discreet,
            ..blank(check, verdict, message)
        }),
        Setback::Broken(cause) => Err(cause),
    })?;
    if report.verdict == Verdict::Fail {
        attempt.require_room()?;
    }
    Ok(CheckReport {
        took: start.elapsed(),
        ..report
    })
}

/// The report of a check that has earned nothing and measured nothing.
pub(crate) fn blank(check: &Check, verdict: Verdict, message: String) -> CheckReport {
    CheckReport {
        name: check.name.clone(),
        instrument: check.instrument().into(),
        verdict,
        score: 0,
        max_score: check.max_score(),
        ratio: None,
        target: check.tiers().last().map(|top| top.ratio),
        instruction_ratio: None,
        estimate: None,
        message,
        discreet_message: None,
        locations: Vec::new(),
        took: Duration::ZERO,
    }
}

/// "a", "a and b", "a, b and c", each in backticks.
pub(crate) fn listed<S: AsRef<str>>(names: &[S]) -> String {
    let quoted: Vec<String> = names
        .iter()
        .map(|name| format!("`{}`", name.as_ref()))
        .collect();
    match quoted.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => quoted.concat(),
    }
}
