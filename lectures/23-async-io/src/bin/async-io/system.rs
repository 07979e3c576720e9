//! What the operating system allows a process, and what it says that a process has used.

use std::fmt::Display;
use std::{fs, io};

use harness::unavailable;

/// Lets this process, and each that it starts, have that many sockets open.
pub fn allow_sockets(sockets: usize) -> io::Result<()> {
    let needed = sockets as u64 + 100;
    let allowed = rlimit::increase_nofile_limit(needed)?;
    if allowed < needed {
        let fix = if cfg!(target_os = "linux") {
            format!("sudo prlimit --pid $$ --nofile={needed}")
        } else {
            format!("sudo launchctl limit maxfiles {needed} {needed}")
        };
        unavailable(format!(
            "{sockets} connections need {needed} open files, and the limit is {allowed}; \
             run `{fix}` and try again"
        ));
    }
    Ok(())
}

/// The processor time of all this process's threads, in microseconds, and their context switches.
#[cfg(unix)]
pub fn effort() -> io::Result<[f64; 2]> {
    // SAFETY: `rusage` holds only integers, so zeros are a valid value.
    let mut usage: libc::rusage = unsafe { std::mem::zeroed() };
    // SAFETY: the pointer is to a whole `rusage`, which nothing else is using.
    if unsafe { libc::getrusage(libc::RUSAGE_SELF, &mut usage) } != 0 {
        return Err(io::Error::last_os_error());
    }
    let micros = |time: libc::timeval| time.tv_sec as f64 * 1e6 + time.tv_usec as f64;
    Ok([
        micros(usage.ru_utime) + micros(usage.ru_stime),
        (usage.ru_nvcsw + usage.ru_nivcsw) as f64,
    ])
}

#[cfg(not(unix))]
pub fn effort() -> io::Result<[f64; 2]> {
    unavailable("counting context switches needs getrusage; run this under WSL")
}

/// The bytes on a line such as `VmRSS: 2048 kB`, in a file under Linux's `/proc`.
pub fn bytes_in(file: &str, field: &str) -> io::Result<f64> {
    if !cfg!(target_os = "linux") {
        unavailable("measuring memory needs /proc; run this on Linux, or in a virtual machine");
    }
    let failed = |cause: &dyn Display| io::Error::other(format!("{file}: {cause}"));
    let text = fs::read_to_string(file).map_err(|error| failed(&error))?;
    let kibibytes = text.lines().find_map(|line| {
        let value = line.strip_prefix(field)?.strip_prefix(':')?;
        value.strip_suffix("kB")?.trim().parse::<f64>().ok()
    });
    Ok(1024.0 * kibibytes.ok_or_else(|| failed(&format!("no size for {field}")))?)
}
