//! Two threads, each on a CPU of its own, and the queues that they can pass numbers through.

use std::hint::spin_loop;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc;
use std::thread;
use std::time::Instant;

use crossbeam_utils::CachePadded;

use crate::event::Event;
use crate::{channel, plain_ring, ring};

/// Passes `items` numbers through a new queue of `capacity`, and returns a cost, such as the nanoseconds for each.
pub type Race = fn(capacity: usize, items: u64) -> f64;

/// Runs both at once, on the first two CPUs where the system lets threads be pinned.
pub fn side_by_side<A: Send, B: Send>(
    first: impl FnOnce() -> A + Send,
    second: impl FnOnce() -> B + Send,
) -> (A, B) {
    let ready = AtomicUsize::new(0);
    let line_up = |index: usize| {
        harness::cpus::pin(index);
        // Relaxed, twice: it only says when to start.
        ready.fetch_add(1, Relaxed);
        while ready.load(Relaxed) < 2 {
            thread::yield_now();
        }
    };
    thread::scope(|scope| {
        let first = scope.spawn(|| {
            line_up(0);
            first()
        });
        let second = scope.spawn(|| {
            line_up(1);
            second()
        });
        (first.join().unwrap(), second.join().unwrap())
    })
}

/// The one loop in which every queue is timed. A side that fails tries again.
pub fn race<P: Send, C: Send>(
    (producer, consumer): (P, C),
    items: u64,
    push: impl Fn(&mut P, u64) -> bool + Send,
    pop: impl Fn(&mut C) -> Option<u64> + Send,
) -> f64 {
    let produce = move || {
        // Each end lives on its own thread's stack, far from the other.
        let mut producer = producer;
        for item in 0..items {
            while !push(&mut producer, item) {
                spin_loop();
            }
        }
    };
    let consume = move || {
        let (mut consumer, start) = (consumer, Instant::now());
        let (mut next, mut wrong) = (0, 0);
        while next < items {
            match pop(&mut consumer) {
                Some(item) => (next, wrong) = (next + 1, wrong | (item ^ next)),
                None => spin_loop(),
            }
        }
        assert_eq!(wrong, 0, "the items came out wrong");
        start.elapsed().as_nanos() as f64 / items as f64
    };
    side_by_side(produce, consume).1
}

pub fn plain(capacity: usize, items: u64) -> f64 {
    let ends = plain_ring::new(capacity);
    race(ends, items, |p, item| p.push(item).is_ok(), |c| c.pop())
}

pub fn tuned<const PREFETCH: bool, const PAUSE: bool>(capacity: usize, items: u64) -> f64 {
    let ends = ring::with_tuning::<_, PREFETCH, PAUSE>(capacity);
    race(ends, items, |p, item| p.push(item).is_ok(), |c| c.pop())
}

/// As [`tuned`], but returns how often a side read the other's counter, for each thousand items.
pub fn looks<const PREFETCH: bool, const PAUSE: bool>(capacity: usize, items: u64) -> f64 {
    let (producer, consumer) = ring::with_tuning::<_, PREFETCH, PAUSE>(capacity);
    let [mut first, mut second] = [CachePadded::new(0_u64); 2];
    race(
        ((producer, &mut *first), (consumer, &mut *second)),
        items,
        |(producer, looks), item| {
            if producer.must_look() {
                **looks += 1;
            }
            producer.push(item).is_ok()
        },
        |(consumer, looks)| {
            if consumer.must_look() {
                **looks += 1;
            }
            consumer.pop()
        },
    );
    1000.0 * (*first + *second) as f64 / items as f64
}

pub fn blocking<E: Event>(capacity: usize, items: u64) -> f64 {
    let ends = channel::new::<_, E>(capacity);
    race(ends, items, |s, item| s.send(item).is_ok(), |r| r.receive())
}

pub fn standard(capacity: usize, items: u64) -> f64 {
    let ends = mpsc::sync_channel(capacity);
    race(ends, items, |s, n| s.send(n).is_ok(), |r| r.recv().ok())
}
