//! Real threads at work on one structure: flat out, in a crowd, and until ABA strikes.

use std::sync::Barrier;
// Relaxed throughout: the flags publish no data.
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

use harness::cpus::pin;

use crate::contenders::Churn;
use crate::free_list::FreeList;

/// Each of `threads` threads makes `rounds` rounds, with `steps` of other work after each.
pub fn churn(shared: &dyn Churn, threads: usize, rounds: usize, steps: u32) {
    let ready = &Barrier::new(threads);
    thread::scope(|scope| {
        for me in 0..threads {
            scope.spawn(move || {
                pin(me);
                ready.wait();
                shared.rounds(rounds, steps);
            });
        }
    });
}

/// An urgent thread wakes `calls` times to make one round, while `crowd` others churn.
/// Returns how long each of its rounds took, from the shortest to the longest.
pub fn urgent(shared: &dyn Churn, crowd: usize, calls: usize) -> Vec<Duration> {
    const NAP: Duration = Duration::from_micros(200);
    const STEPS: u32 = 64;
    let (ready, is_over) = (&Barrier::new(crowd + 1), &AtomicBool::new(false));
    thread::scope(|scope| {
        for me in 0..crowd {
            scope.spawn(move || {
                pin(me);
                ready.wait();
                while !is_over.load(Relaxed) {
                    shared.rounds(100, STEPS);
                }
            });
        }
        ready.wait();
        let call = |_| {
            thread::sleep(NAP);
            let start = Instant::now();
            shared.round();
            start.elapsed()
        };
        let mut times: Vec<_> = (0..calls).map(call).collect();
        is_over.store(true, Relaxed);
        times.sort();
        times
    })
}

/// An ordinary stress test: whether a slot gets two owners within `length`.
pub fn breaks<L: FreeList>(threads: usize, length: Duration) -> bool {
    const SLOTS: u16 = 8;
    let list = L::full(SLOTS);
    let is_owned = [const { AtomicBool::new(false) }; SLOTS as usize];
    let is_broken = AtomicBool::new(false);
    let take = || {
        let slot = list.take()?;
        if is_owned[usize::from(slot)].swap(true, Relaxed) {
            is_broken.store(true, Relaxed);
        }
        Some(slot)
    };
    let give = |slot| {
        is_owned[usize::from(slot)].store(false, Relaxed);
        list.give(slot);
    };
    let end = Instant::now() + length;
    let work = |me| {
        pin(me);
        while !is_broken.load(Relaxed) && Instant::now() < end {
            // Giving two back in the order of their taking shuffles the list.
            (0..100).for_each(|_| [take(), take()].into_iter().flatten().for_each(give));
        }
    };
    thread::scope(|scope| (0..threads).for_each(|me| drop(scope.spawn(move || work(me)))));
    is_broken.into_inner()
}
