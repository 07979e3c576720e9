//! Whether this machine can grade an exercise, shown by grading the staff's own answer.

use anyhow::{Result, bail, ensure};
use catalog::{Course, Exercise};
use grader::{Grader, Regrade, Report, Submission, Verdict};
use runner::MIB;

const LEAST_ROOM: u64 = 1024 * MIB;

/// The report of the staff's solution, if this copy of the course has one.
pub(crate) fn check(
    course: &Course,
    grader: &Grader,
    exercise: &Exercise,
    seed: u64,
    waived: &[String],
) -> Result<Option<Report>> {
    require_room(course)?;
    let solution = exercise.staff_dir().join("solution");
    let has_solution = solution.is_dir();
    let submission = match has_solution {
        true => Submission::read(exercise, &solution)?,
        false => Submission::baseline(exercise)?,
    };
    let how = Regrade { waived, kept: &[] };
    let report = grader.regrade(exercise, &submission, seed, how);
    if let Some(error) = &report.error {
        bail!("nothing was graded, because the grader does not work here: {error}");
    }
    for check in &report.checks {
        let (name, message) = (&check.name, &check.message);
        ensure!(
            check.verdict != Verdict::Unavailable,
            "nothing was graded, because this machine cannot run the check `{name}`. {message}\n\
             To mark the whole class without it, add --waive {name}"
        );
        ensure!(
            check.verdict != Verdict::Fail || !has_solution,
            "nothing was graded, because the staff's solution fails `{name}` here. {message}"
        );
    }
    Ok(has_solution.then_some(report))
}

/// One submission may write half of this.
pub(crate) fn require_room(course: &Course) -> Result<()> {
    let (target, root) = (course.target_dir(), &course.root);
    let dir = if target.exists() { &target } else { root };
    ensure!(
        runner::free_space(dir).is_none_or(|bytes| bytes >= LEAST_ROOM),
        "the disk that holds {} has less than 1 GiB free",
        dir.display()
    );
    Ok(())
}
