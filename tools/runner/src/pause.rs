//! The wait between two looks at a running process.

use std::process::Child;
use std::time::Duration;

const SHORTEST: Duration = Duration::from_micros(200);

pub(crate) struct Pause {
    /// Becomes readable when the child exits. Linux has had it since 5.3.
    #[cfg(target_os = "linux")]
    pidfd: Option<std::os::fd::OwnedFd>,
}

impl Pause {
    #[cfg(target_os = "linux")]
    pub fn beside(child: &Child) -> Self {
        use rustix::process::{Pid, PidfdFlags, pidfd_open};
        Self {
            pidfd: pidfd_open(Pid::from_child(child), PidfdFlags::empty()).ok(),
        }
    }

    #[cfg(not(target_os = "linux"))]
    pub fn beside(_: &Child) -> Self {
        Self {}
    }

    /// Waits for at most `longest`. Where the child's exit cannot end the wait, it is short enough
    /// that an exit is noticed within about 1% of the child's `age`.
    pub fn take(&self, age: Duration, longest: Duration) {
        #[cfg(target_os = "linux")]
        if let Some(pidfd) = &self.pidfd
            && let Ok(timeout) = age.clamp(longest / 8, longest).try_into()
        {
            use rustix::event::{PollFd, PollFlags, poll};
            if poll(&mut [PollFd::new(pidfd, PollFlags::IN)], Some(&timeout)).is_ok() {
                return;
            }
        }
        std::thread::sleep((age / 100).clamp(SHORTEST, longest));
    }
}
