//! The work that the experiments time. Each key's value is its complement, and every answer is checked.

use std::sync::Barrier;
use std::thread;
use std::time::Instant;

use harness::Rng;

use super::map::{Map, Shared};

/// Distinct keys, spread evenly over all 64 bits, in a random order.
pub fn random_keys(count: usize) -> Vec<u64> {
    let mut rng = Rng::new(31);
    let mut keys: Vec<u64> = (0..count).map(|_| rng.u64()).collect();
    keys.sort_unstable();
    keys.dedup();
    shuffled(&keys, 0)
}

pub fn shuffled(keys: &[u64], seed: u64) -> Vec<u64> {
    let mut keys = keys.to_vec();
    Rng::new(seed).shuffle(&mut keys);
    keys
}

/// Panics if a key was there already.
pub fn insert_all(map: &mut impl Map, keys: &[u64]) {
    for &key in keys {
        assert_eq!(map.insert(key, !key), None);
    }
}

/// Panics if a key is missing. No get depends on another, so the processor may overlap them.
pub fn get_all(map: &mut impl Map, keys: &[u64]) {
    for &key in keys {
        assert_eq!(map.get(key), Some(!key));
    }
}

pub fn filled<M: Shared>(keys: &[u64]) -> M {
    let map = M::default();
    insert_all(&mut map.join(), keys);
    map
}

/// Runs `work` on that many threads, each with its number, dealt out to the CPUs.
/// Returns the nanoseconds from the first one's start to the last one's end.
pub fn together(threads: usize, work: impl Fn(usize) + Sync) -> f64 {
    let ready = Barrier::new(threads);
    let run = |number: usize| {
        harness::cpus::pin(number);
        ready.wait();
        let start = Instant::now();
        work(number);
        (start, Instant::now())
    };
    thread::scope(|scope| {
        let all: Vec<_> = (0..threads).map(|n| scope.spawn(move || run(n))).collect();
        let spans = all.into_iter().map(|t| t.join().expect("the work is done"));
        let whole = spans.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        whole.map_or(0.0, |(start, end)| (end - start).as_nanos() as f64)
    })
}

/// The part of `keys` that is for one of `threads` threads.
pub fn share(keys: &[u64], number: usize, threads: usize) -> &[u64] {
    &keys[keys.len() * number / threads..keys.len() * (number + 1) / threads]
}
