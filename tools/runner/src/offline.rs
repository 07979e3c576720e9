//! Cuts a process off from the network without a namespace, by a seccomp filter.

use std::io;
use std::process::Command;

/// A command in which neither `program` nor anything that it starts can open a socket.
#[cfg(target_os = "linux")]
pub(crate) fn command(program: &str) -> io::Result<Command> {
    use std::os::unix::process::CommandExt;

    use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};

    /// On x86-64 each call has a second number, with this bit set.
    const X32: i64 = 1 << 30;
    // io_uring can open a socket too.
    let calls = [libc::SYS_socket, libc::SYS_io_uring_setup];
    let rules = calls.into_iter().flat_map(|call| [call, call | X32]);
    let filter = SeccompFilter::new(
        rules.map(|call| (call, Vec::new())).collect(),
        SeccompAction::Allow,
        SeccompAction::Errno(libc::EACCES as u32),
        std::env::consts::ARCH
            .try_into()
            .map_err(io::Error::other)?,
    );
    let filter = filter
        .and_then(BpfProgram::try_from)
        .map_err(io::Error::other)?;
    let apply = move || seccompiler::apply_filter(&filter).map_err(|_| io::Error::last_os_error());
    let mut command = Command::new(program);
    // SAFETY: between fork and exec the closure only makes system calls; it takes no lock and
    // allocates nothing.
    unsafe { command.pre_exec(apply) };
    Ok(command)
}

#[cfg(not(target_os = "linux"))]
pub(crate) fn command(_: &str) -> io::Result<Command> {
    Err(io::ErrorKind::Unsupported.into())
}
