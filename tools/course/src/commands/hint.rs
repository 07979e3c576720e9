//! `course hint`

use anstream::println;
use anyhow::Result;
use catalog::{Course, Exercise};

use crate::exit::Exit;
use crate::terminal::{BOLD, DIM};
use crate::{feedback, student};

pub fn run(course: &Course, name: Option<&str>) -> Result<Exit> {
    show_next(course, &student::named_or_current(course, name)?)?;
    Ok(Exit::Success)
}

/// Repeats the hints that the student has had, and adds one.
pub fn show_next(course: &Course, exercise: &Exercise) -> Result<()> {
    let (name, all) = (&exercise.name, exercise.hints.len());
    let before = student::progress(course).take_hint(exercise)?;
    for (index, hint) in exercise.hints.iter().enumerate().take(before + 1) {
        let style = if index == before { BOLD } else { DIM };
        println!("{style}Hint {} of {all} for {name}{style:#}", index + 1);
        println!("{}\n", feedback::indented(hint));
    }
    if before + 1 < all {
        println!("Try that first. Ask again for the next one.");
    } else if exercise.staff_dir().is_dir() {
        let solution = student::command("solution --now", exercise);
        println!("There are no more hints. {solution} shows the reference answer.");
    } else {
        println!("There are no more hints.");
    }
    Ok(())
}
