//! What the commands of the student's loop share: which exercise is meant, grading the working copy,
//! and what to do next.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use catalog::{ANSWERS, Course, Exercise, WRITEUP};
use desk::{Progress, Standing, State};
use grader::{Grader, Report, Status, Submission, Verdict};

use crate::meter::Meter;
use crate::terminal::{self, short};
use crate::{commands, meter};

pub fn progress(course: &Course) -> Progress<'_> {
    Progress::of(course, terminal::warning)
}

/// The exercise of that name, or else the one whose folder this is.
pub fn meant(course: &Course, name: Option<&str>) -> Result<Option<Exercise>> {
    Ok(match name {
        Some(name) => Some(course.exercise(name)?),
        None => course.exercise_at(Path::new("."))?,
    })
}

pub fn named(course: &Course, name: Option<&str>) -> Result<Exercise> {
    meant(course, name)?
        .context("name an exercise, or go into its folder; `cargo course list` shows them")
}

/// As [`meant`], or else the one that the student is working on.
pub fn named_or_current(course: &Course, name: Option<&str>) -> Result<Exercise> {
    if let Some(exercise) = meant(course, name)? {
        return Ok(exercise);
    }
    let standings = standings(course)?;
    let next = desk::next(&standings).map(|next| next.exercise.clone());
    next.context("every exercise is done; name the one that you mean")
}

/// A report that cannot be read costs only its own row.
pub fn standings(course: &Course) -> Result<Vec<Standing>> {
    // A damaged report takes a grading, so those wait until the sound ones have been read.
    let if_sound = |exercise| match progress(course).latest(&exercise, || bail!("damaged")) {
        Ok(report) => Ok(Standing::new(progress(course), exercise, report)),
        Err(_) => Err(Box::new(exercise)),
    };
    let repaired = |exercise: Box<Exercise>| {
        let regrade = || {
            let submission = Submission::read(&exercise, &exercise.dir)?;
            let grader = grader(course, false)?;
            Ok(grade(&grader, &exercise, &submission, fastrand::u64(..)))
        };
        let report = progress(course).latest(&exercise, regrade);
        let report = report.unwrap_or_else(|error| {
            terminal::warning(&format!("{error:#}"));
            None
        });
        Standing::new(progress(course), *exercise, report)
    };
    let read = catalog::map_on_all_cores(course.exercises()?, if_sound).into_iter();
    Ok(read.map(|it| it.unwrap_or_else(repaired)).collect())
}

/// A grader that has the machine to itself, and moves the progress bar.
pub fn grader(course: &Course, sandboxed: bool) -> Result<Grader<'_>> {
    let grader = commands::grader(course, sandboxed)?.with_spare_core();
    Ok(grader.reporting_to(|step| _ = meter::step(step)))
}

pub fn grade(grader: &Grader, exercise: &Exercise, submission: &Submission, seed: u64) -> Report {
    let title = format!("Checking {}", exercise.name);
    let _meter = Meter::bar(&title, exercise.checks.len()).ticking();
    grader.grade(exercise, submission, seed)
}

/// With it, a new measurement agrees with the latest check's.
pub fn latest_seed(course: &Course, exercise: &Exercise) -> Option<u64> {
    let latest = progress(course).latest(exercise, || anyhow::bail!("it is damaged"));
    latest.ok()??.seed.parse().ok()
}

/// Failing to remember a mark is no reason not to show it.
pub fn remember(course: &Course, report: &Report) {
    if let Err(error) = progress(course).save(report) {
        terminal::warning(&format!("your progress was not saved: {error:#}"));
    }
}

/// The built book's folder: the reader's own build, or else the handout's.
pub fn book(course: &Course) -> Option<PathBuf> {
    let places = [
        course.target_dir().join("book"),
        course.root.join("book/html"),
    ];
    places
        .into_iter()
        .find(|dir| dir.join("index.html").is_file())
}

/// `cargo course VERB`, with the exercise's name unless it goes without saying.
pub fn command(verb: &str, exercise: &Exercise) -> String {
    let here = dunce::canonicalize(".").unwrap_or_default();
    match here.starts_with(&exercise.dir) {
        true => format!("`cargo course {verb}`"),
        false => format!("`cargo course {verb} {}`", exercise.name),
    }
}

/// The one file of code that a student edits, or else the folder of them all.
pub fn code_of(exercise: &Exercise) -> String {
    let code = Vec::from_iter(exercise.checked_files().filter(|file| *file != ANSWERS));
    match code[..] {
        [] => short(&exercise.dir.join(ANSWERS)),
        [only] if !exercise.allow_modules => short(&exercise.dir.join(only)),
        _ => format!("your files in {}", short(&exercise.dir.join("src"))),
    }
}

pub fn after_a_check(exercise: &Exercise, report: &Report) -> String {
    let first = |verdict| report.checks.iter().find(|check| check.verdict == verdict);
    if let Some(failed) = first(Verdict::Fail) {
        let file = match failed.instrument.as_str() {
            "question" => short(&exercise.dir.join(ANSWERS)),
            _ => code_of(exercise),
        };
        let hint = command("hint", exercise);
        return match failed.ratio {
            Some(_) => {
                let explain = command("explain", exercise);
                format!("edit {file}. {explain} shows the cost of each line; {hint} gives a hint.")
            }
            None => format!("edit {file}. {hint} gives a hint."),
        };
    }
    match report.status {
        Status::Passed if !exercise.criteria.is_empty() => format!(
            "finish {}, for which a person gives the other {} points. Then {} packs it with your code.",
            short(&exercise.dir.join(WRITEUP)),
            exercise.writeup_points(),
            command("submit", exercise)
        ),
        Status::Passed if exercise.staff_dir().is_dir() => format!(
            "compare your answer with {}; `cargo course` says what follows.",
            command("solution", exercise)
        ),
        Status::Passed => "`cargo course` says what follows.".into(),
        Status::Pending if first(Verdict::Unavailable).is_none() => {
            "do as the undecided check says, and check again.".into()
        }
        _ => "`cargo course doctor` says what this machine lacks.".into(),
    }
}

pub fn next_step(course: &Course, standings: &[Standing]) -> String {
    let Some(next) = desk::next(standings) else {
        return match standings.iter().any(|it| it.state() == State::Undecided) {
            true => {
                "Next: have the undecided checks graded on Linux; `cargo course doctor` says how."
            }
            false => "Every exercise is done.",
        }
        .into();
    };
    let exercise = &next.exercise;
    let page = exercise
        .section
        .as_ref()
        .map_or(&exercise.lecture, |link| &link.page);
    let chapter = match book(course) {
        Some(book) => short(&book.join(format!("{page}.html"))),
        None => format!("{page}.html, which `cargo course book` builds"),
    };
    let verb = match next.state() {
        State::Begun => "carry on with",
        _ => "begin",
    };
    format!(
        "Next: {verb} {}.\n  Read   {chapter}\n  Task   {}\n  Check  {}, which checks each time that you save",
        exercise.name,
        short(&exercise.dir.join("README.md")),
        command("watch", exercise)
    )
}
