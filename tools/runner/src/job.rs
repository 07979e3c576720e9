//! A process to run, and how it ended.

use std::ffi::{OsStr, OsString};
use std::fmt::{self, Display};
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use crate::output::Output;
use crate::{Limit, Limits, Sandbox, system, watch};

/// A process to run. It starts with an empty environment and no standard input.
#[derive(Clone, Debug)]
pub struct Job {
    pub(crate) program: PathBuf,
    pub(crate) args: Vec<OsString>,
    pub(crate) dir: PathBuf,
    pub(crate) reads: Vec<PathBuf>,
    env: Vec<(OsString, OsString)>,
    limits: Limits,
    sandbox: Option<Sandbox>,
    echo: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum End {
    Exited(i32),
    Signalled(i32),
    Stopped(Limit),
}

#[derive(Clone, Debug)]
pub struct Finished {
    pub end: End,
    pub stdout: String,
    pub stderr: String,
    pub wall: Duration,
}

impl Job {
    /// Runs `program` in `dir`, which is the one folder that it can write in the sandbox.
    pub fn new(program: impl Into<PathBuf>, dir: &Path, limits: Limits) -> Self {
        Self {
            program: program.into(),
            args: Vec::new(),
            dir: dir.to_owned(),
            reads: Vec::new(),
            env: Vec::new(),
            limits,
            sandbox: None,
            echo: false,
        }
    }

    pub fn arg(self, arg: impl AsRef<OsStr>) -> Self {
        self.args([arg])
    }

    pub fn args(mut self, args: impl IntoIterator<Item: AsRef<OsStr>>) -> Self {
        self.args
            .extend(args.into_iter().map(|arg| arg.as_ref().to_owned()));
        self
    }

    pub fn env(mut self, name: &str, value: impl AsRef<OsStr>) -> Self {
        self.env.push((name.into(), value.as_ref().to_owned()));
        self
    }

    /// Passes on this process's environment, except for the variables that `keep` refuses.
    /// Variables set with [`Job::env`] win.
    pub fn inherit_env(mut self, keep: impl Fn(&str) -> bool) -> Self {
        let inherited = std::env::vars_os().filter(|(name, _)| keep(&name.to_string_lossy()));
        self.env.splice(0..0, inherited);
        self
    }

    /// Lets the process read `path` in the sandbox.
    pub fn reads(mut self, path: &Path) -> Self {
        self.reads.push(path.to_owned());
        self
    }

    pub fn sandbox(mut self, sandbox: Option<&Sandbox>) -> Self {
        self.sandbox = sandbox.cloned();
        self
    }

    pub fn limits(mut self, limits: Limits) -> Self {
        self.limits = limits;
        self
    }

    /// Also passes the output on to this process's own, as it appears.
    pub fn echo(mut self) -> Self {
        self.echo = true;
        self
    }

    /// Runs the same command as the last arguments of `tool`, as with a profiler.
    pub fn under(mut self, tool: &Path, options: impl IntoIterator<Item: AsRef<OsStr>>) -> Self {
        let program = std::mem::replace(&mut self.program, tool.to_owned());
        let options = options.into_iter().map(|option| option.as_ref().to_owned());
        self.args
            .splice(0..0, options.chain([program.into_os_string()]));
        self
    }

    pub fn dir(&self) -> &Path {
        &self.dir
    }

    /// Runs the process to its end, and then ends whatever it left running. The error is for a
    /// process that could not be started, or that was stopped from outside.
    pub fn run(&self) -> io::Result<Finished> {
        let mut command = match &self.sandbox {
            Some(sandbox) => sandbox.command(self)?,
            None => {
                let mut command = Command::new(&self.program);
                command.args(&self.args);
                command
            }
        };
        let mut output = Output::attach(&mut command, self.limits.output, self.echo)?;
        command
            .current_dir(&self.dir)
            .env_clear()
            .envs(self.env.iter().map(|(name, value)| (name, value)))
            .stdin(Stdio::null());
        system::prepare(&mut command, &self.limits);

        let start = Instant::now();
        let mut child = command.spawn().map_err(|error| {
            let program = command.get_program().display();
            io::Error::new(error.kind(), format!("cannot start {program}: {error}"))
        })?;
        let confined_to = self.sandbox.as_ref().map(|_| &*self.dir);
        let reached = watch::until_end(&mut child, &self.limits, &mut output, confined_to);
        let wall = start.elapsed();
        system::kill_group(&mut child);
        let status = child.wait()?;
        let end = match reached? {
            Some(limit) => End::Stopped(limit),
            None => system::end_of(status, &self.limits, self.sandbox.is_some()),
        };
        let [stdout, stderr] = output.into_text()?;
        Ok(Finished {
            end,
            stdout,
            stderr,
            wall,
        })
    }
}

impl Finished {
    pub fn succeeded(&self) -> bool {
        self.end == End::Exited(0)
    }

    /// For a process that has no reason to fail: any other end becomes an error that names `what`
    /// and quotes the last of its output.
    pub fn require_success(self, what: &str) -> io::Result<Self> {
        if self.succeeded() {
            return Ok(self);
        }
        let output = if self.stderr.trim().is_empty() {
            &self.stdout
        } else {
            &self.stderr
        };
        let lines: Vec<&str> = output.lines().collect();
        let last = lines[lines.len().saturating_sub(40)..].join("\n");
        Err(io::Error::other(
            format!("{what} {}\n{last}", self.end).trim_end().to_owned(),
        ))
    }
}

/// Completes a sentence that begins with the program as its subject.
impl Display for End {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exited(code) => write!(f, "exited with code {code}"),
            Self::Signalled(4) => f.write_str("ran an illegal instruction (SIGILL)"),
            Self::Signalled(6) => f.write_str("aborted (SIGABRT)"),
            Self::Signalled(11) => f.write_str("touched memory that is not its own (SIGSEGV)"),
            Self::Signalled(signal) => write!(f, "was ended by signal {signal}"),
            Self::Stopped(limit) => limit.fmt(f),
        }
    }
}
