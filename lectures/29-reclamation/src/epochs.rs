//! The value of [`super::published`] once more, kept alive by epochs.
//!
//! A reader *pins* itself: it copies the global epoch into its slot. The epoch advances only when
//! every pinned reader has its present value. What was retired in epoch `e` is freed in `e + 2`.
//!
//! Three fences make that safe. A reader that got the old pointer passed its fence before the writer
//! passed the one in `replace`. The writer's stamp is therefore at least the reader's epoch. Whoever
//! would advance from the stamp's successor passes a fence later still, and so sees the reader's slot.

use std::marker::PhantomData;
use std::mem::take;

use crossbeam_utils::CachePadded;

use super::qsbr::Garbage;
pub use super::sync::ADVANCES;
use super::sync::{AcqRel, Acquire, AtomicPtr, AtomicU64, Mutex, Relaxed, Release, SeqCst, fence};

/// A writer tries to advance the epoch once in so many replacements.
pub const BATCH: usize = 32;

/// What a slot holds in place of an epoch. Both are later than any epoch, and so hold none back.
const UNPINNED: u64 = u64::MAX;
const VACANT: u64 = u64::MAX - 1;

/// A value that has been replaced, and the epoch of its retirement.
type Retired = (u64, Garbage);

pub struct Published<T: Send + Sync + 'static> {
    /// Always from a box.
    current: AtomicPtr<T>,
    epoch: CachePadded<AtomicU64>,
    slots: Box<[CachePadded<AtomicU64>]>,
    /// What could not be freed yet by those who left.
    orphans: Mutex<Vec<Retired>>,
    value: PhantomData<T>,
}

pub struct Reader<'p, T: Send + Sync + 'static> {
    shared: &'p Published<T>,
    slot: &'p AtomicU64,
    retired: Vec<Retired>,
}

/// Keeps its reader pinned, and so keeps alive all that is read through it.
pub struct Guard<'r, T> {
    current: &'r AtomicPtr<T>,
    slot: &'r AtomicU64,
}

impl<T: Send + Sync + 'static> Published<T> {
    pub fn new(value: T, most_readers: usize) -> Self {
        let vacant = |_| CachePadded::new(AtomicU64::new(VACANT));
        Self {
            current: AtomicPtr::new(Box::into_raw(Box::new(value))),
            epoch: CachePadded::new(AtomicU64::new(0)),
            slots: (0..most_readers).map(vacant).collect(),
            orphans: Mutex::default(),
            value: PhantomData,
        }
    }

    /// `None` if every slot is taken.
    pub fn join(&self) -> Option<Reader<'_, T>> {
        // Acquire: our stores to the slot have to vouch for its last owner's reads too.
        // Relaxed: a slot that is taken tells us nothing.
        let claim = |slot: &AtomicU64| slot.compare_exchange(VACANT, UNPINNED, Acquire, Relaxed);
        Some(Reader {
            shared: self,
            slot: self.slots.iter().find(|slot| claim(slot).is_ok())?,
            retired: Vec::new(),
        })
    }

    /// Returns the epoch, after advancing it if no reader is pinned in an earlier one.
    fn try_advance(&self) -> u64 {
        // Acquire, on the epoch and on each slot: the reads of those who unpinned precede our frees.
        let now = self.epoch.load(Acquire);
        fence(SeqCst);
        if self.slots.iter().any(|slot| slot.load(Acquire) < now) {
            return now;
        }
        // Release: pass that on. Others may have advanced it meanwhile, so it must not be a store.
        let advanced = self.epoch.compare_exchange(now, now + 1, AcqRel, Acquire);
        advanced.map_or_else(|later| later, |_| now + 1)
    }
}

impl<T: Send + Sync + 'static> Reader<'_, T> {
    #[inline]
    pub fn pin(&mut self) -> Guard<'_, T> {
        // Relaxed: an old epoch only holds more back. Release: as when unpinning.
        self.slot.store(self.shared.epoch.load(Relaxed), Release);
        // Store buffering again: the slot must be visible before we load any pointer.
        fence(SeqCst);
        let (current, slot) = (&self.shared.current, self.slot);
        Guard { current, slot }
    }

    pub fn replace(&mut self, value: T) {
        let new = Box::into_raw(Box::new(value));
        // Release: publish the new contents. Acquire: see the old ones, to drop them.
        let old = self.shared.current.swap(new, AcqRel);
        // The stamp must be read after the unlinking. Relaxed: the fence sees to that.
        fence(SeqCst);
        let stamp = self.shared.epoch.load(Relaxed);
        // SAFETY: the swap gave the box to us alone, and `collect` waits for its readers.
        self.retired.push((stamp, unsafe { Garbage::boxed(old) }));
        if self.retired.len().is_multiple_of(BATCH) {
            drop(self.collect());
        }
    }

    /// Takes out the retired values that no reader can still hold.
    fn collect(&mut self) -> Vec<Retired> {
        self.retired
            .append(&mut self.shared.orphans.lock().unwrap());
        let now = self.shared.try_advance();
        let is_safe = |(stamp, _): &mut Retired| *stamp + ADVANCES <= now;
        self.retired.extract_if(.., is_safe).collect()
    }
}

impl<T> Guard<'_, T> {
    #[inline]
    pub fn read(&self) -> &T {
        // SAFETY: it is not freed while we are pinned. Acquire: see the value's contents.
        unsafe { &*self.current.load(Acquire) }
    }
}

impl<T> Drop for Guard<'_, T> {
    #[inline]
    fn drop(&mut self) {
        // Release: our reads come before the free.
        self.slot.store(UNPINNED, Release);
    }
}

impl<T: Send + Sync + 'static> Drop for Reader<'_, T> {
    fn drop(&mut self) {
        // Release: as when unpinning.
        self.slot.store(VACANT, Release);
        let orphans = &self.shared.orphans;
        // With nobody pinned, two advances free everything.
        let safe = [self.collect(), self.collect()];
        orphans.lock().unwrap().extend(take(&mut self.retired));
        // Last, because a destructor may panic.
        drop(safe);
    }
}

impl<T: Send + Sync + 'static> Drop for Published<T> {
    fn drop(&mut self) {
        // SAFETY: no reader outlives us. Relaxed: for the same reason.
        drop(unsafe { Box::from_raw(self.current.load(Relaxed)) });
    }
}
