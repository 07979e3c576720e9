//! The names that `tests/model.rs` replaces, to try every interleaving of the same source.

use std::cell::Cell;
pub use std::hint::spin_loop;
pub use std::sync::atomic::Ordering::{Acquire, Relaxed, Release, SeqCst};
pub use std::sync::atomic::{AtomicBool, AtomicU32};
pub use std::thread::yield_now;

pub use atomic_wait::{wake_all, wake_one};
pub use harness::UnsafeCell;

thread_local! {
    /// How often this thread has called [`wait`].
    pub static SLEEPS: Cell<u64> = const { Cell::new(0) };
}

/// Sleeps if `atomic` holds `expected`, in one step with the comparison. May return for no reason.
pub fn wait(atomic: &AtomicU32, expected: u32) {
    SLEEPS.set(SLEEPS.get() + 1);
    atomic_wait::wait(atomic, expected);
}
