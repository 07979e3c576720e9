//! The names that `tests/model.rs` replaces, to try every interleaving of the same source.

pub use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
pub use std::sync::atomic::{AtomicBool, AtomicU32, AtomicUsize};
pub use std::time::Instant;

pub use harness::UnsafeCell;

pub use crate::futex::{wait, wake_all};
pub use crate::instructions::{IS_UNLOCKED, add_unlocked, prefetch_for_read, prefetch_for_write};

/// How often a waiter looks before it sleeps: for a few microseconds, about the price of sleeping.
pub const SPINS: u32 = 100;
