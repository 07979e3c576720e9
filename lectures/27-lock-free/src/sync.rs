//! The names that `tests/model.rs` replaces, to try the interleavings of the same source.

pub use std::hint::spin_loop;
pub use std::sync::Mutex;
pub use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
pub use std::sync::atomic::{AtomicPtr, AtomicU16, AtomicU64};

pub use harness::UnsafeCell;
