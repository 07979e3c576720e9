//! `course check`

use anstream::{print, println};
use anyhow::Result;
use catalog::Course;
use grader::Submission;

use crate::cli::CheckOptions;
use crate::exit::Exit;
use crate::{feedback, student};

pub fn run(course: &Course, options: CheckOptions) -> Result<Exit> {
    let public = course;
    let course = &super::with_private(public, options.private.as_deref())?;
    let exercise = match options.which.name() {
        Some(name) => course.exercise(name)?,
        None => course.exercise(&student::named(public, None)?.name)?,
    };
    let submission = Submission::read(&exercise, options.from.as_ref().unwrap_or(&exercise.dir))?;
    let seed = options.seed.unwrap_or_else(|| fastrand::u64(..));
    let grader = student::grader(course, options.sandbox)?;
    let report = student::grade(&grader, &exercise, &submission, seed);
    if runner::is_interrupted() {
        return Ok(Exit::Interrupted);
    }

    let is_own_work = options.from.is_none();
    if is_own_work {
        student::remember(course, &report);
    }
    if options.json {
        println!("{}", serde_json::to_string_pretty(&report)?);
    } else {
        print!("{}", feedback::render(&report));
        if is_own_work {
            let next = student::after_a_check(&exercise, &report);
            println!("{}", feedback::paragraph(&format!("Next: {next}")));
        }
    }
    Ok(report.status.into())
}
