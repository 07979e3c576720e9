//! Finds the measuring programs, and says how to get one that is missing.

use std::ffi::OsString;
use std::fmt::{self, Display};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use runner::{Job, Limits, MIB, find_program};

const ELSEWHERE: &str = "Use the dev container (`cargo course container`) or, on Windows, WSL; or \
                         push your work, and let the autograde workflow grade it.";

/// Why an instrument cannot be used here, and what fixes that, in sentences.
#[derive(Clone, Debug, PartialEq)]
pub struct Unavailable(pub String);

impl Display for Unavailable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Unavailable {}

#[derive(Clone, Debug)]
pub struct Valgrind {
    program: PathBuf,
    pub version: String,
}

impl Valgrind {
    /// The Valgrind on `PATH`.
    pub fn find() -> Result<Self, Unavailable> {
        if !cfg!(target_os = "linux") {
            return Err(Unavailable(format!("Valgrind needs Linux. {ELSEWHERE}")));
        }
        let (program, version) = locate("Valgrind", "valgrind")
            .map_err(|why| Unavailable(format!("{why}\nThere are other ways too. {ELSEWHERE}")))?;
        Ok(Self { program, version })
    }

    /// Runs a trivial program under `tool`, such as `memcheck`, to see that it works here.
    pub fn try_tool(&self, tool: &str) -> Result<(), Unavailable> {
        let trial = tempfile::tempdir().and_then(|dir| {
            let job = Job::new(&self.program, dir.path(), Limits::generous());
            let options = [
                "--command-line-only=yes",
                "--quiet",
                &format!("--tool={tool}"),
            ];
            job.args(options)
                .args(["/bin/sh", "-c", ":"])
                .run()?
                .require_success(tool)
        });
        let fix = "It often lacks the C library's debug symbols: sudo apt-get install libc6-dbg";
        trial
            .map(drop)
            .map_err(|error| Unavailable(format!("Valgrind does not work here: {error}\n{fix}")))
    }

    /// Puts `job` under one of Valgrind's tools. `output` is the option that names its output file.
    pub(crate) fn wrap(&self, job: Job, options: &[&str], output: &str, file: &Path) -> Job {
        // Without the first, Valgrind takes further options from any .valgrindrc.
        let common = ["--command-line-only=yes", "--quiet", "--vgdb=no"];
        let mut all: Vec<OsString> = common.iter().chain(options).map(OsString::from).collect();
        let file = file.strip_prefix(job.dir()).unwrap_or(file);
        all.push(format!("{output}={}", file.to_string_lossy().replace('%', "%%")).into());

        let mut job = job.under(&self.program, all);
        if let Some(prefix) = self.program.ancestors().nth(2) {
            for part in ["bin", "lib/valgrind", "libexec/valgrind"] {
                job = job.reads(&prefix.join(part));
            }
        }
        job
    }
}

#[derive(Clone, Debug)]
pub struct Hyperfine {
    pub version: String,
}

impl Hyperfine {
    /// The hyperfine on `PATH`.
    pub fn find() -> Result<Self, Unavailable> {
        let (_, version) = locate("hyperfine", "hyperfine")?;
        Ok(Self { version })
    }
}

fn locate(title: &str, name: &str) -> Result<(PathBuf, String), Unavailable> {
    let fix = match std::env::consts::OS {
        "linux" => format!("Run `make start`, or install it yourself: sudo apt-get install {name}"),
        "macos" => format!("Install it with: brew install {name}"),
        _ => format!("Install it with: winget install {name}"),
    };
    let found = find_program(name).and_then(|path| path.canonicalize().ok());
    let program = found.ok_or_else(|| Unavailable(format!("{title} is not installed. {fix}")))?;
    let job = Job::new(&program, &std::env::temp_dir(), Limits::generous()).arg("--version");
    let asked = job.run().and_then(|run| run.require_success(name));
    let printed = asked.map_err(|e| Unavailable(format!("{title} does not start: {e}. {fix}")))?;
    let version = printed
        .stdout
        .trim()
        .trim_start_matches(|c: char| !c.is_ascii_digit());
    Ok((program, version.to_owned()))
}

/// Reads a tool's output from a folder that the measured program could write to.
pub(crate) fn read_output(path: &Path) -> Result<String> {
    const LARGEST: u64 = 32 * MIB;
    let found = path
        .symlink_metadata()
        .context("Valgrind wrote no output")?;
    ensure!(found.is_file(), "Valgrind's output is not a regular file");
    ensure!(
        found.len() <= LARGEST,
        "Valgrind's output is over the limit of 32 MiB"
    );
    let mut bytes = Vec::new();
    std::fs::File::open(path)?
        .take(LARGEST)
        .read_to_end(&mut bytes)?;
    Ok(String::from_utf8(bytes)
        .unwrap_or_else(|e| String::from_utf8_lossy(e.as_bytes()).into_owned()))
}
