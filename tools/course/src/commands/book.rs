//! `course book`. The work is done by `press`, a binary of its own, so that a student's first lab
//! does not wait for mdBook to compile.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use catalog::Course;
use runner::{Job, Limits};
use toolchain::Package;

use crate::exit::Exit;
use crate::meter::Meter;
use crate::terminal;

pub fn run(course: &Course, serve: bool) -> Result<Exit> {
    let mut job = press(course, &course.root)?.echo();
    if serve {
        let a_term = Duration::from_secs(120 * 24 * 3600);
        job = job.arg("--serve").limits(Limits {
            wall: a_term,
            ..Limits::generous()
        });
    }
    Ok(if job.run()?.succeeded() {
        Exit::Success
    } else {
        Exit::Usage
    })
}

/// Runs `course`'s press on the course at `root`.
pub fn press(course: &Course, root: &Path) -> Result<Job> {
    let job = Job::new(
        program(course)?,
        &std::env::current_dir()?,
        Limits::generous(),
    );
    Ok(job.inherit_env(|_| true).arg("--course").arg(root))
}

/// The course's own press where it has the source, and otherwise the one beside this binary.
fn program(course: &Course) -> Result<PathBuf> {
    let source = course.root.join("tools/press");
    let found = if source.is_dir() {
        terminal::note(
            "Building the book; the first time, compiling mdBook takes a few minutes ...",
        );
        let _meter = Meter::spinner("Compiling");
        Package::build_as("tool", &source, &course.target_dir())?.program("press")
    } else {
        let name = format!("press{}", std::env::consts::EXE_SUFFIX);
        Some(std::env::current_exe()?.with_file_name(name)).filter(|path| path.is_file())
    };
    found.context("this course has no tools/press, and there is no press beside this program")
}
