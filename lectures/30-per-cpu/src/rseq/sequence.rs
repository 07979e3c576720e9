//! The restartable sequences. The layouts are those of Linux's `include/uapi/linux/rseq.h`, and the
//! rules are at the top of its `kernel/rseq.c`.

use std::arch::asm;
use std::mem::offset_of;
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};

use super::Attempt;
use crate::padded::Shard;

/// The kernel jumps only to an address that these four bytes precede. They have to be the ones that
/// the thread registered with, so they are glibc's, from its `bits/rseq.h`.
pub const SIGNATURE: u32 = 0x5305_3053;

/// The kernel's `struct rseq`: a few words that one thread shares with it.
#[repr(C, align(32))]
pub struct Area {
    cpu_id_start: AtomicU32,
    /// The thread's CPU. It is -1 or -2 while the area is not registered.
    pub cpu_id: AtomicU32,
    /// The address of the descriptor of the sequence that the thread may be in, or zero.
    rseq_cs: AtomicU64,
    rest: [AtomicU32; 4],
}

const _: () = {
    assert!(size_of::<Area>() == 32 && size_of::<usize>() == 8);
    assert!(offset_of!(Area, cpu_id) == 4 && offset_of!(Area, rseq_cs) == 8);
    assert!(size_of::<Shard>() == 1 << 7);
};

impl Area {
    pub fn unregistered() -> Self {
        Self {
            cpu_id_start: AtomicU32::new(0),
            cpu_id: AtomicU32::new(u32::MAX),
            rseq_cs: AtomicU64::new(0),
            rest: Default::default(),
        }
    }

    /// Adds `n` to this CPU's shard. Here and below, updates can be lost unless this is the thread's own area.
    #[inline]
    pub fn try_add(&self, shards: &[Shard], n: u64) -> Attempt {
        self.withdraw(add(self, shards, n))
    }

    /// Puts `slot` first on this CPU's list. Each head or link is the number of a slot, or beyond the links.
    #[inline]
    pub fn try_push(&self, heads: &[Shard], links: &[Shard], slot: u64) -> Attempt {
        self.withdraw(push(self, heads, &links[slot as usize], slot))
    }

    /// Takes the first slot off this CPU's list. If the attempt commits, `slot` is its number.
    #[inline]
    pub fn try_pop(&self, heads: &[Shard], links: &[Shard], slot: &mut u64) -> Attempt {
        self.withdraw(pop(self, heads, links, slot))
    }

    /// The kernel would otherwise read the descriptor later, when a library that holds it may have been unloaded.
    #[inline]
    fn withdraw(&self, attempt: Attempt) -> Attempt {
        // Relaxed: only this thread uses the area.
        self.rseq_cs.store(0, Relaxed);
        attempt
    }
}

/// Runs the lines as a sequence, with `own` pointing to this CPU's shard. The last line must commit.
/// Returns from the calling function, unless the kernel aborts the sequence.
macro_rules! restartable {
    ($area:expr, $shards:expr, [$($line:literal,)+], $($operand:tt)*) => {
        asm!(
            ".pushsection .data.rel.ro, \"aw\"",
            ".balign 32",
            "2:  .long 0, 0",                // The descriptor: version, flags,
            "    .quad 3f, 4f - 3f, 5f",     // start, length, and where to go on abort.
            ".popsection",

            "    lea {value}, [rip + 2b]",
            "    mov [{area} + 8], {value}", // Announce the sequence.
            "3:  mov {own:e}, [{area} + 4]", // Start. Which CPU is this?
            "    cmp {own}, {count}",
            "    jae {unavailable}",
            "    shl {own}, 7",              // A shard has 128 bytes.
            "    add {own}, {shards}",
            $($line,)+
            "4:  jmp {committed}",

            "    .byte 0x0f, 0xb9, 0x3d",    // Makes the signature an instruction that traps.
            "    .long {SIGNATURE}",
            "5:",                            // Only the kernel comes here.
            $($operand)*
            area = in(reg) $area,
            shards = in(reg) $shards.as_ptr(),
            count = in(reg) $shards.len(),
            own = out(reg) _,
            value = out(reg) _,
            SIGNATURE = const SIGNATURE,
            committed = label { return Attempt::Committed },
            unavailable = label { return Attempt::Unavailable },
            options(nostack),
        )
    };
}

#[inline]
fn add(area: &Area, shards: &[Shard], n: u64) -> Attempt {
    // SAFETY: the CPU's number is checked, and the aligned load and store of a shard are a relaxed
    // atomic's. An abort lands inside this block, with only scratch registers changed.
    unsafe {
        restartable!(area, shards, [
            "mov {value}, [{own}]",
            "add {value}, {n}",
            "mov [{own}], {value}", // Commit.
        ], n = in(reg) n,);
    }
    Attempt::Aborted
}

#[inline]
fn push(area: &Area, heads: &[Shard], link: &Shard, slot: u64) -> Attempt {
    // SAFETY: as in `add`.
    unsafe {
        restartable!(area, heads, [
            "mov {value}, [{own}]",
            "mov [{link}], {value}", // Harmless to abandon: the slot is still ours.
            "mov [{own}], {slot}",   // Commit.
        ], link = in(reg) link, slot = in(reg) slot,);
    }
    Attempt::Aborted
}

#[inline]
fn pop(area: &Area, heads: &[Shard], links: &[Shard], slot: &mut u64) -> Attempt {
    // SAFETY: as in `add`, and the slot's number is checked too.
    unsafe {
        restartable!(area, heads, [
            "mov {value}, [{own}]",
            "cmp {value}, {slots}",
            "jae {unavailable}",                // The list is empty.
            "mov [{slot}], {value}",
            "shl {value}, 7",
            "mov {value}, [{links} + {value}]", // The second slot.
            "mov [{own}], {value}",             // Commit.
        ], links = in(reg) links.as_ptr(), slots = in(reg) links.len(), slot = in(reg) slot,);
    }
    Attempt::Aborted
}
