//! An allocator that can tell how far the heap has grown. A driver names it as its `#[global_allocator]`.
//!
//! Every ordering is `Relaxed`: the numbers say nothing about other memory, and handing work to
//! other threads and back orders the start of a reading and its end.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicBool, AtomicIsize, Ordering::Relaxed};

#[derive(Default)]
pub struct Gauge {
    /// Off in a counted run, to which it would add atomic operations.
    is_on: AtomicBool,
    growth: AtomicIsize,
    peak: AtomicIsize,
}

impl Gauge {
    pub const fn new() -> Self {
        Self {
            is_on: AtomicBool::new(false),
            growth: AtomicIsize::new(0),
            peak: AtomicIsize::new(0),
        }
    }

    /// Starts counting. Call it once in a process.
    pub fn start(&self) {
        self.is_on.store(true, Relaxed);
    }

    /// By how many bytes the heap has grown since the start.
    pub fn growth(&self) -> usize {
        self.growth.load(Relaxed).max(0).unsigned_abs()
    }

    /// The most that [`Gauge::growth`] has been.
    pub fn peak(&self) -> usize {
        self.peak.load(Relaxed).unsigned_abs()
    }

    #[inline]
    fn grow(&self, bytes: isize) {
        if self.is_on.load(Relaxed) {
            let growth = self.growth.fetch_add(bytes, Relaxed) + bytes;
            self.peak.fetch_max(growth, Relaxed);
        }
    }
}

// SAFETY: every block comes from `System` and goes back to it, with the caller's own layout.
unsafe impl GlobalAlloc for Gauge {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        self.grow(layout.size().cast_signed());
        // SAFETY: our caller's promises are the ones that `System` needs.
        unsafe { System.alloc(layout) }
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        self.grow(size.cast_signed() - layout.size().cast_signed());
        // SAFETY: the block came from `System` with this layout, and our caller vouches for `size`.
        unsafe { System.realloc(block, layout, size) }
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        self.grow(-layout.size().cast_signed());
        // SAFETY: the block came from `System` with this layout.
        unsafe { System.dealloc(block, layout) }
    }
}
