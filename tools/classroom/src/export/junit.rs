//! JUnit XML: a suite for each student, and a case for each check.

use grader::{Status, Verdict};
use maud::{Markup, PreEscaped, html};

use crate::{Class, Outcome};

pub fn junit(class: &Class) -> String {
    document(class.graded().map(|(_, outcome)| outcome))
}

pub fn junit_of_one(outcome: &Outcome) -> String {
    document([outcome].into_iter())
}

fn document<'a>(outcomes: impl Iterator<Item = &'a Outcome>) -> String {
    let markup = html! {
        (PreEscaped("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"))
        testsuites { @for outcome in outcomes { "\n" (suite(&outcome.for_student())) } "\n" }
        "\n"
    };
    // XML has no way to write these.
    let is_forbidden =
        |c: char| c.is_control() && c != '\n' || matches!(c, '\u{fffe}' | '\u{ffff}');
    markup.into_string().replace(is_forbidden, "\u{fffd}")
}

fn suite(outcome: &Outcome) -> Markup {
    let report = &outcome.report;
    let is_held = outcome.is_held() && report.status == Status::Pending;
    let kind = |verdict: Verdict| match verdict {
        _ if verdict.is_undecided() && report.status == Status::Error => "error",
        _ if verdict.is_undecided() || is_held => "skipped",
        Verdict::Pass => "pass",
        _ => "failure",
    };
    let count = |wanted| {
        report
            .checks
            .iter()
            .filter(|it| kind(it.verdict) == wanted)
            .count()
    };
    let name = format!("{}.{}", report.exercise, outcome.student.id);
    let why = super::services::provisional(outcome).unwrap_or_default();
    html! {
        testsuite name=(name) tests=(report.checks.len()) failures=(count("failure"))
            errors=(count("error")) skipped=(count("skipped")) {
            @for check in &report.checks {
                @let marks = format!("{}/{}", check.score, check.max_score);
                testcase name=(check.name) classname=(name) time="0" {
                    @match kind(check.verdict) {
                        "failure" => failure message=(marks) { (check.message) },
                        "error" => error message=(why) {},
                        "skipped" => skipped message=(why) { (check.message) },
                        _ => {}
                    }
                }
            }
        }
    }
}
