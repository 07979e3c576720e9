//! Store buffering, as a reader and a scan play it: how often does each miss the other's store?

use std::hint::{black_box, spin_loop};
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release, SeqCst};
use std::sync::atomic::{AtomicUsize, compiler_fence, fence};
use std::thread;

use crossbeam_utils::CachePadded;
use harness::{Args, Rng, print_samples, require_two_cpus, unavailable};
use lecture_29_reclamation::asymmetric::Asymmetric;
use lecture_29_reclamation::fences::Barriers;

const ROUNDS: usize = 100_000;

pub fn run(args: Args) {
    args.finish();
    require_two_cpus();
    let pair = Asymmetric::default();
    if !pair.has_membarrier() {
        unavailable("this experiment needs Linux's membarrier call");
    }
    // SeqCst, twice: only that keeps a store before a load.
    let (nothing, full) = (|| compiler_fence(SeqCst), || fence(SeqCst));
    let results = [
        ("one-fence", both_miss(nothing, full)),
        ("two-fences", both_miss(full, full)),
        ("membarrier", both_miss(nothing, || assert!(pair.heavy()))),
    ];
    for (name, misses) in results {
        print_samples(name, None, &format!("of {ROUNDS} rounds"), &[misses as f64]);
    }
}

fn both_miss(reader: impl Fn() + Send, writer: impl Fn() + Send) -> usize {
    let sides = [(); 2].map(|()| Side::default());
    let (first, second) = thread::scope(|scope| {
        let first = scope.spawn(|| play(0, &sides, reader));
        let second = scope.spawn(|| play(1, &sides, writer));
        (first.join().unwrap(), second.join().unwrap())
    });
    first.iter().zip(second).filter(|&(&a, b)| a && b).count()
}

/// Each holds the number of a round.
#[derive(Default)]
struct Side {
    ready: CachePadded<AtomicUsize>,
    flag: CachePadded<AtomicUsize>,
}

/// For each round, whether this side missed the other's store.
fn play(me: usize, sides: &[Side; 2], barrier: impl Fn()) -> Vec<bool> {
    harness::cpus::pin(me);
    let (ours, theirs, mut rng) = (&sides[me], &sides[1 - me], Rng::new(me as u64));
    let round = |round| {
        // Release and Acquire: one round ends before the next begins.
        ours.ready.store(round, Release);
        while theirs.ready.load(Acquire) < round {
            spin_loop();
        }
        // So that the two sides meet at every offset.
        (0..rng.below(256)).for_each(|n| _ = black_box(n));
        // Relaxed, twice: the barrier is what is on trial.
        ours.flag.store(round, Relaxed);
        barrier();
        theirs.flag.load(Relaxed) < round
    };
    (1..=ROUNDS).map(round).collect()
}
