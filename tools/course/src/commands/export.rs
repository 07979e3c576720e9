//! `course export`

use std::path::{Path, PathBuf};

use anstream::println;
use anyhow::{Result, ensure};
use catalog::Course;
use clap::{Args, Subcommand};
use classroom::{Class, export};

use crate::cli::Private;
use crate::exit::Exit;

#[derive(Subcommand)]
pub enum Kind {
    /// A zip of the feedback pages, named as the bulk download was
    Feedback(OfRun),
    /// A JUnit XML file, with a suite for each student
    Junit(OfRun),
    /// A folder of the students' Rust files and the starter, for MOSS or JPlag
    Sources {
        #[command(flatten)]
        of: OfRun,
        #[command(flatten)]
        private: Private,
    },
    /// A Gradescope autograder, as a zip. It holds the hidden tests
    Gradescope(OfExercise),
    /// A Classroom 50 grader, as a folder. It holds nothing of the staff's
    Classroom50(OfExercise),
}

#[derive(Args)]
pub struct OfRun {
    /// The folder that `grade` or `merge` wrote
    dir: PathBuf,
    #[arg(long, value_name = "PATH")]
    out: PathBuf,
}

#[derive(Args)]
pub struct OfExercise {
    /// The exercise
    name: String,
    #[arg(long, value_name = "PATH")]
    out: PathBuf,
    #[command(flatten)]
    private: Private,
}

pub fn run(course: &Course, kind: &Kind) -> Result<Exit> {
    let laid = |private: &Private| super::with_private(course, private.private.as_deref());
    let out = match kind {
        Kind::Feedback(OfRun { dir, out }) => {
            write(out, "zip", &export::feedback_zip(&Class::open(dir)?)?)?
        }
        Kind::Junit(OfRun { dir, out }) => {
            write(out, "xml", export::junit(&Class::open(dir)?).as_bytes())?
        }
        Kind::Sources { of, private } => {
            let class = Class::open(&of.dir)?;
            ensure!(
                private.private.is_some() || !class.was_private(),
                "that run was graded with --private; pass it here too, for its starter"
            );
            export::write_sources(&class, &laid(private)?.exercise(class.exercise())?, &of.out)?;
            &of.out
        }
        Kind::Gradescope(OfExercise { name, out, private }) => {
            let course = laid(private)?;
            write(
                out,
                "zip",
                &export::gradescope_zip(&course, &course.exercise(name)?)?,
            )?
        }
        Kind::Classroom50(OfExercise { name, out, private }) => {
            let course = laid(private)?;
            export::classroom50_grader(&course, &course.exercise(name)?, out)?;
            out
        }
    };
    println!("Wrote {}.", out.display());
    Ok(Exit::Success)
}

/// The file is replaced, so a name with another extension is refused: it may be something else.
fn write<'a>(out: &'a Path, extension: &str, bytes: &[u8]) -> Result<&'a Path> {
    let fits = out
        .extension()
        .is_some_and(|it| it.eq_ignore_ascii_case(extension));
    ensure!(fits, "--out needs a name that ends in .{extension}");
    desk::write_whole(out, bytes).map(|()| out)
}
