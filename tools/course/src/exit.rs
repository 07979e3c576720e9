//! Exit codes, and Ctrl-C.

use std::process::ExitCode;
use std::sync::OnceLock;
use std::time::Duration;

use catalog::Finding;
use grader::Status;

#[derive(Clone, Copy, PartialEq)]
pub enum Exit {
    Success = 0,
    Failed = 1,
    /// Also a broken course.
    Usage = 2,
    /// This machine could not decide or measure something.
    Pending = 3,
    GraderBroke = 4,
    Interrupted = 130,
}

impl Exit {
    /// The one that matters more: a failure hides nothing behind something undecided.
    pub fn and(self, other: Self) -> Self {
        let weights = [
            Self::Success,
            Self::Pending,
            Self::Failed,
            Self::Usage,
            Self::GraderBroke,
        ];
        let weight = |exit: &Self| weights.iter().position(|w| w == exit);
        std::cmp::max_by_key(self, other, weight)
    }
}

impl From<Status> for Exit {
    fn from(status: Status) -> Self {
        match status {
            Status::Passed => Self::Success,
            Status::Failed => Self::Failed,
            Status::Pending => Self::Pending,
            Status::Error => Self::GraderBroke,
        }
    }
}

impl From<&Finding> for Exit {
    fn from(finding: &Finding) -> Self {
        match finding {
            Finding::Holds(_) => Self::Success,
            Finding::Fails(_) => Self::Failed,
            Finding::Unavailable(_) => Self::Pending,
        }
    }
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(exit as u8)
    }
}

static WAKE: OnceLock<Box<dyn Fn() + Send + Sync>> = OnceLock::new();

/// For a command that waits for something other than a process: `wake` ends that wait.
pub fn on_interrupt(wake: impl Fn() + Send + Sync + 'static) {
    WAKE.get_or_init(|| Box::new(wake));
}

/// On Ctrl-C, ends the running process and lets the command unwind, which removes its scratch
/// folders. A command that is waiting for a key never unwinds, so after a moment this exits for it.
pub fn handle_interrupts() {
    // Without a handler Ctrl-C still ends the tool, only less tidily.
    let _ = ctrlc::set_handler(|| {
        runner::interrupt();
        WAKE.get().inspect(|wake| wake());
        std::thread::sleep(Duration::from_secs(1));
        runner::exit(Exit::Interrupted as i32);
    });
}
