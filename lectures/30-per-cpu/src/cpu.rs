//! The machine's CPUs.

use std::sync::LazyLock;

/// How many CPUs the machine has. A process that may use only two of them can still find itself
/// on number 63, so on Linux this is not `available_parallelism`.
pub fn count() -> usize {
    static COUNT: LazyLock<usize> = LazyLock::new(|| configured().unwrap_or_else(usable));
    *COUNT
}

/// How many CPUs this process can keep busy.
pub fn usable() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

#[cfg(target_os = "linux")]
fn configured() -> Option<usize> {
    // SAFETY: `sysconf` takes and returns plain numbers.
    usize::try_from(unsafe { libc::sysconf(libc::_SC_NPROCESSORS_CONF) }).ok()
}

#[cfg(not(target_os = "linux"))]
fn configured() -> Option<usize> {
    None
}

/// The CPU that this thread was on a moment ago, or 0 where the system does not say.
#[inline]
pub fn current() -> usize {
    #[cfg(target_os = "linux")]
    // SAFETY: the call has no arguments and no conditions.
    return usize::try_from(unsafe { libc::sched_getcpu() }).unwrap_or(0);
    #[cfg(not(target_os = "linux"))]
    0
}
