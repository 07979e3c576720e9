//! The ring of [`super::plain_ring`], tuned to move fewer cache lines and to wait less for them.
//!
//! Each counter has a line to itself. Each side remembers how far it may go, and reads the other's
//! counter only when it gets there. The consumer never writes a slot. With `PREFETCH`, each side asks
//! for a slot's line some time before it needs it. With `PAUSE`, it hangs back when it gains on the other.
//!
//! Items that are left in the ring are dropped with the second end. The ring never waits, and does
//! not say whether the other side has left: [`super::channel`] adds both.
//!
//! ```
//! let (mut producer, mut consumer) = lecture_28_event_counts::ring::new(1);
//! assert_eq!(producer.push('a'), Ok(()));
//! assert_eq!(producer.push('b'), Err('b'));
//! assert_eq!(consumer.pop(), Some('a'));
//! ```
//!
//! An end can move to another thread only if its items can:
//!
//! ```compile_fail,E0277
//! let (producer, _) = lecture_28_event_counts::ring::new::<std::rc::Rc<u8>>(1);
//! std::thread::spawn(move || drop(producer));
//! ```

use std::hint::spin_loop;
use std::mem::{MaybeUninit, needs_drop};
use std::sync::Arc;

use crossbeam_utils::CachePadded;

use super::sync::{Acquire, AtomicUsize, Relaxed, Release, UnsafeCell};
use super::sync::{prefetch_for_read, prefetch_for_write};

/// In bytes, on most processors.
const LINE: usize = 64;
/// Long enough for the other side to get a few lines ahead.
const PAUSES: usize = 4;

type Slot<T> = UnsafeCell<MaybeUninit<T>>;

struct Ring<T> {
    head: CachePadded<AtomicUsize>,
    tail: CachePadded<AtomicUsize>,
    /// Those from `head` up to `tail` hold items.
    slots: Box<[Slot<T>]>,
}

// SAFETY: the counters give each slot to one side at a time. Items move, and are never shared.
unsafe impl<T: Send> Sync for Ring<T> {}

/// One side's own notes.
struct End<T, const PREFETCH: bool, const PAUSE: bool> {
    ring: Arc<Ring<T>>,
    /// How many items this side has pushed or popped.
    count: usize,
    /// It may go up to here, and perhaps further.
    limit: usize,
    /// The last look at the other side's counter gained only a few lines.
    is_close: bool,
}

pub struct Producer<T, const PREFETCH: bool = true, const PAUSE: bool = true>(
    End<T, PREFETCH, PAUSE>,
);
pub struct Consumer<T, const PREFETCH: bool = true, const PAUSE: bool = true>(
    End<T, PREFETCH, PAUSE>,
);

/// Panics unless `capacity` is a power of two.
pub fn new<T>(capacity: usize) -> (Producer<T>, Consumer<T>) {
    with_tuning(capacity)
}

/// As [`new`], for finding out what each tuning is worth.
pub fn with_tuning<T, const PREFETCH: bool, const PAUSE: bool>(
    capacity: usize,
) -> (Producer<T, PREFETCH, PAUSE>, Consumer<T, PREFETCH, PAUSE>) {
    assert!(capacity.is_power_of_two(), "not a power of two: {capacity}");
    let empty = |_| UnsafeCell::new(MaybeUninit::uninit());
    let ring = Arc::new(Ring {
        head: AtomicUsize::new(0).into(),
        tail: AtomicUsize::new(0).into(),
        slots: (0..capacity).map(empty).collect(),
    });
    let end = |limit| End {
        ring: ring.clone(),
        count: 0,
        limit,
        is_close: false,
    };
    (Producer(end(capacity)), Consumer(end(0)))
}

impl<T> Ring<T> {
    #[inline]
    fn slot(&self, count: usize) -> &Slot<T> {
        // SAFETY: the length is a power of two, so this is the remainder.
        unsafe { self.slots.get_unchecked(count & (self.slots.len() - 1)) }
    }
}

impl<T, const PREFETCH: bool, const PAUSE: bool> Producer<T, PREFETCH, PAUSE> {
    /// Whether the next `push` will read the consumer's counter.
    #[inline]
    pub fn must_look(&self) -> bool {
        self.0.count == self.0.limit
    }

    /// Gives the item back if the ring is full.
    #[inline]
    pub fn push(&mut self, item: T) -> Result<(), T> {
        let end = &mut self.0;
        // Acquire: the consumer has finished with the slots that it has counted.
        if !end.may_go_on(|ring| ring.head.load(Acquire).wrapping_add(ring.slots.len())) {
            return Err(item);
        }
        let (slot, item) = (end.ring.slot(end.count), MaybeUninit::new(item));
        // SAFETY: the slot is empty, and ours until we count it.
        slot.with_mut(|slot| unsafe { *slot = item });
        end.look_ahead(prefetch_for_write);
        end.count = end.count.wrapping_add(1);
        // Release: publishes the item.
        end.ring.tail.store(end.count, Release);
        Ok(())
    }
}

impl<T, const PREFETCH: bool, const PAUSE: bool> Consumer<T, PREFETCH, PAUSE> {
    /// Whether the next `pop` will read the producer's counter.
    #[inline]
    pub fn must_look(&self) -> bool {
        self.0.count == self.0.limit
    }

    #[inline]
    pub fn pop(&mut self) -> Option<T> {
        let end = &mut self.0;
        // Acquire: see the items that the producer has counted.
        if !end.may_go_on(|ring| ring.tail.load(Acquire)) {
            return None;
        }
        let slot = end.ring.slot(end.count);
        // SAFETY: the slot is full, and ours until we count it. It is read only once.
        let item = slot.with(|slot| unsafe { (*slot).assume_init_read() });
        end.look_ahead(prefetch_for_read);
        end.count = end.count.wrapping_add(1);
        // Release: hands the slot back.
        end.ring.head.store(end.count, Release);
        Some(item)
    }
}

impl<T, const PREFETCH: bool, const PAUSE: bool> End<T, PREFETCH, PAUSE> {
    const PER_LINE: usize = match size_of::<T>() {
        0 => LINE,
        size => LINE.div_ceil(size),
    };

    /// Reads the other side's counter only when the remembered limit has been reached.
    #[inline]
    fn may_go_on(&mut self, read_limit: impl FnOnce(&Ring<T>) -> usize) -> bool {
        if self.count != self.limit {
            return true;
        }
        if PAUSE && self.is_close {
            (0..PAUSES).for_each(|_| spin_loop());
        }
        self.limit = read_limit(&self.ring);
        let few = (8 * Self::PER_LINE).min(self.ring.slots.len() / 4);
        self.is_close = (1..few).contains(&self.limit.wrapping_sub(self.count));
        self.count != self.limit
    }

    /// Once in each line, asks for the fourth after it, unless the other side may still be using that.
    #[inline]
    fn look_ahead(&self, prefetch: fn(&Slot<T>)) {
        let is_clear = self.limit.wrapping_sub(self.count) > 5 * Self::PER_LINE;
        if PREFETCH && self.count.is_multiple_of(Self::PER_LINE) && is_clear {
            prefetch(self.ring.slot(self.count.wrapping_add(4 * Self::PER_LINE)));
        }
    }
}

impl<T> Drop for Ring<T> {
    fn drop(&mut self) {
        if !needs_drop::<T>() {
            return;
        }
        // Relaxed: the `Arc` has ordered us after both ends.
        let (head, tail) = (self.head.load(Relaxed), self.tail.load(Relaxed));
        let left = (0..tail.wrapping_sub(head)).map(|n| self.slot(head.wrapping_add(n)));
        // SAFETY: these slots are full, and nobody will read them again.
        let items = left.map(|slot| slot.with(|slot| unsafe { (*slot).assume_init_read() }));
        // A vector goes on to drop the rest if one item's destructor panics.
        drop(Vec::from_iter(items));
    }
}
