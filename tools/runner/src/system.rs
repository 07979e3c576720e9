//! Process groups, resource limits and signals, where the system has them.

#[cfg(not(unix))]
pub use self::other::*;
#[cfg(unix)]
pub use self::unix::*;

#[cfg(unix)]
mod unix {
    use std::io;
    use std::os::unix::process::{CommandExt, ExitStatusExt};
    use std::path::Path;
    use std::process::{Child, Command, ExitStatus};

    use rustix::process::{self, Pid, Resource, Rlimit, Signal, WaitId, WaitIdOptions};

    use crate::{End, Limit, Limits, MIB};

    /// Gives the process a group of its own, and the kernel's limits as a backstop.
    pub fn prepare(command: &mut Command, limits: &Limits) {
        let cpu = limits.cpu.as_secs() + 1;
        let wanted = [
            (Resource::Core, 0, 0),
            (Resource::Cpu, cpu, cpu + 2),
            (Resource::Fsize, limits.file, limits.file),
            // This counts address space that may never be touched, so it stands well back.
            (
                Resource::Data,
                2 * limits.memory + 2048 * MIB,
                2 * limits.memory + 2048 * MIB,
            ),
        ];
        let set_limits = move || {
            for (resource, soft, hard) in wanted {
                let limit = Rlimit {
                    current: Some(soft),
                    maximum: Some(hard),
                };
                // It fails where a tighter limit is already in force, which serves as well.
                let _ = process::setrlimit(resource, limit);
            }
            #[cfg(target_os = "linux")]
            process::set_parent_process_death_signal(Some(Signal::KILL))?;
            Ok(())
        };
        command.process_group(0);
        // SAFETY: between fork and exec the closure only makes system calls; it takes no lock and
        // allocates nothing.
        unsafe { command.pre_exec(set_limits) };
    }

    /// Leaves the child unreaped, so that its id cannot pass to another process before
    /// [`kill_group`] uses it.
    pub fn has_exited(child: &mut Child) -> io::Result<bool> {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        Ok(process::waitid(WaitId::Pid(Pid::from_child(child)), options)?.is_some())
    }

    pub fn kill_group(child: &mut Child) {
        // Either fails only when there is nothing left to end.
        let _ = process::kill_process_group(Pid::from_child(child), Signal::KILL);
        let _ = child.kill();
    }

    pub fn end_of(status: ExitStatus, limits: &Limits, sandboxed: bool) -> End {
        let signal = match status.code() {
            // bubblewrap reports a signal as a shell does.
            Some(code @ 129..=159) if sandboxed => code - 128,
            Some(code) => return End::Exited(code),
            None => status.signal().unwrap_or_default(),
        };
        if signal == Signal::XCPU.as_raw() {
            End::Stopped(Limit::Cpu(limits.cpu))
        } else if signal == Signal::XFSZ.as_raw() {
            End::Stopped(Limit::File(limits.file))
        } else {
            End::Signalled(signal)
        }
    }

    /// Clock ticks in a second, and bytes in a page.
    pub fn proc_units() -> (u64, u64) {
        (
            rustix::param::clock_ticks_per_second(),
            rustix::param::page_size() as u64,
        )
    }

    pub fn is_root() -> bool {
        process::geteuid().is_root()
    }

    pub fn give_to(dir: &Path, user: u32) -> io::Result<()> {
        std::os::unix::fs::chown(dir, Some(user), Some(user))
    }

    /// The bytes that any user may still write on the disk that holds `path`, where that is known.
    pub fn free_space(path: &Path) -> Option<u64> {
        let disk = rustix::fs::statvfs(path).ok()?;
        (disk.f_blocks > 0).then(|| disk.f_bavail.saturating_mul(disk.f_frsize))
    }
}

#[cfg(not(unix))]
mod other {
    use std::io;
    use std::path::Path;
    use std::process::{Child, Command, ExitStatus};

    use crate::{End, Limits};

    /// Windows programs do not start without these two.
    pub fn prepare(command: &mut Command, _: &Limits) {
        for name in ["SystemRoot", "TEMP"] {
            command.envs(std::env::var_os(name).map(|value| (name, value)));
        }
    }

    pub fn has_exited(child: &mut Child) -> io::Result<bool> {
        Ok(child.try_wait()?.is_some())
    }

    pub fn kill_group(child: &mut Child) {
        // It fails only when the child has already ended.
        let _ = child.kill();
    }

    pub fn end_of(status: ExitStatus, _: &Limits, _: bool) -> End {
        End::Exited(status.code().unwrap_or(-1))
    }

    pub fn proc_units() -> (u64, u64) {
        (100, 4096)
    }

    pub fn is_root() -> bool {
        false
    }

    pub fn give_to(_: &Path, _: u32) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub fn free_space(_: &Path) -> Option<u64> {
        None
    }
}
