//! Threads that do nothing but add to one counter.

use std::hint::black_box;
use std::sync::Barrier;
use std::thread;
use std::time::{Duration, Instant};

use crate::counter::Counter;
use crate::padded::Padded;
use crate::per_cpu::PerCpu;
use crate::per_thread::PerThread;
use crate::shared::{Atomic, Locked};

/// Takes the number of threads, and how often each adds one.
pub type Race = fn(usize, u64) -> Outcome;

pub const RACES: [(&str, Race); 5] = [
    ("mutex", race::<Locked>),
    ("atomic", race::<Atomic>),
    ("padded", race::<Padded>),
    ("per-thread", race::<PerThread>),
    ("per-cpu", race::<PerCpu>),
];

pub struct Outcome {
    pub sum: u64,
    /// From the first thread's start to the last thread's end.
    pub time: Duration,
}

fn race<C: Counter>(threads: usize, additions: u64) -> Outcome {
    let counter = C::default();
    let time = together(threads, || {
        let mut add = counter.adder();
        move || (0..additions).for_each(|_| add(black_box(1)))
    });
    let sum = counter.sum();
    Outcome { sum, time }
}

/// Deals threads out to the CPUs. Each prepares its work, and does it once all are ready.
pub fn together<W: FnOnce()>(threads: usize, prepare: impl Fn() -> W + Sync) -> Duration {
    let ready = Barrier::new(threads);
    let run = |me| {
        harness::cpus::pin(me);
        let work = prepare();
        ready.wait();
        let start = Instant::now();
        work();
        (start, Instant::now())
    };
    let whole = thread::scope(|scope| {
        let threads = Vec::from_iter((0..threads).map(|me| scope.spawn(move || run(me))));
        let spans = threads.into_iter().map(|thread| thread.join().unwrap());
        spans.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
    });
    whole.map_or(Duration::ZERO, |(start, end)| end - start)
}
