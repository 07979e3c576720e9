//! `course explain`

use std::path::{Path, PathBuf};

use anstream::println;
use anyhow::Result;
use catalog::Course;
use explain::Findings;
use grader::{Analysis, Status, Submission};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use crate::exit::Exit;
use crate::meter::Meter;
use crate::terminal::BOLD;
use crate::{feedback, student};

pub fn run(course: &Course, name: Option<&str>, out: Option<PathBuf>) -> Result<Exit> {
    let exercise = &student::named_or_current(course, name)?;
    let out = super::destination(course, out, "explain", exercise, "html")?;
    let submission = &Submission::read(exercise, &exercise.dir)?;
    let grader = student::grader(course, false)?;
    let seed = student::latest_seed(course, exercise).unwrap_or_else(|| fastrand::u64(..));
    let report = &student::grade(&grader, exercise, submission, seed);
    let analyse = |subject| {
        let _meter = Meter::bar("Measuring each line", Analysis::STEPS).ticking();
        grader.analyse(exercise, submission, subject, seed)
    };
    let subject = explain::subject(exercise, report).filter(|_| report.status != Status::Error);
    let analysis = subject.map(analyse).transpose()?;
    if runner::is_interrupted() {
        return Ok(Exit::Interrupted);
    }
    if report.status == Status::Error {
        println!("{}", feedback::render(report));
        return Ok(Exit::GraderBroke);
    }
    student::remember(course, report);

    let findings = Findings {
        course,
        exercise,
        submission,
        report,
        analysis: analysis.as_ref(),
    };
    let book = student::book(course).and_then(|book| address(&book, out.parent()?));
    desk::write_whole(&out, findings.page(book.as_deref()).as_bytes())?;
    let diagnosis = findings.diagnosis();
    println!(
        "{BOLD}{}: {}/{}{BOLD:#}",
        exercise.name, report.score, report.max_score
    );
    println!("{}", feedback::indented(&diagnosis.sentences.join(" ")));
    for section in diagnosis.reading {
        println!(
            "  Read \"{}\", in the chapter \"{}\".",
            section.heading, section.chapter
        );
    }
    println!("\nOpen the page in a browser: {}", out.display());
    Ok(Exit::Success)
}

/// Relative, so that it also works for a page that was written inside a container.
fn address(of: &Path, from: &Path) -> Option<String> {
    const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'.').remove(b'-');
    let path = pathdiff::diff_paths(of, from).filter(|path| path.is_relative())?;
    let encode =
        |part: &std::ffi::OsStr| Some(utf8_percent_encode(part.to_str()?, ESCAPED).to_string());
    let parts = std::iter::once(Some(".".into())).chain(path.iter().map(encode));
    Some(parts.collect::<Option<Vec<_>>>()?.join("/"))
}
