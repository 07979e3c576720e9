//! `answer`: the submission's output on fresh inputs.

use catalog::{Exercise, Rule};

use super::listed;
use crate::attempt::{Attempt, Pace};
use crate::setback::Setback;

pub(super) fn run(attempt: &Attempt, cases: &[String]) -> Result<String, Setback> {
    let driver = attempt.driver()?;
    for case in cases {
        let job = attempt.solve(driver, case, Pace::Native)?;
        let next = case_after(attempt.exercise, case).filter(|_| attempt.grader.has_spare_core);
        let run = match next.map_or(Ok(None), |next| attempt.generator(next))? {
            // If generating fails, it fails again for the check that needs the input.
            Some(generate) => runner::side_by_side(generate, || job.run()).1,
            None => job.run(),
        };
        attempt.judge(
            &job,
            &run?,
            case,
            &format!("On the input `{case}`, your code"),
        )?;
    }
    Ok(format!(
        "The answer is right on fresh inputs: {}.",
        listed(cases)
    ))
}

/// Among the cases of all `answer` checks.
fn case_after<'a>(exercise: &'a Exercise, case: &str) -> Option<&'a String> {
    let cases = exercise.checks.iter().flat_map(|check| match &check.rule {
        Rule::Answer { cases, .. } => &cases[..],
        _ => &[],
    });
    cases.skip_while(|it| *it != case).nth(1)
}
