//! Finds the calling thread's area. The kernel allows a thread only one.
//!
//! glibc has registered it since version 2.35, unless told not to, and says where it is in two
//! symbols. They are looked up at run time, so that the program links with any C library.

use std::arch::asm;
use std::ptr::NonNull;

use super::sequence::{Area, SIGNATURE};
use super::{Attempt, Registrar};
use crate::padded::Shard;

/// The flags of the system call.
const REGISTER: i32 = 0;
const UNREGISTER: i32 = 1;

struct Registration {
    area: NonNull<Area>,
    by: Registrar,
}

thread_local! {
    static CURRENT: Option<Registration> = from_glibc().or_else(register);
}

/// Adds `n` to the shard of the CPU that this thread is on, or adds nothing.
#[inline]
pub fn try_add(shards: &[Shard], n: u64) -> Attempt {
    with_area(|area| area.try_add(shards, n))
}

/// As [`Area::try_push`].
#[inline]
pub fn try_push(heads: &[Shard], links: &[Shard], slot: u64) -> Attempt {
    with_area(|area| area.try_push(heads, links, slot))
}

/// As [`Area::try_pop`].
#[inline]
pub fn try_pop(heads: &[Shard], links: &[Shard], slot: &mut u64) -> Attempt {
    with_area(|area| area.try_pop(heads, links, slot))
}

#[inline]
fn with_area(attempt: impl FnOnce(&Area) -> Attempt) -> Attempt {
    // This fails in a thread that is ending, once its registration has been dropped.
    let Ok(Some(area)) = CURRENT.try_with(|current| Some(current.as_ref()?.area)) else {
        return Attempt::Unavailable;
    };
    // SAFETY: the area lasts until this thread drops its registration, which it cannot do here.
    attempt(unsafe { area.as_ref() })
}

/// Who has registered this thread, if anybody could.
pub fn registrar() -> Option<Registrar> {
    let by = CURRENT.try_with(|current| Some(current.as_ref()?.by));
    by.ok().flatten()
}

fn from_glibc() -> Option<Registration> {
    // SAFETY: the names end in a zero byte, and `sys/rseq.h` declares constants of these types.
    let (size, offset) = unsafe {
        let size = libc::dlsym(libc::RTLD_DEFAULT, c"__rseq_size".as_ptr());
        let offset = libc::dlsym(libc::RTLD_DEFAULT, c"__rseq_offset".as_ptr());
        (
            *size.cast::<u32>().as_ref()?,
            *offset.cast::<isize>().as_ref()?,
        )
    };
    let area = NonNull::new(thread_pointer().wrapping_offset(offset).cast())?;
    let by = Registrar::Glibc;
    // A size of zero means that glibc has registered nothing.
    (size > 0).then(|| Registration { area, by })
}

fn thread_pointer() -> *mut u8 {
    let pointer;
    // SAFETY: on x86-64 Linux, the first word of the `fs` segment holds its own address.
    unsafe { asm!("mov {}, fs:0", out(reg) pointer, options(nostack, readonly, preserves_flags)) };
    pointer
}

/// Fails if the kernel lacks or refuses the call, or if another library has registered an area.
fn register() -> Option<Registration> {
    let area = NonNull::from(Box::leak(Box::new(Area::unregistered())));
    // SAFETY: the area is freed only when the kernel has refused it, or has let go of it.
    if unsafe { rseq(area, REGISTER) } {
        let by = Registrar::ThisCrate;
        return Some(Registration { area, by });
    }
    // SAFETY: it came from a box, and nobody else has its address.
    drop(unsafe { Box::from_raw(area.as_ptr()) });
    None
}

impl Drop for Registration {
    fn drop(&mut self) {
        // SAFETY: our own area came from a box. The kernel writes to it until it is unregistered,
        // so if that is refused, it is leaked.
        unsafe {
            if self.by == Registrar::ThisCrate && rseq(self.area, UNREGISTER) {
                drop(Box::from_raw(self.area.as_ptr()));
            }
        }
    }
}

/// Returns whether the call succeeded.
///
/// # Safety
///
/// An area must stay allocated for as long as it is registered.
unsafe fn rseq(area: NonNull<Area>, flags: i32) -> bool {
    let size = size_of::<Area>();
    // SAFETY: the area has the size and alignment that the kernel asks for.
    unsafe { libc::syscall(libc::SYS_rseq, area.as_ptr(), size, flags, SIGNATURE) == 0 }
}
