//! What a process may use.

use std::fmt::{self, Display};
use std::time::Duration;

pub const MIB: u64 = 1 << 20;

/// Limits on a process and its descendants together.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub cpu: Duration,
    pub wall: Duration,
    /// How long every thread may sleep at once; `None` for a program that may wait on others.
    pub blocked: Option<Duration>,
    /// Resident bytes.
    pub memory: u64,
    /// Bytes on standard output and standard error together.
    pub output: u64,
    /// Bytes in any one file. In the sandbox, a job may write twice that in all.
    pub file: u64,
}

impl Limits {
    /// For code that nobody has read. The wall clock is so far beyond the CPU time that only a
    /// starved machine reaches it first.
    pub fn untrusted(cpu: Duration, memory: u64, output: u64) -> Self {
        Self {
            cpu,
            wall: cpu * 10 + Duration::from_secs(30),
            blocked: Some(Duration::from_secs(3)),
            memory,
            output,
            file: (256 * MIB).max(2 * output),
        }
    }

    /// For the course's own programs and builds: only a runaway reaches these.
    pub fn generous() -> Self {
        Self {
            cpu: Duration::from_secs(3600),
            wall: Duration::from_secs(3600),
            blocked: None,
            memory: 16_384 * MIB,
            output: 16 * MIB,
            file: 4096 * MIB,
        }
    }
}

/// The limit that a process reached.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Limit {
    Cpu(Duration),
    /// The only limit that depends on what else the machine is doing.
    Wall(Duration),
    Blocked(Duration),
    Memory(u64),
    Output(u64),
    File(u64),
    /// Bytes written in all.
    Written(u64),
    /// Files and folders in the job's own folder.
    Files(usize),
}

/// Completes a sentence that begins with the program as its subject.
impl Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cpu(time) => write!(f, "used up its {} s of CPU time", time.as_secs_f64()),
            Self::Wall(time) => write!(f, "had not finished after {} s", time.as_secs_f64()),
            Self::Blocked(time) => {
                write!(f, "had every thread asleep for {} s", time.as_secs_f64())
            }
            Self::Memory(bytes) => write!(f, "used more than {} MiB of memory", bytes / MIB),
            Self::Output(bytes) => write!(f, "printed more than {} MiB", bytes / MIB),
            Self::File(bytes) => write!(f, "wrote a file of more than {} MiB", bytes / MIB),
            Self::Written(bytes) => write!(f, "wrote more than {} MiB in all", bytes / MIB),
            Self::Files(count) => write!(f, "made more than {count} files"),
        }
    }
}
