//! A list of free slots for each CPU, in front of one list under a lock.
//!
//! A slot that is given back stays with that CPU, so `take` can fail while another CPU has some,
//! or if all its tries are aborted. An allocator would move slots to and from the common list in batches.

use std::iter::repeat_with;

use lecture_27_lock_free::free_list::FreeList;

use super::cpu;
use super::padded::{Shard, shards};
use super::per_cpu::TRIES;
use super::rseq::{self, Attempt};
use super::sync::{AtomicU64, Mutex};

/// Ends a list.
const NONE: u64 = u64::MAX;

pub struct PerCpuList {
    /// Only a sequence on CPU `i` may write to `heads[i]`.
    heads: Box<[Shard]>,
    /// Each stands for the first word of a free block, and so has a line to itself.
    links: Box<[Shard]>,
    common: Mutex<Vec<u16>>,
}

impl FreeList for PerCpuList {
    fn full(capacity: u16) -> Self {
        let empty = |_| Shard::new(AtomicU64::new(NONE));
        Self {
            heads: (0..cpu::count()).map(empty).collect(),
            links: shards(capacity.into()),
            common: Mutex::new((0..capacity).rev().collect()),
        }
    }

    #[inline]
    fn take(&self) -> Option<u16> {
        let mut slot = NONE;
        match commits(|| rseq::try_pop(&self.heads, &self.links, &mut slot)) {
            true => Some(slot as u16),
            false => self.common.lock().unwrap().pop(),
        }
    }

    #[inline]
    fn give(&self, slot: u16) {
        if !commits(|| rseq::try_push(&self.heads, &self.links, slot.into())) {
            self.common.lock().unwrap().push(slot);
        }
    }
}

/// Tries again after an abort, a few times.
#[inline]
fn commits(attempt: impl FnMut() -> Attempt) -> bool {
    let mut attempts = repeat_with(attempt).take(TRIES as usize);
    attempts.find(|it| *it != Attempt::Aborted) == Some(Attempt::Committed)
}
