//! `tests`: the public tests, and the hidden ones where the course has them.
//!
//! A test that calls `exit(0)` makes a test program succeed. So each test runs in a process of its
//! own, and counts only if the test runner then says that it passed.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use catalog::Exercise;
use runner::End;
use tempfile::TempDir;

use crate::attempt::{Attempt, Pace};
use crate::build::Builder;
use crate::setback::{Panic, Setback};
use crate::{Verdict, cache};

const PUBLIC: &str = "tests";
const HIDDEN: &str = "staff/tests";

pub(crate) fn has_hidden_tests(exercise: &Exercise) -> bool {
    files(exercise, HIDDEN).is_ok_and(|files| files.iter().any(|file| is_root(file)))
}

pub(super) fn run(attempt: &Attempt) -> Result<String, Setback> {
    let (library, suite) = build_public(attempt)?;
    let (public, mut failures) = suite.run(attempt)?;
    let public_failures = failures.len();
    let (hidden, more) = run_hidden(attempt, &library).map_err(|setback| {
        setback.discreetly("A hidden test did not compile against your code, or did not finish.")
    })?;
    failures.extend(more);

    let (count, total) = (failures.len(), public + hidden);
    let tally = format!("{count} of {total} tests failed.");
    match failures.into_iter().next() {
        Some(Setback::Verdict {
            message, locations, ..
        }) => {
            let failed = Setback::failed(format!("{tally} {message}")).at(locations);
            Err(match public_failures {
                0 => failed.discreetly(format!(
                    "{tally} Every public test passed. The hidden ones try other cases of the same task."
                )),
                _ => failed,
            })
        }
        Some(broken) => Err(broken),
        None if total == 0 => Err(anyhow!("the exercise has no tests in {PUBLIC}/").into()),
        None if hidden == 0 => Ok(format!("All {total} tests passed.")),
        None => Ok(format!(
            "All {total} tests passed, {hidden} of them hidden."
        )),
    }
}

/// Compiled tests. Their files go when it does, so that no other run can read a hidden test.
struct Suite {
    /// Each root, and its program.
    programs: Vec<(String, PathBuf)>,
    _dir: TempDir,
}

impl Suite {
    /// Compiles the tests in the last of `folders`, under `place`.
    fn build(
        builder: &Builder,
        exercise: &Exercise,
        library: &Path,
        folders: &[&str],
        place: &Path,
    ) -> Result<Self, Setback> {
        let (mut all, mut roots) = (Vec::new(), Vec::new());
        for folder in folders {
            roots = files(exercise, folder)?;
            all.extend(roots.clone());
        }
        roots.retain(|file| is_root(file));
        let dir = cache::scratch_in(place)?;
        let programs = builder.tests(library, &all, &roots, dir.path())?;
        Ok(Self {
            programs: roots.into_iter().zip(programs).collect(),
            _dir: dir,
        })
    }

    /// The number of tests, and their failures.
    fn run(self, attempt: &Attempt) -> Result<(usize, Vec<Setback>), Setback> {
        let (mut total, mut failures) = (0, Vec::new());
        for (root, program) in &self.programs {
            for name in list(attempt, program)? {
                total += 1;
                failures.extend(run_one(attempt, root, program, &name)?);
            }
        }
        Ok((total, failures))
    }
}

/// The library for tests, and the public ones. A fault in the driver is reported before theirs.
fn build_public(attempt: &Attempt) -> Result<(PathBuf, Suite), Setback> {
    let (builder, exercise, place) = (&attempt.builder, attempt.exercise, attempt.folder()?);
    let build = || {
        let library = builder.library_for_tests()?;
        let suite = Suite::build(builder, exercise, &library, &[PUBLIC], &place)?;
        Ok((library, suite))
    };
    if !attempt.grader.has_spare_core {
        return attempt.driver().and_then(|_| build());
    }
    let (built, driver) = runner::side_by_side(build, || attempt.driver());
    driver.and(built)
}

fn run_hidden(attempt: &Attempt, library: &Path) -> Result<(usize, Vec<Setback>), Setback> {
    let (builder, place) = (&attempt.builder, attempt.folder()?);
    Suite::build(
        builder,
        attempt.exercise,
        library,
        &[PUBLIC, HIDDEN],
        &place,
    )?
    .run(attempt)
}

/// `Some` for a test that failed. One that reached a limit ends the check, since every further
/// test would probably wait for the same limit.
fn run_one(
    attempt: &Attempt,
    root: &str,
    program: &Path,
    name: &str,
) -> Result<Option<Setback>, Setback> {
    let options = [
        "--exact",
        name,
        "--include-ignored",
        "--nocapture",
        "--test-threads=1",
    ];
    let run = attempt.job(program, Pace::Native)?.args(options).run()?;
    let summary = run
        .stdout
        .trim_end()
        .lines()
        .next_back()
        .unwrap_or_default();
    if run.succeeded() && summary.starts_with("test result: ok. 1 passed;") {
        return Ok(None);
    }
    let kind = if root.starts_with(HIDDEN) {
        "hidden test"
    } else {
        "test"
    };
    let explained = Setback::of_run(
        &format!("In the {kind} `{name}`, your code"),
        &run,
        attempt.exercise,
    );
    match Panic::find(&run.stderr) {
        _ if matches!(run.end, End::Stopped(_) | End::Signalled(9 | 15)) => Err(explained),
        Some(Panic { file, line, text }) if file == root => {
            let message = format!("The {kind} `{name}` failed at {file}:{line}:\n{text}");
            Ok(Some(Setback::new(Verdict::Fail, message)))
        }
        _ => Ok(Some(explained)),
    }
}

fn list(attempt: &Attempt, program: &Path) -> Result<Vec<String>, Setback> {
    let run = attempt.job(program, Pace::Native)?.arg("--list").run()?;
    let summary = run
        .stdout
        .trim_end()
        .lines()
        .next_back()
        .unwrap_or_default();
    if !run.succeeded() || !summary.ends_with(" benchmarks") {
        return Err(Setback::of_run(
            "Before any test, your code",
            &run,
            attempt.exercise,
        ));
    }
    let names = run
        .stdout
        .lines()
        .filter_map(|line| line.strip_suffix(": test"));
    Ok(names.map(str::to_owned).collect())
}

fn files(exercise: &Exercise, folder: &str) -> Result<Vec<String>> {
    let names = catalog::files_under(&exercise.dir.join(folder))?;
    Ok(names
        .iter()
        .map(|name| format!("{folder}/{name}"))
        .collect())
}

/// As for cargo, each `.rs` file directly in a tests folder is a program.
fn is_root(file: &str) -> bool {
    file.ends_with(".rs")
        && file
            .rsplit_once('/')
            .is_some_and(|(dir, _)| dir == PUBLIC || dir == HIDDEN)
}
