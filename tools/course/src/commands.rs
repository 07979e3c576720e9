//! One module for each command.

pub mod audit;
pub mod autograde;
pub mod book;
pub mod check;
pub mod completions;
pub mod container;
pub mod demo;
pub mod doctor;
pub mod explain;
pub mod export;
pub mod flame;
pub mod grade;
pub mod grade_one;
pub mod gradebook;
pub mod handout;
pub mod hint;
pub mod list;
pub mod measure;
pub mod merge;
pub mod new;
pub mod reset;
mod selection;
pub mod solution;
pub mod submit;
pub mod update;
pub mod verify;
pub mod watch;

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use catalog::{Course, Exercise};
use grader::Grader;
use runner::Sandbox;

use crate::terminal;

pub fn grader(course: &Course, sandboxed: bool) -> Result<Grader<'_>> {
    let sandbox = sandboxed.then(|| Sandbox::detect(&course.root)).transpose();
    let sandbox = sandbox.map_err(|why| anyhow!("--sandbox cannot be used: {why}"))?;
    Grader::new(course, sandbox, terminal::note)
}

/// The course, with the folder of `--private` over it.
fn with_private(course: &Course, private: Option<&Path>) -> Result<Course> {
    private.map_or_else(
        || Ok(course.clone()),
        |dir| classroom::lay_over(course, dir),
    )
}

/// `--out`, or else `target/FOLDER/EXERCISE.EXTENSION`. Since the file is replaced, a name with any
/// other extension is refused: it may be the student's work.
fn destination(
    course: &Course,
    out: Option<PathBuf>,
    folder: &str,
    exercise: &Exercise,
    extension: &str,
) -> Result<PathBuf> {
    let name = format!("{}.{extension}", exercise.name);
    let Some(out) = out else {
        return Ok(course.target_dir().join(folder).join(name));
    };
    let out = if out.is_dir() { out.join(name) } else { out };
    let fits = out
        .extension()
        .is_some_and(|it| it.eq_ignore_ascii_case(extension));
    let shown = out.display();
    ensure!(
        fits,
        "--out needs a folder, or a name that ends in .{extension}, and not {shown}"
    );
    Ok(std::path::absolute(out)?)
}
