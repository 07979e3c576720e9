//! The chapter's experiments.

use std::hint::{black_box, spin_loop};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};
use std::sync::{Condvar, Mutex};

use crossbeam_utils::CachePadded;
use harness::Sweep;

use crate::event::{Event, Locked, Unlocked};
use crate::trial::{Race, side_by_side};
use crate::word::{SLEEPERS, STEP};

/// Ways to send so many signals while nobody waits.
pub const SIGNALS: [(&str, Signals); 3] = [
    ("condvar", notify),
    ("locked", signal::<Locked>),
    ("unlocked", signal::<Unlocked>),
];
type Signals = fn(u64);

fn notify(times: u64) {
    let state = (Mutex::new(0_u64), Condvar::new());
    let (version, changed) = black_box(&state);
    for _ in 0..times {
        *version.lock().unwrap() += 1;
        changed.notify_one();
    }
}

fn signal<E: Event>(times: u64) {
    let (mut event, _waiter) = black_box(E::pair());
    for _ in 0..times {
        event.signal();
    }
}

/// A case for each of [`SIGNALS`].
pub fn signals() -> Sweep<'static> {
    const TIMES: u64 = 20_000;
    let mut sweep = Sweep::nanoseconds("ns per signal").rounds(21);
    for (name, send) in SIGNALS {
        sweep.case(name, TIMES as usize, move || send(TIMES));
    }
    sweep
}

/// One queue at one capacity: its nanoseconds for each item, round by round.
pub struct Series {
    pub name: &'static str,
    pub capacity: usize,
    pub samples: Vec<f64>,
}

/// Each round tries every queue at every capacity, in a new order.
pub fn interleave(
    queues: &[(&'static str, Race)],
    capacities: &[usize],
    items: u64,
) -> Vec<Series> {
    const ROUNDS: usize = 25;
    let mut cases = Vec::new();
    for &(name, race) in queues {
        for &capacity in capacities {
            let series = Series {
                name,
                capacity,
                samples: Vec::new(),
            };
            cases.push((race, series));
        }
    }
    harness::interleave(&mut cases, ROUNDS, |(race, series)| {
        series.samples.push(race(series.capacity, items));
    });
    cases.into_iter().map(|(_, series)| series).collect()
}

/// One thread signals flat out with `add`, while another sets the bit `times` times. Returns how many
/// of those the first never saw.
pub fn erased_bits(add: impl Fn(&AtomicU32, u32) + Sync, times: u32) -> u32 {
    let word = CachePadded::new(AtomicU32::new(0));
    let is_done = CachePadded::new(AtomicBool::new(false));
    // Relaxed, throughout: no other data depends on either variable.
    let signal = || {
        let mut seen = 0;
        while !is_done.load(Relaxed) {
            add(&word, STEP);
            if word.load(Relaxed) & SLEEPERS != 0 {
                word.fetch_and(!SLEEPERS, Relaxed);
                seen += 1;
            }
        }
        seen
    };
    let set = || {
        for _ in 0..times {
            word.fetch_or(SLEEPERS, Relaxed);
            while word.load(Relaxed) & SLEEPERS != 0 {
                spin_loop();
            }
        }
        is_done.store(true, Relaxed);
    };
    times - side_by_side(signal, set).0
}
