//! `course reset`

use anstream::println;
use anyhow::Result;
use catalog::Course;
use desk::Reset;

use crate::exit::Exit;
use crate::student;
use crate::terminal::short;

pub fn run(course: &Course, name: Option<&str>) -> Result<Exit> {
    let exercise = student::named(course, name)?;
    let name = &exercise.name;
    match desk::reset(course, &exercise)? {
        Reset::AlreadyTheStarter => println!("{name} is the starter already; nothing was changed."),
        Reset::Restored => println!("The missing files of {name} are back."),
        Reset::Replaced(kept) => println!(
            "{name} is the starter again. Your work is kept in {}",
            short(&kept)
        ),
    }
    Ok(Exit::Success)
}
