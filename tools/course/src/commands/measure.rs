//! `course measure`

use anstream::println;
use anyhow::{Context, Result};
use catalog::{Course, Lecture};
use experiments::{Bench, QuietMachine, Results};
use instruments::Unavailable;

use crate::exit::Exit;
use crate::meter::Meter;
use crate::terminal::{self, BAD, GOOD};

pub fn run(course: &Course, name: &str, record: bool) -> Result<Exit> {
    let lecture = course.lecture(name)?;
    let outcome = if record {
        replace_recorded(course, &lecture)
    } else {
        measure_here(course, &lecture)
    };
    outcome.or_else(|error| {
        terminal::error(&error);
        Ok(if error.is::<Unavailable>() {
            Exit::Pending
        } else {
            Exit::Usage
        })
    })
}

/// Keeps each result as it comes, and skips what this machine cannot run.
fn measure_here(course: &Course, lecture: &Lecture) -> Result<Exit> {
    if let Some(need) = lecture
        .needs_linux_for
        .as_ref()
        .filter(|_| !cfg!(target_os = "linux"))
    {
        terminal::warning(&format!(
            "this lecture needs Linux for {need}, so some results will be missing or will not show \
             the effect. `cargo course container` opens a Linux shell."
        ));
    }
    let bench = build(course, lecture)?;
    let (mut results, mut exit) = (Results::default(), Exit::Success);
    let meter = Meter::bar(&lecture.name, lecture.experiments.len());
    for experiment in &lecture.experiments {
        terminal::step(&format!("Measuring {} ...", experiment.name));
        match bench.measure(experiment) {
            Ok(record) => {
                results.insert(&experiment.name, record);
                results.write(&Results::local_dir(course, lecture))?;
            }
            Err(error) => {
                let why = error
                    .downcast::<Unavailable>()
                    .context(experiment.name.clone())?;
                terminal::note(&format!("Skipped {}. {why}", experiment.name));
                exit = Exit::Pending;
            }
        }
    }
    drop(meter);
    show_claims(lecture, &results);
    println!("\nNext: `cargo course book` shows these results beside the recorded ones.");
    Ok(exit)
}

/// Writes nothing unless every experiment ran, each timed one between two quiet controls.
fn replace_recorded(course: &Course, lecture: &Lecture) -> Result<Exit> {
    let machine = QuietMachine::lock()?;
    let bench = build(course, lecture)?;
    let mut results = Results::default();
    let meter = Meter::bar(&lecture.name, lecture.experiments.len());
    for experiment in &lecture.experiments {
        terminal::step(&format!("Recording {} ...", experiment.name));
        let control = || {
            if experiment.is_timed() {
                machine.check()
            } else {
                Ok(())
            }
        };
        control()?;
        results.insert(
            &experiment.name,
            bench.measure(experiment).context(experiment.name.clone())?,
        );
        control()?;
    }
    drop(meter);
    let dir = Results::recorded_dir(lecture);
    results.write(&dir)?;
    show_claims(lecture, &results);
    println!("\nRecorded in {}.", terminal::short(&dir));
    Ok(Exit::Success)
}

fn build<'a>(course: &'a Course, lecture: &'a Lecture) -> Result<Bench<'a>> {
    terminal::note(&format!("Building {} ...", lecture.name));
    let _meter = Meter::spinner("Compiling");
    Bench::build(course, lecture)
}

fn show_claims(lecture: &Lecture, results: &Results) {
    for claim in &lecture.claims {
        let evidence = match results.value(&claim.value) {
            Ok(value) => {
                let (style, verdict) = if claim.holds_for(value) {
                    (GOOD, "holds")
                } else {
                    (BAD, "does not hold")
                };
                format!(
                    "{style}{verdict} here{style:#}: {}, against {}",
                    claim.format.show(value),
                    claim.bounds()
                )
            }
            Err(error) => format!("not checked: {error}"),
        };
        println!("\n{}\n  {evidence}", claim.says);
    }
}
