//! `course list`, and `course` alone.

use std::fmt::Write;

use anstream::println;
use anyhow::Result;
use catalog::Course;
use desk::{Standing, State};
use grader::Status;
use serde_json::{Value, json};

use crate::exit::Exit;
use crate::student;
use crate::terminal::{BOLD, GOOD, UNDECIDED};

const BAR: usize = 20;

pub fn run(course: &Course, json: bool) -> Result<Exit> {
    let standings = student::standings(course)?;
    if json {
        let exercises = Vec::from_iter(standings.iter().map(|it| entry(course, it)));
        println!("{:#}", json!({ "schema": 1, "exercises": exercises }));
        return Ok(Exit::Success);
    }

    let names = widest(standings.iter().map(|it| &*it.exercise.name));
    let lectures = widest(standings.iter().map(|it| &*it.exercise.lecture));
    let next = desk::next(&standings).map(|next| &next.exercise.name);
    let mut marks = catalog::map_on_all_cores(standings.iter().collect(), marks).into_iter();
    let mut text = String::new();
    for (title, part) in parts(course, &standings) {
        writeln!(text, "{BOLD}{title}{BOLD:#}: {}", summary(part))?;
        for (standing, marks) in part.iter().zip(&mut marks) {
            let (name, lecture) = (&standing.exercise.name, &standing.exercise.lecture);
            let pointer = if next == Some(name) { '>' } else { ' ' };
            writeln!(
                text,
                "{pointer} {name:names$}  {lecture:lectures$}  {marks}"
            )?;
        }
        text.push('\n');
    }
    println!("{text}{}", student::next_step(course, &standings));
    Ok(Exit::Success)
}

pub fn overview(course: &Course) -> Result<Exit> {
    let standings = student::standings(course)?;
    println!("{BOLD}{}{BOLD:#}: {}\n", course.title, summary(&standings));
    let titles = widest(parts(course, &standings).map(|(title, _)| title));
    for (title, part) in parts(course, &standings) {
        let filled = BAR * passed(part) / part.len();
        let (done, left) = ("#".repeat(filled), "-".repeat(BAR - filled));
        let count = format!("{}/{}", passed(part), part.len());
        println!("  {title:titles$}  [{GOOD}{done}{GOOD:#}{left}]  {count}");
    }
    println!("\n{}", student::next_step(course, &standings));
    println!("\n`cargo course list` shows each exercise, and `cargo course --help` each command.");
    Ok(Exit::Success)
}

fn parts<'a>(
    course: &'a Course,
    standings: &'a [Standing],
) -> impl Iterator<Item = (&'a str, &'a [Standing])> {
    let title = |standing: &Standing| {
        let part = course.part_of(&standing.exercise.lecture);
        part.map_or("Other exercises", |part| &part.title)
    };
    let runs = standings.chunk_by(move |a, b| title(a) == title(b));
    runs.map(move |run| (title(&run[0]), run))
}

fn widest<'a>(texts: impl Iterator<Item = &'a str>) -> usize {
    texts.map(|text| text.chars().count()).max().unwrap_or(0)
}

fn passed(standings: &[Standing]) -> usize {
    standings.iter().filter(|it| it.has_passed()).count()
}

fn summary(standings: &[Standing]) -> String {
    let graded = || standings.iter().filter(|it| it.exercise.graded);
    let score: u32 = graded().flat_map(|it| &it.report).map(|it| it.score).sum();
    let most: u32 = graded().map(|it| it.exercise.max_score()).sum();
    let (passed, all) = (passed(standings), standings.len());
    format!("{passed} of {all} passed, {score} of {most} marks")
}

fn entry(course: &Course, standing: &Standing) -> Value {
    let (exercise, report) = (&standing.exercise, standing.report.as_ref());
    json!({
        "graded": exercise.graded,
        "name": exercise.name,
        "kind": exercise.kind,
        "dir": exercise.relative_dir(),
        "editable": exercise.editable,
        "max_score": exercise.max_score(),
        "title": exercise.title,
        "lecture": exercise.lecture,
        "part": course.part_of(&exercise.lecture).map(|part| &part.title),
        "status": report.map(|report| report.status),
        "score": report.map(|report| report.score),
    })
}

fn marks(standing: &Standing) -> String {
    let marks = match &standing.report {
        None if standing.state() == State::Begun => "begun, not checked yet".into(),
        None => "not checked yet".into(),
        Some(report) => {
            let marks = format!("{}/{}", report.score, report.max_score);
            match report.status {
                Status::Passed => format!("{GOOD}{marks}{GOOD:#}"),
                Status::Pending => format!("{UNDECIDED}at least {marks}{UNDECIDED:#}"),
                _ => marks,
            }
        }
    };
    let remarks = [
        standing.is_edited_since().then_some(", edited since"),
        (!standing.exercise.graded).then_some(" (practice)"),
    ];
    marks + &String::from_iter(remarks.into_iter().flatten())
}
