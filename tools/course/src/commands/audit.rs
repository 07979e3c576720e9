//! `course audit`

use std::path::PathBuf;
use std::time::Instant;

use anstream::println;
use anyhow::{Result, ensure};
use audit::{Ledger, Size, Tally};
use catalog::{Course, Entry, Exercise, Finding};
use clap::Args;

use super::selection;
use crate::exit::Exit;
use crate::meter::Meter;
use crate::terminal::{self, BOLD};

#[derive(Args)]
pub struct Options {
    /// Folders such as labs/loop-order [default: every exercise]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Grade in whole rounds, until there have been this many gradings
    #[arg(long, value_name = "N", default_value_t = 1000)]
    gradings: u16,
    /// Add rounds of the exercises with a clock check, until they have had this many
    #[arg(long, value_name = "N", default_value_t = 200)]
    timed: u16,
    /// Build and run the answers inside bubblewrap
    #[arg(long)]
    sandbox: bool,
}

pub fn run(course: &Course, options: &Options) -> Result<Exit> {
    let exercises = exercises(course, &options.paths)?;
    let grader = super::grader(course, options.sandbox)?;
    let size = Size {
        gradings: options.gradings.into(),
        timed: options.timed.into(),
    };
    let (visits, start) = (audit::plan(&exercises, size), Instant::now());
    let mut ledger = Ledger::default();
    let meter = Meter::bar("Auditing", visits.len());
    for (number, &visit) in (1..).zip(&visits) {
        let (name, condition) = (&visit.exercise.name, visit.condition.name());
        terminal::step(&format!(
            "{number} of {}: {name}, {condition}",
            visits.len()
        ));
        let gradings = audit::visit(&grader, visit, fastrand::u64(..));
        // What was interrupted says nothing about the grader.
        if runner::is_interrupted() {
            break;
        }
        for fault in gradings?.iter().flat_map(|grading| ledger.record(grading)) {
            terminal::finding(&Finding::Fails(fault));
        }
    }
    drop(meter);

    print_table(&ledger);
    let findings = ledger.findings();
    findings.iter().for_each(terminal::finding);
    println!(
        "\nThe audit took {:.1} minutes.",
        start.elapsed().as_secs_f64() / 60.0
    );
    Ok(findings
        .iter()
        .map(Exit::from)
        .fold(Exit::Success, Exit::and))
}

fn exercises(course: &Course, paths: &[PathBuf]) -> Result<Vec<Exercise>> {
    let mut exercises = Vec::new();
    for dir in selection::chosen(course, paths)? {
        if let Entry::Exercise(exercise) = course.entry(&dir)? {
            let staff = exercise.staff_dir();
            ensure!(
                staff.is_dir(),
                "{}: an audit needs the staff's answers, which a handout does not have",
                terminal::short(&staff)
            );
            exercises.push(exercise);
        }
    }
    ensure!(!exercises.is_empty(), "there is no exercise to audit there");
    Ok(exercises)
}

fn print_table(ledger: &Ledger) {
    type Cell = fn(&Tally) -> String;
    fn median(seconds: &[f64]) -> String {
        stats::median(seconds).map_or("-".into(), |median| format!("{median:.2} s"))
    }
    let rows: [(&str, Cell); 8] = [
        ("Gradings", |tally| tally.seconds.len().to_string()),
        ("  with a wrong verdict", |tally| tally.wrong.to_string()),
        ("  inconclusive or unavailable", |tally| {
            tally.undecided.to_string()
        }),
        ("  median time", |tally| median(&tally.seconds)),
        ("Clock checks", |tally| {
            tally.clock_seconds.len().to_string()
        }),
        ("  decided", |tally| tally.clocks_decided.to_string()),
        ("  median time", |tally| median(&tally.clock_seconds)),
        ("  wrong by the mean of ten runs", |tally| {
            tally.naive_wrong.to_string()
        }),
    ];
    let tallies = ledger.tallies();
    let names = tallies
        .keys()
        .map(|condition| format!("{:>10}", condition.name()));
    println!("\n{BOLD}{:32}{}{BOLD:#}", "", String::from_iter(names));
    for (title, cell) in rows {
        let cells = tallies.values().map(|tally| format!("{:>10}", cell(tally)));
        println!("{title:32}{}", String::from_iter(cells));
    }
    println!();
}
