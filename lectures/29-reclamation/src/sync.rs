//! The names that `tests/model.rs` replaces, to try every interleaving of the same source.

pub use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release, SeqCst};
pub use std::sync::atomic::{AtomicBool, AtomicPtr, AtomicU64, fence};
pub use std::sync::{Mutex, MutexGuard};

/// How often the epoch has to advance before garbage is safe. The model shows that once is too few.
pub const ADVANCES: u64 = 2;
