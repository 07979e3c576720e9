//! A grader for one exercise, to upload to a service: the course's sources and the service's scripts.

use std::fs;
use std::path::Path;

use anyhow::Result;
use catalog::{Course, Exercise, files_under};

use crate::contents::{copy, copy_for_students, write_folder};

const SETUP: &str = include_str!("../../templates/setup.sh");
const GRADESCOPE: &str = include_str!("../../templates/run_autograder.sh");
const CLASSROOM_50: &str = include_str!("../../templates/autograder.py");

/// It holds the exercise's hidden tests and its solution.
pub fn gradescope_zip(course: &Course, exercise: &Exercise) -> Result<Vec<u8>> {
    let scratch = tempfile::tempdir()?;
    let dir = scratch.path();
    lay_out(course, exercise, dir, ("run_autograder", GRADESCOPE))?;
    let staff = dir
        .join("course")
        .join(exercise.relative_dir())
        .join("staff");
    for name in files_under(&exercise.staff_dir())? {
        if name.starts_with("tests/") || name.starts_with("solution/") {
            copy(&exercise.staff_dir().join(&name), &staff.join(&name))?;
        }
    }
    let read = |name: String| Ok((name.clone(), fs::read(dir.join(name))?));
    super::zip(files_under(dir)?.into_iter().map(read))
}

/// Students can read it, so it holds nothing of the staff's.
pub fn classroom50_grader(course: &Course, exercise: &Exercise, out: &Path) -> Result<()> {
    write_folder(out, |draft| {
        lay_out(course, exercise, draft, ("autograder.py", CLASSROOM_50))
    })
}

fn lay_out(
    course: &Course,
    exercise: &Exercise,
    dir: &Path,
    (name, script): (&str, &str),
) -> Result<()> {
    copy_for_students(course, std::slice::from_ref(exercise), &dir.join("course"))?;
    fs::write(dir.join("exercise"), format!("{}\n", exercise.name))?;
    fs::write(dir.join("setup.sh"), SETUP)?;
    Ok(fs::write(dir.join(name), script)?)
}
