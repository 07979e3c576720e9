//! One student's result, as Gradescope and Classroom 50 read it.

use std::path::Path;

use anyhow::{Context, Result};
use grader::{CheckReport, Status, Verdict};
use serde_json::{Value, json};

use crate::{Outcome, Student};

/// Why the mark is not final, if it is not.
pub(super) fn provisional(outcome: &Outcome) -> Option<String> {
    let report = &outcome.report;
    let why = match (&outcome.problem, report.flags.first()) {
        _ if matches!(report.status, Status::Passed | Status::Failed) => return None,
        (Some(problem), _) => problem.clone(),
        (None, Some(flag)) => format!("It earns nothing until a person has looked at it. {flag}"),
        (None, None) => "Some checks are undecided here, so the score can only rise.".into(),
    };
    Some(format!("This mark is provisional. {why}"))
}

/// These services have no pending mark, so a held submission must earn nothing there.
fn earned(outcome: &Outcome, check: &CheckReport) -> (u32, bool) {
    match outcome.is_held() {
        true => (0, false),
        false => (check.score, check.verdict == Verdict::Pass),
    }
}

fn title(outcome: &Outcome, check: &CheckReport) -> String {
    match outcome.is_held() || check.verdict.is_undecided() {
        true => format!("{} (provisional)", check.name),
        false => check.name.clone(),
    }
}

fn total(outcome: &Outcome) -> u32 {
    let checks = outcome.report.checks.iter();
    checks.map(|check| earned(outcome, check).0).sum()
}

/// Whoever `submission_metadata.json` names. A group may use the id of any of its members.
pub fn gradescope_student(metadata: &Path) -> Result<Student> {
    let shown = || metadata.display().to_string();
    let bytes = std::fs::read(metadata).with_context(shown)?;
    let metadata: Value = serde_json::from_slice(&bytes).with_context(shown)?;
    let users = metadata["users"].as_array().into_iter().flatten();
    let ids = users.flat_map(|user| ["email", "sid"].map(|key| user[key].as_str()));
    Ok(Student::with_ids(&Vec::from_iter(
        ids.flatten().map(str::to_owned),
    )))
}

pub fn gradescope_results(outcome: &Outcome) -> Value {
    let outcome = &outcome.for_student();
    let test = |check| {
        let (score, passed) = earned(outcome, check);
        json!({
            "name": title(outcome, check),
            "score": score,
            "max_score": check.max_score,
            "status": if passed { "passed" } else { "failed" },
            "output": check.message,
            "output_format": "text",
            "visibility": "visible",
        })
    };
    let remarks = provisional(outcome)
        .into_iter()
        .chain(outcome.notes.clone());
    json!({
        "score": total(outcome),
        "output": Vec::from_iter(remarks).join("\n"),
        "output_format": "text",
        "tests": Vec::from_iter(outcome.report.checks.iter().map(test)),
    })
}

/// `variable` reads the job's environment.
pub fn classroom50_result(
    outcome: &Outcome,
    variable: impl Fn(&str) -> Option<String>,
) -> Result<Value> {
    let test = |check| {
        let (score, passed) = earned(outcome, check);
        json!({
            "test-name": title(outcome, check),
            "passed": passed,
            "score": score,
            "max-score": check.max_score,
        })
    };
    let mut result = json!({
        "schema": "classroom50/result/v1",
        "datetime": jiff::Timestamp::now().strftime("%Y-%m-%dT%H:%M:%SZ").to_string(),
        "score": total(outcome),
        "max-score": outcome.report.max_score,
        "tests": Vec::from_iter(outcome.report.checks.iter().map(test)),
    });
    for (key, name) in [
        ("classroom", "CLASSROOM"),
        ("assignment", "ASSIGNMENT"),
        ("assignment_type", "ASSIGNMENT_TYPE"),
        ("owner", "OWNER"),
        ("submission", "SUBMISSION_TAG"),
        ("commit", "COMMIT_URL"),
        ("release", "RELEASE_URL"),
        ("review", "REVIEW_URL"),
    ] {
        let value =
            variable(name).with_context(|| format!("{name} is not set; Classroom 50 sets it"))?;
        result[key] = value.into();
    }
    Ok(result)
}
