//! bubblewrap: no network, no other processes, and no files but the system's and the job's own.
//!
//! Paths are the same inside and outside, so a command is built once and runs either way.
//!
//! Started by root, bubblewrap keeps root's file rights, and the process limit does not bind root.
//! So root only sets up the mounts, which may come from a home folder that nobody else can enter,
//! and `setpriv` then drops to an unprivileged user.

use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::atomic::{AtomicU32, Ordering};

use crate::{Job, Limits, MIB, find_program, offline, system};

/// Debian gives these ids to no account.
const USERS: std::ops::Range<u32> = 65_000..65_500;
const MOST_THREADS: u32 = 512;
const TMP_SIZE: u64 = 64 * MIB;
const SYSTEM_DIRS: [&str; 6] = ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64"];
const SYSTEM_FILES: [&str; 2] = ["/etc/alternatives", "/etc/ld.so.cache"];

/// A way to confine jobs that is known to work here.
#[derive(Clone, Debug)]
pub struct Sandbox {
    /// `None` for [`Sandbox::in_a_container`].
    bwrap: Option<PathBuf>,
    secret: PathBuf,
}

impl Sandbox {
    /// Tries the sandbox. `secret` is a folder that jobs must not see even if it lies among the
    /// system's files. The error says why there is no sandbox and how to get one.
    pub fn detect(secret: &Path) -> Result<Self, String> {
        if !cfg!(target_os = "linux") {
            return Err("the sandbox needs Linux".into());
        }
        let bwrap = find_program("bwrap")
            .ok_or("bubblewrap is not installed. Install it: sudo apt-get install bubblewrap")?;
        let sandbox = Self {
            bwrap: Some(bwrap),
            secret: secret.to_owned(),
        };
        sandbox.tried("bubblewrap").map_err(|error| {
            format!(
                "{error}\nIt needs user namespaces. On Ubuntu 24.04, allow them: \
                 sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0"
            )
        })
    }

    /// For root in a throwaway container, where bubblewrap cannot work. Jobs have no privilege and
    /// can open no socket, but they see every file that any user may read.
    pub fn in_a_container() -> Result<Self, String> {
        if !cfg!(target_os = "linux") || !system::is_root() {
            return Err("only root, on Linux, can run a job as another user".into());
        }
        let sandbox = Self {
            bwrap: None,
            secret: PathBuf::new(),
        };
        sandbox.tried("setpriv").map_err(|error| error.to_string())
    }

    fn tried(self, name: &str) -> io::Result<Self> {
        let dir = tempfile::tempdir()?;
        let job = Job::new("/bin/true", dir.path(), Limits::generous());
        job.sandbox(Some(&self)).run()?.require_success(name)?;
        Ok(self)
    }

    /// Whether a job cannot see `path`, which is absolute, unless it is given it.
    pub fn hides(&self, path: &Path) -> bool {
        self.bwrap.is_some() && (!is_system(path) || path.starts_with(&self.secret))
    }

    pub(crate) fn command(&self, job: &Job) -> io::Result<Command> {
        let mut command = match &self.bwrap {
            Some(bwrap) => self.bubblewrap(bwrap, job),
            None => offline::command("/usr/bin/env")?,
        };
        if system::is_root() {
            let user = user_of_this_thread();
            system::give_to(&job.dir, user)?;
            command.args([
                "--",
                "/usr/bin/setpriv",
                "--clear-groups",
                "--inh-caps=-all",
            ]);
            command.args([format!("--reuid={user}"), format!("--regid={user}")]);
        }
        // Set inside, where only the job's own threads count.
        command.args([
            "--",
            "/usr/bin/prlimit",
            &format!("--nproc={MOST_THREADS}"),
            "--",
        ]);
        command.arg(&job.program).args(&job.args);
        Ok(command)
    }

    fn bubblewrap(&self, bwrap: &Path, job: &Job) -> Command {
        let mut command = Command::new(bwrap);
        command.args([
            "--die-with-parent",
            "--new-session",
            "--unshare-net",
            "--unshare-pid",
        ]);
        command.args(["--unshare-ipc", "--unshare-uts", "--unshare-cgroup-try"]);
        self.mount(&mut command, job);
        command.arg("--chdir").arg(&job.dir);
        if system::is_root() {
            command.args(["--cap-drop", "ALL"]);
            for capability in ["CAP_SETUID", "CAP_SETGID", "CAP_DAC_READ_SEARCH"] {
                command.args(["--cap-add", capability]);
            }
        }
        command
    }

    fn mount(&self, command: &mut Command, job: &Job) {
        for path in SYSTEM_DIRS.into_iter().chain(SYSTEM_FILES).map(Path::new) {
            match path.read_link() {
                Ok(target) if path.is_dir() => command.arg("--symlink").arg(target).arg(path),
                _ => make_parents(command, path)
                    .arg("--ro-bind-try")
                    .args([path, path]),
            };
        }
        command.args(["--proc", "/proc", "--dev", "/dev"]);
        command.args([
            "--perms",
            "1777",
            "--size",
            &TMP_SIZE.to_string(),
            "--tmpfs",
            "/tmp",
        ]);
        if is_system(&self.secret) {
            command.arg("--tmpfs").arg(&self.secret);
        }
        for path in &job.reads {
            if !is_system(path) || path.starts_with(&self.secret) {
                make_parents(command, path)
                    .arg("--ro-bind-try")
                    .args([path, path]);
            }
        }
        make_parents(command, &job.dir)
            .arg("--bind")
            .args([&job.dir, &job.dir]);
        command.args(["--remount-ro", "/dev", "--remount-ro", "/"]);
    }
}

/// The limit on threads is a user's. With one user for all, a job that used it up would make the
/// jobs beside it fail.
fn user_of_this_thread() -> u32 {
    static THREADS: AtomicU32 = AtomicU32::new(0);
    thread_local! {
        // Relaxed: the counter publishes no other data.
        static NUMBER: u32 = THREADS.fetch_add(1, Ordering::Relaxed);
    }
    // Keeps apart two graders that were started one after the other.
    let offset = std::process::id().wrapping_mul(67);
    USERS.start + offset.wrapping_add(NUMBER.with(|number| *number)) % USERS.len() as u32
}

fn is_system(path: &Path) -> bool {
    SYSTEM_DIRS.iter().any(|dir| path.starts_with(dir))
}

/// The parents that bubblewrap would make for a bind mount are closed to other users.
fn make_parents<'a>(command: &'a mut Command, path: &Path) -> &'a mut Command {
    match path.parent() {
        Some(parent) if parent.parent().is_some() => command.arg("--dir").arg(parent),
        _ => command,
    }
}
