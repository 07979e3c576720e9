//! Stores that go past the caches.
//!
//! An ordinary store first fetches its cache line. If the whole line is to be overwritten, and will
//! have left the cache before anybody reads it, that fetch is wasted.

use std::marker::PhantomData;

/// Keeps the blocks that it has written borrowed until it is dropped, which completes the stores.
#[derive(Default)]
pub struct Bypass<'a> {
    is_used: bool,
    /// The pointer keeps it on this thread, since a fence completes only its own thread's stores.
    blocks: PhantomData<(&'a mut [u32], *mut ())>,
}

impl<'a> Bypass<'a> {
    /// Whether the blocks of `out` can be written in this way.
    #[inline]
    pub fn suits(out: &[u32]) -> bool {
        cfg!(target_arch = "x86_64") && out.as_ptr().addr().is_multiple_of(16)
    }

    /// Panics unless the block [suits](Self::suits).
    ///
    /// # Safety
    /// `self` must be dropped, and not forgotten.
    #[inline]
    pub unsafe fn store(&mut self, block: &'a mut [u32; 32], values: [u32; 32]) {
        assert!(Self::suits(block));
        self.is_used = true;
        #[cfg(target_arch = "x86_64")]
        {
            use std::arch::x86_64::{__m128i, _mm_stream_si128};
            let groups: [__m128i; 8] = bytemuck::cast(values);
            for (i, group) in groups.into_iter().enumerate() {
                // SAFETY: the block is aligned, and has eight groups. Nobody can touch it before our fence.
                unsafe { _mm_stream_si128(block.as_mut_ptr().cast::<__m128i>().add(i), group) }
            }
        }
        #[cfg(not(target_arch = "x86_64"))]
        block.copy_from_slice(&values);
    }
}

impl Drop for Bypass<'_> {
    #[inline]
    fn drop(&mut self) {
        if self.is_used {
            // SAFETY: every x86-64 processor has SSE.
            #[cfg(target_arch = "x86_64")]
            unsafe {
                std::arch::x86_64::_mm_sfence();
            }
        }
    }
}
