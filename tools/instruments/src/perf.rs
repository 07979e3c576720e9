//! Sampling and counting with Linux's perf.
//!
//! Samples are taken by the kernel's timer, in user mode only. That needs neither hardware counters
//! nor root, and a profile means the same whoever records it. Time in the kernel is not in it.

mod counters;

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use runner::{Finished, Job, Limits, MIB, find_program};

pub use self::counters::Counters;
use crate::{Stacks, Unavailable};

const INSTALL: &str = "Run `make start`, or install it yourself:\n\
                       on Debian, sudo apt-get install linux-perf\n\
                       on Ubuntu, sudo apt-get install linux-tools-generic linux-tools-$(uname -r)";

/// Debian and Ubuntu set this above 2, which refuses perf to everybody but root.
const PARANOIA: &str = "/proc/sys/kernel/perf_event_paranoid";

/// Ubuntu keeps a perf here for each kernel. Its `perf` on `PATH` is a script that gives up unless
/// one matches the running kernel, which under WSL or in a container none does. Any will serve.
const UBUNTU_BUILDS: &str = "/usr/lib/linux-tools";

/// Without the field `period`, each sample counts as one.
const FIELDS: &str = "comm,tid,time,event,ip,sym,dso";

/// How the callers of the sampled function are found.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unwind {
    /// From a copy of the top 16 KiB of the stack. It works on an ordinary release build.
    Dwarf,
    /// By following saved frame pointers. It is cheaper, but needs `-C force-frame-pointers=yes`.
    FramePointers,
}

/// A perf that this user may use.
#[derive(Clone, Debug)]
pub struct Perf {
    program: PathBuf,
    pub version: String,
}

impl Perf {
    /// Samples for each second of CPU time. A prime, so as not to keep step with a periodic task.
    pub const RATE: u32 = 997;

    /// The perf on `PATH`, once it has recorded a trivial program.
    pub fn find() -> Result<Self, Unavailable> {
        if !cfg!(target_os = "linux") {
            let why =
                "perf needs Linux. Use the dev container (`cargo course container`) or WSL 2.";
            return Err(Unavailable(why.into()));
        }
        let on_path = find_program("perf")
            .ok_or_else(|| Unavailable(format!("perf is not installed. {INSTALL}")))?;
        let builds = std::fs::read_dir(UBUNTU_BUILDS).into_iter().flatten();
        let mut builds = builds.flatten().map(|entry| entry.path().join("perf"));
        let perf = Self::at(on_path)
            .or_else(|| builds.find_map(Self::at))
            .ok_or_else(|| Unavailable(format!("perf does not start. {INSTALL}")))?;
        perf.try_recording().map_err(refused)?;
        Ok(perf)
    }

    /// As [`Perf::find`], for a script or a person who will type `perf`.
    pub fn find_by_name() -> Result<Self, Unavailable> {
        let perf = Self::find()?;
        if find_program("perf").as_ref() == Some(&perf.program) {
            return Ok(perf);
        }
        Err(Unavailable(format!(
            "The perf on PATH does not start, but another does. To use it:\n\
             sudo ln -s {} /usr/local/bin/perf",
            perf.program.display()
        )))
    }

    /// Runs `job`, with its threads and children, and returns how it ended and its samples. A
    /// program that ends quickly may leave none.
    pub fn sample(&self, job: Job, unwind: Unwind) -> Result<(Finished, Stacks)> {
        let scratch = tempfile::tempdir()?;
        let data = scratch.path().join("perf.data");
        let run = self.recording(job, unwind, &data).run()?;
        let script = self
            .job(scratch.path())
            // Naming inlined functions takes another program, and can take minutes.
            .args(["script", "--no-inline", "--fields", FIELDS])
            .args([OsStr::new("--input"), data.as_os_str()])
            .run()?
            .require_success("perf script");
        match script {
            Ok(script) => Ok((run, Stacks::from_perf_script(&script.stdout)?)),
            // A recording that was cut short cannot be read, and `run` says what cut it short.
            Err(_) if !run.succeeded() => Ok((run, Stacks::default())),
            Err(error) => Err(error.into()),
        }
    }

    /// Runs `job` under `perf stat`, counting `events` such as `cycles` or `page-faults`.
    pub fn count(&self, job: Job, events: &[&str]) -> Result<(Finished, Counters)> {
        let scratch = tempfile::tempdir()?;
        let file = scratch.path().join("counters");
        let events = events.join(",");
        let options = ["stat", "-x", ";", "--event", &events, "--output"].map(OsStr::new);
        let options = options.into_iter().chain([file.as_os_str(), "--".as_ref()]);
        let run = job.env("LC_ALL", "C").under(&self.program, options).run()?;
        let text = std::fs::read_to_string(file)
            .with_context(|| format!("perf stat counted nothing: {}", run.stderr.trim()))?;
        Ok((run, Counters::parse(&text)?))
    }

    /// Whether the processor's own counters can be read. Most virtual machines hide them.
    pub fn has_hardware_counters(&self) -> bool {
        let counted = self.count(trivial(&std::env::temp_dir()), &["instructions"]);
        counted.is_ok_and(|(_, counters)| counters.get("instructions").is_ok())
    }

    fn at(program: PathBuf) -> Option<Self> {
        let job = Job::new(&program, &std::env::temp_dir(), Limits::generous());
        let run = job.inherit_env(|name| name == "PATH").arg("--version");
        let printed = run.run().ok().filter(Finished::succeeded)?.stdout;
        let version = printed.trim().strip_prefix("perf version")?.trim().into();
        Some(Self { program, version })
    }

    fn job(&self, dir: &Path) -> Job {
        let limits = Limits {
            output: 1024 * MIB,
            ..Limits::generous()
        };
        let job = Job::new(&self.program, dir, limits).env("LC_ALL", "C");
        job.inherit_env(|name| name == "PATH")
    }

    fn recording(&self, job: Job, unwind: Unwind, data: &Path) -> Job {
        let rate = Self::RATE.to_string();
        let options = [
            "record",
            "--quiet",
            "--event=cpu-clock:u",
            "--freq",
            &rate,
            match unwind {
                Unwind::Dwarf => "--call-graph=dwarf,16384",
                Unwind::FramePointers => "--call-graph=fp",
            },
            "--user-callchains",
            // Otherwise perf keeps a copy of every program that it has seen, in ~/.debug.
            "--no-buildid-cache",
            // Watching for eBPF programs adds up to a second to every recording.
            "--no-bpf-event",
            "--output",
        ];
        let options = options.map(OsStr::new).into_iter();
        let options = options.chain([data.as_os_str(), "--".as_ref()]);
        job.under(&self.program, options)
    }

    fn try_recording(&self) -> std::io::Result<()> {
        let scratch = tempfile::tempdir()?;
        let data = scratch.path().join("perf.data");
        let job = self.recording(trivial(scratch.path()), Unwind::Dwarf, &data);
        job.run()?.require_success("perf record").map(drop)
    }
}

fn trivial(dir: &Path) -> Job {
    let job = Job::new("/bin/sh", dir, Limits::generous()).args(["-c", ":"]);
    job.inherit_env(|name| name == "PATH")
}

fn refused(error: std::io::Error) -> Unavailable {
    let level = std::fs::read_to_string(PARANOIA).unwrap_or_default();
    Unavailable(match level.trim().parse::<i32>() {
        Ok(level @ 3..) => format!(
            "perf may not watch your programs, because kernel.perf_event_paranoid is {level}.\n\
             To allow it until the next boot: sudo sysctl kernel.perf_event_paranoid=2"
        ),
        _ => {
            let error = error.to_string();
            format!(
                "perf does not work here: {}\n\
                 A container must be started with the right to use it (docker run --cap-add PERFMON).\n\
                 Elsewhere, try: sudo sysctl kernel.perf_event_paranoid=2",
                Vec::from_iter(error.lines().take(3)).join(" ")
            )
        }
    })
}
