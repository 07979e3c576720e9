//! Compiles one submission by direct calls of rustc.
//!
//! The library is compiled in a folder that holds only `src/`, so `include_str!` finds no hidden
//! test beside it. It is compiled twice: for the driver, and with overflow checks for the
//! tests, as `cargo test` would.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Duration;

use anyhow::Result;
use catalog::{Exercise, Rule};
use runner::{End, Job, Limits, MIB};

use crate::kit::{Recipe, target_flags};
use crate::setback::Setback;
use crate::{Flag, Grader, Submission, cache, diagnostics, fence};

pub(crate) const DRIVER: &str = if cfg!(windows) {
    "driver.exe"
} else {
    "driver"
};

/// What the build's folder is called in debug information.
const DEBUG_ROOT: &str = "/submission";
const OPTIMISED: [&str; 3] = ["-Copt-level=3", "-Ccodegen-units=1", "-Cdebuginfo=1"];
const UNOPTIMISED: [&str; 2] = ["-Copt-level=0", "-Cdebug-assertions=off"];

/// The editable file that a path in debug information stands for.
pub(crate) fn editable_file<'a>(exercise: &Exercise, debug_path: &'a str) -> Option<&'a str> {
    let file = debug_path.strip_prefix(DEBUG_ROOT)?.trim_start_matches('/');
    exercise.owns(file).then_some(file)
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
    driven: Site,
    tested: Site,
}

/// Where one of the two libraries is compiled. They may be compiled at once, and in the sandbox a
/// folder belongs to one job.
struct Site {
    dir: PathBuf,
    /// Set once the library has compiled only without the fence.
    beyond_fence: OnceLock<Flag>,
}

impl<'a> Builder<'a> {
    /// The settings that a cached build depends on.
    pub fn settings(exercise: &Exercise) -> String {
        let flags = driver_flags(exercise);
        let allowed = (exercise.allow_unsafe, &exercise.allow_std, &exercise.crates);
        format!("{flags:?} {DEBUG_ROOT} {allowed:?}")
    }

    /// Lays the submission and the exercise's own sources out in new folders under `scratch`.
    pub fn stage(
        grader: &'a Grader<'a>,
        exercise: &'a Exercise,
        recipe: &'a Recipe,
        submission: &Submission,
        scratch: &Path,
    ) -> Result<Self> {
        let site = |name: &str| -> Result<Site> {
            let dir = scratch.join(name);
            for name in &recipe.given {
                write(&dir.join(name), &fs::read(exercise.dir.join(name))?)?;
            }
            for (name, text) in &submission.files {
                write(&dir.join(name), text.as_bytes())?;
            }
            cache::make_readable(&dir)?;
            let beyond_fence = OnceLock::new();
            Ok(Site { dir, beyond_fence })
        };
        Ok(Self {
            grader,
            exercise,
            recipe,
            driven: site("build")?,
            tested: site("build-for-tests")?,
        })
    }

    pub fn flag(&self) -> Option<Flag> {
        let flag = self.driven.beyond_fence.get();
        flag.or(self.tested.beyond_fence.get()).cloned()
    }

    pub fn driver(&self) -> Result<PathBuf, Setback> {
        let flags = driver_flags(self.exercise);
        let library = self.library(&self.driven, "libdriven.rlib", flags)?;
        let rustc = self.against(&library, &self.driven.dir).args(flags);
        self.compile(
            rustc.args(["src/main.rs", "--crate-name=driver", &emit(DRIVER)]),
            true,
        )?;
        Ok(self.driven.dir.join(DRIVER))
    }

    /// Those of the recipe's given files that [`Builder::driver`] read.
    pub fn given_files_used(&self) -> Result<Vec<String>> {
        let mut read = String::new();
        for output in [DRIVER, "libdriven.rlib"] {
            read += &fs::read_to_string(self.driven.dir.join(format!("{output}.d")))?;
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

    /// It may run beside [`Builder::driver`].
    pub fn library_for_tests(&self) -> Result<PathBuf, Setback> {
        self.library(&self.tested, "libchecked.rlib", &[])
    }

    /// Builds each of `roots`, among the test `files`, into a test program in the new folder `dir`.
    pub fn tests(
        &self,
        library: &Path,
        files: &[String],
        roots: &[String],
        dir: &Path,
    ) -> Result<Vec<PathBuf>, Setback> {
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
            self.compile(self.against(library, dir).arg(root).args(options), true)?;
            Ok(dir.join(program))
        };
        roots.iter().enumerate().map(build).collect()
    }

    fn library(&self, site: &Site, file: &str, flags: &[&str]) -> Result<PathBuf, Setback> {
        let stated = self.exercise.crates.as_ref();
        let is_stated = |name: &str| {
            stated.is_none_or(|crates| crates.iter().any(|it| it.replace('-', "_") == name))
        };
        let rustc = self.rustc(&site.dir, is_stated).args(flags).args([
            "src/lib.rs",
            "--crate-type=rlib",
            &emit(file),
        ]);
        let rustc = rustc.args(["--crate-name", &self.recipe.library]);
        // Forbidden rather than denied, so that no attribute can allow it again.
        let rustc = rustc.args((!self.exercise.allow_unsafe).then_some("-Funsafe_code"));
        if self.driven.beyond_fence.get().is_some() {
            self.compile(rustc, false)?;
            return Ok(site.dir.join(file));
        }
        let fence = self.recipe.fence.join(fence::LIBRARY);
        let fenced = rustc.clone();
        let run = fenced
            .arg(format!("--extern=std={}", fence.display()))
            .run()?;
        if matches!(run.end, End::Stopped(_)) || !diagnostics::blames_the_source(&run) {
            diagnostics::accept(self.exercise, &run, false)?;
        } else if !run.succeeded() {
            self.compile(rustc, false)?;
            let place = diagnostics::first_place(self.exercise, &run);
            site.beyond_fence.get_or_init(|| Flag {
                file: place.as_ref().map(|place| place.file.clone()),
                line: place.map(|place| place.line),
                message: "The code uses files, processes, the network or the environment, which \
                          this exercise does not need."
                    .into(),
            });
        }
        Ok(site.dir.join(file))
    }

    fn against(&self, library: &Path, dir: &Path) -> Job {
        let link = format!("--extern={}={}", self.recipe.library, library.display());
        self.rustc(dir, |_| true).arg(link).reads(library)
    }

    fn rustc(&self, dir: &Path, may_use: impl Fn(&str) -> bool) -> Job {
        let limits = Limits::untrusted(Duration::from_secs(30), 2048 * MIB, 8 * MIB);
        let dependencies = &self.recipe.dependencies;
        let link = |(name, file)| format!("--extern={name}={}", dependencies.join(file).display());
        let externs = self.recipe.externs.iter().filter(|(it, _)| may_use(it));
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
            .args(externs.map(link))
            .arg(format!("-Ldependency={}", self.recipe.fence.display()))
            .reads(&self.recipe.fence)
            .reads(dependencies)
    }

    fn compile(&self, rustc: Job, is_caller: bool) -> Result<(), Setback> {
        diagnostics::accept(self.exercise, &rustc.run()?, is_caller)
    }
}

fn write(path: &Path, bytes: &[u8]) -> std::io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    fs::write(path, bytes)
}
