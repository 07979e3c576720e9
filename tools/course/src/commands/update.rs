//! `course update`

use anstream::println;
use anyhow::Result;
use catalog::Course;
use desk::{Conflict, Update};

use crate::exit::Exit;
use crate::terminal::{self, BOLD, short};

const WHAT_TO_DO: &str = "\
For an exercise's editable file, run `cargo course reset NAME`, which keeps a copy of your work. For
any other file, keep a copy, and undo your change or put the release's file in its place. Then update
again, and bring your changes across.";

const WHAT_TO_DO_IN_A_CLONE: &str = "\
To settle them by hand, commit your work and run `git pull --no-rebase`, which marks each place.";

pub fn run(course: &Course, source: Option<&str>) -> Result<Exit> {
    terminal::note("Looking at the new release ...");
    match desk::update(course, source)? {
        Update::NothingNew => println!("You have the latest release."),
        Update::Done {
            changed,
            merged,
            withdrawn,
            kept,
        } => {
            let files = if changed == 1 { "file" } else { "files" };
            println!("Updated {changed} {files}. Your edits and your progress are kept.");
            for file in merged {
                println!("  {file} has both your changes and the release's.");
            }
            for dir in withdrawn {
                println!("  {dir} is no longer in the course, and has been moved.");
            }
            if let Some(kept) = kept {
                println!("Your versions from before are in {}", short(&kept));
            }
        }
        Update::Conflicts(conflicts) => {
            println!("Nothing was changed, because the release conflicts with your work.\n");
            for Conflict { file, cause, lines } in conflicts {
                println!("{BOLD}{}{BOLD:#}: {cause}.", terminal::printable(&file));
                println!("{}", terminal::printable(&lines.unwrap_or_default()));
            }
            match desk::Release::read(&course.root)? {
                Some(_) => println!("{WHAT_TO_DO}"),
                None => println!("{WHAT_TO_DO_IN_A_CLONE}"),
            }
            return Ok(Exit::Failed);
        }
    }
    Ok(Exit::Success)
}
