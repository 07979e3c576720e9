//! Finds what could let a submission tamper with its own grading.
//!
//! To exit early with a forged verdict, start a child process or look for Valgrind, safe code needs
//! one of a few modules of `std`. So a submission is first compiled against the *fence*: a `std`
//! without them. The compiler follows every alias and macro, and what compiles there cannot use
//! them. `unsafe` code and `harness` are other ways out, and are found by their keywords.

use std::fs;
use std::path::PathBuf;

use anyhow::Result;
use catalog::{Exercise, FENCED, Fingerprint};
use proc_macro2::{TokenStream, TokenTree};
use runner::Limits;

use crate::kit::shelf;
use crate::{Flag, Grader, Submission, cache};

pub(crate) const LIBRARY: &str = "libfence.rlib";

const KEYWORDS: [(&str, &str); 8] = [
    // It is built against the real `std`.
    ("harness", "can use files and the arguments of the driver"),
    ("asm", "can pause the count"),
    ("global_asm", "can pause the count"),
    ("naked_asm", "can pause the count"),
    ("extern", "may call the C library directly"),
    ("link_section", "can run before `main`, or run its data"),
    ("no_mangle", "can replace a library's function"),
    ("export_name", "can replace a library's function"),
];

/// The folder that holds the exercise's [`LIBRARY`].
pub(crate) fn prepare(grader: &Grader, exercise: &Exercise) -> Result<PathBuf> {
    let mut source = String::from("pub use std::*;\n");
    for module in FENCED {
        let harmless = match module {
            "os" => "pub use std::os::raw;",
            "process" => "pub use std::process::abort;",
            _ => "",
        };
        if !exercise.allow_std.iter().any(|allowed| allowed == module) {
            source += &format!("pub mod {module} {{ {harmless} }}\n");
        }
    }
    let mut key = Fingerprint::default();
    key.text(&grader.compiler.identity).text(&source);
    cache::entry(&shelf(grader.course, "fences"), &key, |dir| {
        fs::write(dir.join("fence.rs"), &source)?;
        let rustc = grader.compiler.job(dir, Limits::generous(), None);
        let rustc = rustc.args(["fence.rs", "--edition=2024", "--crate-type=rlib"]);
        // The folder is about to be renamed, and its name must not make builds differ.
        let rustc = rustc.arg(format!("--remap-path-prefix={}=/fence", dir.display()));
        rustc.run()?.require_success("building the fence")?;
        Ok(())
    })
}

/// The first use of each keyword in each file.
pub(crate) fn keywords(submission: &Submission) -> Vec<Flag> {
    let mut flags = Vec::new();
    for (file, text) in submission.files() {
        let words = words(text);
        for (keyword, why) in KEYWORDS {
            let first = words.iter().find(|(_, word)| word == keyword);
            flags.extend(first.map(|&(line, _)| Flag {
                file: Some(file.into()),
                line: Some(line),
                message: format!("With `{keyword}`, the code {why}."),
            }));
        }
    }
    flags
}

/// Each identifier and its line. In text that is not plainly Rust, every word counts as one.
fn words(text: &str) -> Vec<(u32, String)> {
    // rustc skips a first line like `#!/bin/sh`, in which a lexer could see a comment begin.
    let has_shebang = text.starts_with("#!") && !text.starts_with("#![");
    let Some(stream) = text.parse::<TokenStream>().ok().filter(|_| !has_shebang) else {
        let words = text.lines().zip(1..).flat_map(|(line, number)| {
            let words = line.split(|c: char| !c.is_alphanumeric() && c != '_');
            words.map(move |word| (number, word.to_owned()))
        });
        return words.filter(|(_, word)| !word.is_empty()).collect();
    };
    let (mut words, mut open) = (Vec::new(), vec![stream.into_iter()]);
    while let Some(tokens) = open.last_mut() {
        match tokens.next() {
            Some(TokenTree::Group(group)) => open.push(group.stream().into_iter()),
            Some(TokenTree::Ident(word)) => {
                let name = word.to_string().trim_start_matches("r#").to_owned();
                words.push((word.span().start().line as u32, name));
            }
            Some(_) => {}
            None => drop(open.pop()),
        }
    }
    // Otherwise the lexer keeps every text that it has seen.
    proc_macro2::extra::invalidate_current_thread_spans();
    words
}

#[cfg(test)]
mod tests {
    use super::words;

    fn line_of_asm(text: &str) -> Option<u32> {
        let found = words(text).into_iter().find(|(_, word)| word == "asm");
        found.map(|(line, _)| line)
    }

    #[test]
    fn a_keyword_counts_in_code_and_not_in_comments_or_strings() {
        assert_eq!(
            line_of_asm("// asm\n/// asm\nconst A: &str = \"asm\";"),
            None
        );
        assert_eq!(line_of_asm("fn f() {\n{ r#asm!(\"\") } }"), Some(2));
        assert_eq!(line_of_asm("use core::arch::{asm as quiet};"), Some(1));
        assert_eq!(line_of_asm("#!/bin/sh /*\nasm!();\n// */"), Some(2));
    }
}
