//! Threads that read one shared number flat out, while one of them may replace it.

use std::hint::black_box;
use std::sync::{Arc, Barrier, Mutex, RwLock};
use std::thread;
use std::time::Instant;

use crate::asymmetric::Asymmetric;
use crate::contenders::{Shared, User};
use crate::fences::Fences;
use crate::published::Published;
use crate::{epochs, hazard, locked, qsbr};

#[derive(Clone, Copy)]
pub struct Work {
    pub threads: usize,
    /// By each thread.
    pub reads: usize,
    /// The reads between two rests.
    pub batch: usize,
    /// The first thread replaces the number once in so many batches.
    pub replace_every: Option<usize>,
}

/// Returns the nanoseconds that a read takes in the slowest thread.
pub type Trial = fn(Work) -> f64;

pub const TRIALS: [(&str, Trial); 7] = [
    ("rwlock", trial::<RwLock<Box<u64>>>),
    ("arc", trial::<Mutex<Arc<u64>>>),
    ("fence", trial::<hazard::Published<u64, Fences>>),
    ("membarrier", trial::<hazard::Published<u64, Asymmetric>>),
    ("pinned", trial::<epochs::Published<u64>>),
    ("locked", trial::<Published<u64, locked::Domain>>),
    ("qsbr", trial::<Published<u64, qsbr::Domain>>),
];

pub fn trial<S: Shared>(work: Work) -> f64 {
    let (shared, ready) = (S::with_readers(work.threads), Barrier::new(work.threads));
    let batches = work.reads.div_ceil(work.batch);
    let run = |me| {
        harness::cpus::pin(me);
        let mut user = shared.join();
        let period = work.replace_every.filter(|_| me == 0);
        let mut until_replace = period;
        ready.wait();
        let (start, mut sum) = (Instant::now(), 0_u64);
        for _ in 0..batches {
            sum = sum.wrapping_add(user.read_batch(work.batch));
            until_replace = until_replace.map(|batches| batches - 1);
            if until_replace == Some(0) {
                user.replace(black_box(sum));
                until_replace = period;
            }
            user.rest();
        }
        black_box(sum);
        start.elapsed()
    };
    let slowest = thread::scope(|scope| {
        let all = Vec::from_iter((0..work.threads).map(|me| scope.spawn(move || run(me))));
        all.into_iter().map(|thread| thread.join().unwrap()).max()
    });
    slowest.unwrap_or_default().as_nanos() as f64 / (batches * work.batch) as f64
}
