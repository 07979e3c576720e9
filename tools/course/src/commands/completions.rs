//! `course completions`

use std::io::Write;

use anyhow::Result;
use catalog::Course;
use clap::CommandFactory;
use clap::builder::PossibleValuesParser;
use clap_complete::Shell;

use crate::cli::Cli;
use crate::exit::Exit;

/// With a course, the script also knows the names of its exercises, lectures and demos.
pub fn run(course: Option<&Course>, shell: Shell) -> Result<Exit> {
    let names = |shelves: &[&str]| -> Vec<&'static str> {
        let dirs = course.into_iter().flat_map(Course::entry_dirs);
        let on_shelf = dirs.filter(|dir| {
            shelves
                .iter()
                .any(|it| dir.parent().is_some_and(|p| p.ends_with(it)))
        });
        let names = on_shelf.filter_map(|dir| Some(dir.file_name()?.to_str()?.to_owned()));
        // They go into a script.
        let is_plain = |name: &String| {
            name.chars()
                .all(|c| c.is_alphanumeric() || "-_".contains(c))
        };
        names.filter(is_plain).map(|name| &*name.leak()).collect()
    };
    let mut cli = Cli::command()
        .bin_name("course")
        .mut_subcommands(|command| {
            let is_demo = command.get_name() == "demo";
            command.mut_args(|arg| {
                let known = match arg.get_id().as_str() {
                    "name" if is_demo => names(&["live-coding"]),
                    "name" => names(&["labs", "assignments"]),
                    "lecture" => names(&["lectures"]),
                    _ => return arg,
                };
                arg.value_parser(PossibleValuesParser::new(known))
            })
        });
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut cli, "course", &mut script);
    script.extend(shorthand(shell).as_bytes());
    std::io::stdout().write_all(&script)?;
    Ok(Exit::Success)
}

/// A shell cannot complete an alias of cargo's, so the script makes `course` short for it.
fn shorthand(shell: Shell) -> &'static str {
    match shell {
        Shell::Bash | Shell::Zsh => {
            "\ncommand -v course >/dev/null || course() { cargo course \"$@\"; }\n"
        }
        Shell::Fish => "\ntype --query course; or function course; cargo course $argv; end\n",
        Shell::PowerShell => {
            "\nif (-not (Get-Command course -ErrorAction Ignore)) { function global:course { cargo course @args } }\n"
        }
        _ => "",
    }
}
