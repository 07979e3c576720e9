//! Turns a submission's measurements into a diagnosis and one self-contained page. It runs nothing,
//! and knows no lecture or exercise by name.

mod diagnosis;
mod figures;
mod page;
mod source;

use catalog::{Check, Course, Exercise, Rule};
use grader::{Analysis, CheckReport, Report, Submission, Verdict};
use metric::Metric;

pub use diagnosis::Diagnosis;

/// All that is known about one submission.
pub struct Findings<'a> {
    pub course: &'a Course,
    pub exercise: &'a Exercise,
    pub submission: &'a Submission,
    pub report: &'a Report,
    /// Of the input that [`subject`] chose.
    pub analysis: Option<&'a Analysis>,
}

/// The input that is worth analysing, and the metric that matters on it. `None` if nothing that is
/// marked has a cost, or if the code is not yet right, since the cost of wrong code misleads.
pub fn subject<'a>(exercise: &'a Exercise, report: &'a Report) -> Option<(&'a str, Metric)> {
    match &measured_check(exercise, report)?.0.rule {
        Rule::Count(count) => Some((&count.case, count.metric)),
        Rule::Clock(clock) => Some((&clock.case, Metric::Instructions)),
        _ => None,
    }
}

/// Of the checks with tiers that could run: the first that fell short, or else the first.
fn measured_check<'a>(
    exercise: &'a Exercise,
    report: &'a Report,
) -> Option<(&'a Check, &'a CheckReport)> {
    let checks = exercise.checks.iter().zip(&report.checks);
    let ran =
        checks.filter(|(check, it)| !check.tiers().is_empty() && it.verdict != Verdict::Blocked);
    ran.min_by_key(|(_, it)| it.verdict == Verdict::Pass)
}

/// The student's text, without the characters that would hide or reorder its neighbours.
fn visible(text: &str) -> String {
    let is_hidden = |c: char| {
        (c.is_control() && !matches!(c, '\n' | '\t'))
            || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    text.replace(is_hidden, "\u{fffd}")
}
