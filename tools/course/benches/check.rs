//! What `course check` costs after an edit, against the compiler and Valgrind commands alone.
//!
//! The bare side is spelt out here rather than taken from the grader, so that a needless command in
//! the grader shows. It has its inputs, dependencies and baseline ready, and it runs no test and
//! judges no answer: all of that counts against `check`.
//!
//! It measures the exercises that it is given by name, or else all that only tests and counts mark.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use catalog::{Check, Course, Exercise, Kind, Rule};
use toolchain::{Compiler, Manifest};

const ROUNDS: usize = 5;
const TARGET: f64 = 1.25;
const TARGET_MB: f64 = 100.0;
const CPU: &str = "-Ctarget-cpu=x86-64-v3";
const OPTIMISED: [&str; 3] = ["-Copt-level=3", "-Ccodegen-units=1", "-Cdebuginfo=1"];

struct Bare<'a> {
    exercise: &'a Exercise,
    dir: PathBuf,
    rustc: PathBuf,
    library: String,
    flags: Vec<String>,
}

impl<'a> Bare<'a> {
    fn prepare(course: &Course, exercise: &'a Exercise, dir: &Path) -> Result<Self> {
        let manifest = Manifest::read(&exercise.dir)?;
        for file in catalog::files_under(&exercise.dir)? {
            let copy = dir.join(&file);
            fs::create_dir_all(copy.parent().context("a file has a folder")?)?;
            fs::copy(exercise.dir.join(&file), copy)?;
        }
        let (lock, scratch) = (course.root.join("Cargo.lock"), tempfile::tempdir_in(dir)?);
        let externs = Compiler::find(&course.root)?.prebuild(
            &manifest,
            &lock,
            &[CPU],
            scratch.path(),
            &scratch.path().join("target"),
            dir,
        )?;
        let mut flags = vec![
            format!("--edition={}", manifest.edition),
            CPU.into(),
            "-Ldependency=.".into(),
        ];
        flags.extend(
            externs
                .iter()
                .map(|(name, file)| format!("--extern={name}={file}")),
        );
        let sysroot = Command::new("rustc")
            .args(["--print", "sysroot"])
            .output()?
            .stdout;
        let rustc = Path::new(String::from_utf8(sysroot)?.trim()).join("bin/rustc");
        let bare = Self {
            exercise,
            dir: dir.to_owned(),
            rustc,
            library: manifest.library,
            flags,
        };

        bare.lay(&exercise.baseline_dir(), "")?;
        bare.driver("baseline-driver")?;
        for (case, _) in exercise
            .checks
            .iter()
            .flat_map(|check| valgrind_runs(&check.rule))
        {
            bare.run(
                Command::new(dir.join("baseline-driver")).args(["generate", case, "1", case]),
            )?;
        }
        Ok(bare)
    }

    /// Lays an answer over the copy of the exercise, with `edit` at the end of each file.
    fn lay(&self, answer: &Path, edit: &str) -> Result<()> {
        for file in &self.exercise.editable {
            fs::write(
                self.dir.join(file),
                fs::read_to_string(answer.join(file))? + edit,
            )?;
        }
        Ok(())
    }

    fn check(&self) -> Result<()> {
        self.driver("driver")?;
        self.compile(
            &[
                "src/lib.rs",
                "--crate-type=rlib",
                "--crate-name",
                &self.library,
                "-o",
                "libchecked.rlib",
            ],
            &[],
        )?;
        let link = format!("--extern={}=libchecked.rlib", self.library);
        for file in catalog::files_under(&self.exercise.dir)? {
            if file.starts_with("tests/") || file.starts_with("staff/tests/") {
                self.compile(
                    &[
                        &file,
                        "--test",
                        &link,
                        "-Cstrip=debuginfo",
                        "-o",
                        "test-program",
                    ],
                    &[],
                )?;
            }
        }
        for (case, arguments) in self
            .exercise
            .checks
            .iter()
            .flat_map(|check| valgrind_runs(&check.rule))
        {
            self.run(
                Command::new("valgrind")
                    .args(arguments)
                    .args(["run", case, "answer"]),
            )?;
        }
        Ok(())
    }

    fn driver(&self, name: &str) -> Result<()> {
        self.compile(
            &[
                "src/lib.rs",
                "--crate-type=rlib",
                "--crate-name",
                &self.library,
                "-o",
                "libfast.rlib",
            ],
            &OPTIMISED,
        )?;
        let link = format!("--extern={}=libfast.rlib", self.library);
        self.compile(&["src/main.rs", &link, "-o", name], &OPTIMISED)
    }

    fn compile(&self, arguments: &[&str], flags: &[&str]) -> Result<()> {
        self.run(
            Command::new(&self.rustc)
                .args(&self.flags)
                .args(flags)
                .args(arguments),
        )
    }

    fn run(&self, command: &mut Command) -> Result<()> {
        let output = command.current_dir(&self.dir).output()?;
        ensure!(
            output.status.success(),
            "{command:?}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        Ok(())
    }
}

/// Each case that a check runs under Valgrind, with the arguments up to the program.
fn valgrind_runs(rule: &Rule) -> Vec<(&str, Vec<&'static str>)> {
    match rule {
        Rule::Memcheck { cases, .. } => cases
            .iter()
            .map(|case| (&**case, vec!["--leak-check=full", "./driver"]))
            .collect(),
        Rule::Count(count) => {
            let simulators = match count.metric.name() {
                "l1-misses" | "ll-misses" | "reads" | "writes" => "--cache-sim=yes",
                "branches" | "branch-misses" => "--branch-sim=yes",
                _ => "--cache-sim=no",
            };
            let run = |driver| {
                (
                    &*count.case,
                    vec![
                        "--tool=callgrind",
                        "--callgrind-out-file=out",
                        simulators,
                        driver,
                    ],
                )
            };
            vec![run("./baseline-driver"), run("./driver")]
        }
        _ => Vec::new(),
    }
}

/// Runs the tool, and returns the most memory that it held itself, in MB.
fn tool(course: &Course, exercise: &Exercise, from: &Path) -> Result<f64> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_course"));
    command
        .args(["check", &exercise.name, "--seed", "1", "--from"])
        .arg(from);
    let mut child = command
        .current_dir(&course.root)
        .stdout(Stdio::null())
        .spawn()?;
    let mut peak = 0.0;
    loop {
        let status = fs::read_to_string(format!("/proc/{}/status", child.id()))?;
        let kib = status.lines().find_map(|line| {
            line.strip_prefix("VmHWM:")?
                .trim_end_matches("kB")
                .trim()
                .parse::<f64>()
                .ok()
        });
        peak = kib.map_or(peak, |kib| kib * 1024.0 / 1e6);
        if let Some(status) = child.try_wait()? {
            ensure!(
                matches!(status.code(), Some(0 | 1)),
                "check ended with {status}"
            );
            return Ok(peak);
        }
        std::thread::sleep(Duration::from_millis(5));
    }
}

fn timed<T>(seconds: &mut Vec<f64>, work: impl FnOnce() -> Result<T>) -> Result<T> {
    let start = Instant::now();
    let outcome = work();
    seconds.push(start.elapsed().as_secs_f64());
    outcome
}

fn main() -> Result<()> {
    if !grader::counts_are_official() {
        println!("The benchmark of `check` needs x86-64 Linux with AVX2.");
        return Ok(());
    }
    let course = Course::find(Path::new("."))?;
    println!(
        "Seconds after an edit, medians of {ROUNDS} pairs. Targets: {TARGET}x and {TARGET_MB} MB."
    );
    println!("{:26}  check   bare  ratio    MB", "");
    let names = Vec::from_iter(std::env::args().skip(1).filter(|arg| arg != "--bench"));
    let is_chosen = |exercise: &Exercise| {
        let mut instruments = exercise.checks.iter().map(Check::instrument);
        exercise.kind == Kind::Lab
            && (names.is_empty() || names.contains(&exercise.name))
            && instruments.all(|name| ["tests", "answer", "memcheck", "count"].contains(&name))
    };
    for exercise in course.exercises()?.into_iter().filter(is_chosen) {
        let dir = tempfile::tempdir_in(course.target_dir())?;
        let bare = Bare::prepare(&course, &exercise, dir.path())?;
        tool(&course, &exercise, dir.path())?;
        for (label, answer) in [
            ("starter", exercise.baseline_dir()),
            ("solution", exercise.staff_dir().join("solution")),
        ] {
            let (mut whole, mut alone, mut memory) = (Vec::new(), Vec::new(), 0.0_f64);
            for round in 0..ROUNDS {
                bare.lay(&answer, &format!("// edit {round}\n"))?;
                memory = memory.max(timed(&mut whole, || tool(&course, &exercise, dir.path()))?);
                timed(&mut alone, || bare.check())?;
            }
            let (whole, alone) = stats::median(&whole)
                .zip(stats::median(&alone))
                .context("no rounds")?;
            let verdict = if whole / alone <= TARGET && memory < TARGET_MB {
                "met"
            } else {
                "MISSED"
            };
            let name = format!("{} {label}", exercise.name);
            println!(
                "{name:26} {whole:6.2} {alone:6.2} {:6.2} {memory:5.0}  {verdict}",
                whole / alone
            );
        }
    }
    Ok(())
}
