//! `course gradebook`

use std::path::PathBuf;

use anstream::println;
use anyhow::{Result, ensure};
use clap::Args;
use classroom::{Class, Gradebook, Roster};

use crate::exit::Exit;
use crate::terminal;

#[derive(Args)]
pub struct Options {
    /// The folders that `grade` or `merge` wrote
    #[arg(value_name = "DIR", required = true)]
    runs: Vec<PathBuf>,
    /// Your gradebook, as the service exported it
    #[arg(long, value_name = "EXPORT.csv")]
    into: PathBuf,
    /// The column to fill, once for each DIR [default: the one named as the exercise]
    #[arg(long, value_name = "TITLE")]
    column: Vec<String>,
    /// The file to write, and then import
    #[arg(long, value_name = "FILLED.csv")]
    out: PathBuf,
    /// A CSV file that ties the runs' ids to the gradebook's
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,
    /// The column's maximum, once for each DIR [default: the one that the export states]
    #[arg(long, value_name = "POINTS")]
    max: Vec<f64>,
}

pub fn run(options: &Options) -> Result<Exit> {
    let count = options.runs.len();
    for (flag, given) in [
        ("--column", options.column.len()),
        ("--max", options.max.len()),
    ] {
        ensure!(
            [0, count].contains(&given),
            "give {flag} once for each run, in their order"
        );
    }
    let is_sound = |maximum: &f64| maximum.is_finite() && *maximum > 0.0;
    ensure!(options.max.iter().all(is_sound), "--max must be above 0");
    let mut gradebook = Gradebook::read(&options.into)?;
    ensure!(
        dunce::canonicalize(&options.out).ok() != dunce::canonicalize(&options.into).ok(),
        "--out must be another file than --into, so that your export stays as it is"
    );
    let roster = options.roster.as_deref().map(Roster::read).transpose()?;

    let mut fillings = Vec::new();
    for (at, dir) in options.runs.iter().enumerate() {
        let class = Class::open(dir)?;
        let title = options.column.get(at).map_or(class.exercise(), |it| it);
        let maximum = options.max.get(at).copied();
        fillings.push(gradebook.fill(&class, title, maximum, roster.as_ref())?);
        for warning in class.later_warnings() {
            terminal::warning(&terminal::inert(warning));
        }
    }
    desk::write_whole(&options.out, &gradebook.bytes())?;
    for filling in &fillings {
        println!("Filled {} in {:?}.", filling.filled, filling.column);
        for remark in &filling.remarks {
            println!("  - {}", terminal::inert(remark));
        }
    }
    if fillings.iter().any(|filling| filling.has_unmatched) {
        terminal::warning(
            "some marks found no cell. --roster can tie their ids to the gradebook's.",
        );
    }
    println!("Wrote {}.", options.out.display());
    Ok(Exit::Success)
}
