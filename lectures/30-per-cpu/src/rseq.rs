//! Restartable sequences, on x86-64 Linux. Anywhere else, every attempt is unavailable.

#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
mod registration;
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
pub mod sequence;

#[cfg(not(all(target_os = "linux", target_arch = "x86_64")))]
pub use self::elsewhere::*;
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
pub use self::registration::{registrar, try_add, try_pop, try_push};

#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub enum Attempt {
    Committed,
    /// The thread was interrupted, and changed nothing.
    Aborted,
    /// This thread has no `rseq`, or its CPU has no shard, or nothing to pop. It changed nothing.
    Unavailable,
}

/// Who told the kernel about a thread's area.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Registrar {
    Glibc,
    ThisCrate,
}

#[cfg(not(all(target_os = "linux", target_arch = "x86_64")))]
mod elsewhere {
    use super::{Attempt, Registrar};
    use crate::padded::Shard;

    pub fn registrar() -> Option<Registrar> {
        None
    }

    #[inline]
    pub fn try_add(_shards: &[Shard], _n: u64) -> Attempt {
        Attempt::Unavailable
    }

    #[inline]
    pub fn try_push(_heads: &[Shard], _links: &[Shard], _slot: u64) -> Attempt {
        Attempt::Unavailable
    }

    #[inline]
    pub fn try_pop(_heads: &[Shard], _links: &[Shard], _slot: &mut u64) -> Attempt {
        Attempt::Unavailable
    }
}
