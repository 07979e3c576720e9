//! `course grade-one`

use std::path::PathBuf;

use anstream::println;
use anyhow::Result;
use catalog::Course;
use clap::{Args, ValueEnum};
use classroom::{Student, export};
use grader::Grader;
use runner::Sandbox;

use crate::exit::Exit;
use crate::{feedback, terminal};

#[derive(Args)]
pub struct Options {
    /// The exercise
    name: String,
    /// The student's folder, zip or file, in any shape that `grade` takes
    #[arg(long, value_name = "PATH")]
    from: PathBuf,
    #[arg(long)]
    format: Format,
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// An id that the student's variant may come from [default: the name of PATH]
    #[arg(long, value_name = "ID")]
    student: Vec<String>,
    /// Take the ids from Gradescope's submission_metadata.json
    #[arg(long, value_name = "FILE", conflicts_with = "student")]
    metadata: Option<PathBuf>,
    /// Run the code with all your rights: only for a container that is thrown away
    #[arg(long)]
    no_sandbox: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Junit,
    Gradescope,
    Classroom50,
}

pub fn run(course: &Course, options: &Options) -> Result<Exit> {
    let exercise = course.exercise(&options.name)?;
    let own_name = options
        .from
        .file_stem()
        .unwrap_or_default()
        .to_string_lossy();
    let student = match &options.metadata {
        Some(file) => export::gradescope_student(file)?,
        None if options.student.is_empty() => Student::with_ids(&[own_name.into_owned()]),
        None => Student::with_ids(&options.student),
    };
    let grader = Grader::new(course, sandbox(course, options)?, terminal::note)?;
    let work = (student, &*options.from);
    let outcome = classroom::grade_one(course, &grader, &exercise, work, fastrand::u64(..))?;

    let text = match options.format {
        Format::Junit => export::junit_of_one(&outcome),
        Format::Gradescope => format!("{:#}\n", export::gradescope_results(&outcome)),
        Format::Classroom50 => {
            let result = export::classroom50_result(&outcome, |name| std::env::var(name).ok())?;
            format!("{result:#}\n")
        }
    };
    desk::write_whole(&options.out, text.as_bytes())?;
    let problem = outcome.problem.as_deref().map(terminal::inert);
    let log = problem.unwrap_or_else(|| feedback::render(&outcome.report.for_student()));
    println!("{}", classroom::without_commands(&log));
    Ok(Exit::Success)
}

fn sandbox(course: &Course, options: &Options) -> Result<Option<Sandbox>> {
    if options.no_sandbox {
        return Ok(None);
    }
    let sandbox = super::grade::sandbox(course, &[&options.from, &options.out]);
    // Gradescope gives each submission a container, in which there may be no namespaces.
    let weaker = |error| match options.format {
        Format::Gradescope => Sandbox::in_a_container().map_err(|_| error),
        _ => Err(error),
    };
    sandbox.or_else(weaker).map(Some)
}
