//! Compiles one submission by direct calls of rustc.
//!
//! The library is compiled in a folder that holds only `src/`, so `include_str!` finds no hidden
//! test beside it. It is compiled twice: for the driver, and with overflow checks for the
//! tests, as `cargo test` would.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use catalog::{Exercise, Rule};
use runner::{End, Job, Limits, MIB};
use serde_json::Value;

use crate::checks::listed;
use crate::kit::{Recipe, target_flags};
use crate::setback::{Setback, excerpt};
use crate::{Grader, Location, Submission, cache};

pub(crate) const DRIVER: &str = if cfg!(windows) {
    "driver.exe"
} else {
    "driver"
};

/// What the build's folder is called in debug information.
const DEBUG_ROOT: &str = "/submission";
const OPTIMISED: [&str; 3] = ["-Copt-level=3", "-Ccodegen-units=1", "-Cdebuginfo=1"];
const UNOPTIMISED: [&str; 2] = ["-Copt-level=0", "-Cdebug-assertions=off"];
const MOST_ERRORS_SHOWN: usize = 3;
const NO_FILE_FOR_MODULE: &str = "E0583";

/// The editable file that a path in debug information stands for.
pub(crate) fn editable_file<'a>(exercise: &Exercise, debug_path: &'a str) -> Option<&'a str> {
    let file = debug_path.strip_prefix(DEBUG_ROOT)?.trim_start_matches('/');
    exercise
        .editable
        .iter()
        .any(|name| name == file)
        .then_some(file)
}

/// Optimising a driver of probes and models takes several times as long as running it.
fn driver_flags(exercise: &Exercise) -> &'static [&'static str] {
    let only_watches = exercise.checks.iter().all(|check| {
        matches!(
            check.rule,
            Rule::Tests { .. } | Rule::Probe(_) | Rule::Model(_)
        )
    });
    if only_watches {
        &UNOPTIMISED
    } else {
        &OPTIMISED
    }
}

/// Has rustc write `file`, and beside it the list of the sources that it read.
fn emit(file: &str) -> String {
    format!("--emit=link={file},dep-info={file}.d")
}

pub(crate) struct Builder<'a> {
    grader: &'a Grader<'a>,
    exercise: &'a Exercise,
    recipe: &'a Recipe,
    dir: PathBuf,
}

impl<'a> Builder<'a> {
    /// The settings that a cached build depends on.
    pub fn settings(exercise: &Exercise) -> String {
        let flags = driver_flags(exercise);
        format!("{flags:?} {DEBUG_ROOT} {}", exercise.allow_unsafe)
    }

    /// Lays the submission and the exercise's own sources out in a new folder under `scratch`.
    pub fn stage(
        grader: &'a Grader<'a>,
        exercise: &'a Exercise,
        recipe: &'a Recipe,
        submission: &Submission,
        scratch: &Path,
    ) -> Result<Self> {
        let dir = scratch.join("build");
        for name in &recipe.given {
            write(&dir.join(name), &fs::read(exercise.dir.join(name))?)?;
        }
        for (name, text) in &submission.files {
            write(&dir.join(name), text.as_bytes())?;
        }
        cache::make_readable(&dir)?;
        Ok(Self {
            grader,
            exercise,
            recipe,
            dir,
        })
    }

    pub fn driver(&self) -> Result<PathBuf, Setback> {
        let flags = driver_flags(self.exercise);
        let library = self.library("driven", flags)?;
        let rustc = self.against(&library, &self.dir).args(flags);
        self.compile(
            rustc.args(["src/main.rs", "--crate-name=driver", &emit(DRIVER)]),
            true,
        )?;
        Ok(self.dir.join(DRIVER))
    }

    /// Those of the recipe's given files that [`Builder::driver`] read.
    pub fn given_files_used(&self) -> Result<Vec<String>> {
        let mut read = String::new();
        for output in [DRIVER, "libdriven.rlib"] {
            read += &fs::read_to_string(self.dir.join(format!("{output}.d")))?;
        }
        // Each file has a line of its own, as a makefile's target.
        let read = read.replace("\\ ", " ").replace('\\', "/");
        let is_used = |name: &&String| {
            let file = name.rsplit('/').next().unwrap_or(name);
            read.lines()
                .any(|line| line.ends_with(&format!("/{file}:")))
        };
        Ok(self.recipe.given.iter().filter(is_used).cloned().collect())
    }

    /// Builds each of `roots`, among the test `files`, into a test program in the new folder `dir`.
    pub fn tests(
        &self,
        files: &[String],
        roots: &[String],
        dir: &Path,
    ) -> Result<Vec<PathBuf>, Setback> {
        let library = self.library("checked", &[])?;
        for name in files {
            write(&dir.join(name), &fs::read(self.exercise.dir.join(name))?)?;
        }
        cache::make_readable(dir)?;
        let build = |(index, root): (usize, &String)| {
            let program = format!("tests-{index}{}", std::env::consts::EXE_SUFFIX);
            let options = [
                "--test",
                "--crate-name=tests",
                "-Cstrip=debuginfo",
                "-o",
                &program,
            ];
            self.compile(self.against(&library, dir).arg(root).args(options), true)?;
            Ok(dir.join(program))
        };
        roots.iter().enumerate().map(build).collect()
    }

    fn library(&self, flavour: &str, flags: &[&str]) -> Result<PathBuf, Setback> {
        let file = format!("lib{flavour}.rlib");
        let rustc = self.rustc(&self.dir).args(flags).args([
            "src/lib.rs",
            "--crate-type=rlib",
            &emit(&file),
        ]);
        let rustc = rustc.args(["--crate-name", &self.recipe.library]);
        // Forbidden rather than denied, so that no attribute can allow it again.
        let rustc = rustc.args((!self.exercise.allow_unsafe).then_some("-Funsafe_code"));
        self.compile(rustc, false)?;
        Ok(self.dir.join(file))
    }

    fn against(&self, library: &Path, dir: &Path) -> Job {
        let link = format!("--extern={}={}", self.recipe.library, library.display());
        self.rustc(dir).arg(link).reads(library)
    }

    fn rustc(&self, dir: &Path) -> Job {
        let limits = Limits::untrusted(Duration::from_secs(30), 2048 * MIB, 8 * MIB);
        let dependencies = &self.recipe.dependencies;
        let link = |(name, file)| format!("--extern={name}={}", dependencies.join(file).display());
        let rustc = self
            .grader
            .compiler
            .job(dir, limits, self.grader.sandbox.as_ref());
        rustc
            .args([
                "--edition",
                &self.recipe.edition,
                "--error-format=json",
                "-Awarnings",
            ])
            .args(target_flags())
            .arg(format!(
                "--remap-path-prefix={}={DEBUG_ROOT}",
                dir.display()
            ))
            .arg(format!("-Ldependency={}", dependencies.display()))
            .args(self.recipe.externs.iter().map(link))
            .reads(dependencies)
    }

    /// `is_caller` says that the library has compiled, and this is code that calls it.
    fn compile(&self, rustc: Job, is_caller: bool) -> Result<(), Setback> {
        let run = rustc.run()?;
        if let End::Stopped(limit) = run.end {
            return Err(Setback::stopped(
                "The compiler",
                limit,
                "Look for a constant, a macro or a type that never stops expanding.",
            ));
        }
        if run.succeeded() {
            return Ok(());
        }
        let diagnostics = run
            .stderr
            .lines()
            .filter_map(|line| serde_json::from_str::<Value>(line).ok());
        let errors: Vec<Value> = diagnostics
            .filter(|d| d["level"] == "error" && d["spans"][0].is_object())
            .collect();
        if errors.is_empty() {
            return Err(without_a_place(&run.stderr, run.end));
        }

        let mut message = String::from(match is_caller {
            true => {
                "The code that calls yours does not compile against it. Keep the public names and types as they were."
            }
            false => "Your code does not compile.",
        });
        let shown = &errors[..errors.len().min(MOST_ERRORS_SHOWN)];
        for error in shown {
            message += &format!(
                "\n{}",
                excerpt(error["rendered"].as_str().unwrap_or_default(), 25)
            );
        }
        if errors.len() > shown.len() {
            message += &format!(
                "\nThere are {} errors in all; `cargo build` shows them.",
                errors.len()
            );
        }
        let has = |code: &str| errors.iter().any(|error| error["code"]["code"] == code);
        if has("unsafe_code") {
            message += "\nThis exercise does not allow `unsafe`.";
        }
        if has(NO_FILE_FOR_MODULE) {
            message += &format!(
                "\nYou hand in only {}, so write your own modules there: `mod name {{ ... }}`.",
                listed(&self.exercise.editable)
            );
        }
        Err(Setback::failed(message).at(shown.iter().filter_map(|error| self.location(error))))
    }

    fn location(&self, error: &Value) -> Option<Location> {
        let span = error["spans"]
            .as_array()?
            .iter()
            .find(|span| span["is_primary"] == true)?;
        let file = self
            .exercise
            .editable
            .iter()
            .find(|name| span["file_name"] == **name)?;
        Some(Location {
            file: file.clone(),
            line: span["line_start"].as_u64()?.try_into().ok()?,
            message: excerpt(error["message"].as_str()?, 1),
        })
    }
}

/// rustc failed without pointing at any source. A missing symbol is the submission's doing; a full
/// disk or a missing linker is not, and must not cost a mark.
fn without_a_place(stderr: &str, end: End) -> Setback {
    let rendered = |line: &str| match serde_json::from_str::<Value>(line) {
        Ok(diagnostic) => diagnostic["rendered"]
            .as_str()
            .unwrap_or_default()
            .to_owned(),
        Err(_) => format!("{line}\n"),
    };
    let text: String = stderr.lines().map(rendered).collect();
    let own_doing = [
        "undefined symbol",
        "undefined reference",
        "duplicate symbol",
        "too big for",
        "recursion limit",
        "memory allocation of",
        "overflowed its stack",
    ];
    match text
        .lines()
        .find(|line| own_doing.iter().any(|sign| line.contains(sign)))
    {
        Some(line) => Setback::failed(format!(
            "Your code does not build.\n{}",
            excerpt(line.trim(), 1)
        )),
        None => anyhow::anyhow!("rustc {end}\n{}", excerpt(&text, 20)).into(),
    }
}

fn write(path: &Path, bytes: &[u8]) -> std::io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    fs::write(path, bytes)
}
