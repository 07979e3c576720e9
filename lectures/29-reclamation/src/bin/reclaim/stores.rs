//! What a reader's fence costs when the reader has stores of its own on their way.

use std::hint::black_box;

use harness::{Args, Sweep, unavailable};
use lecture_29_reclamation::asymmetric::Asymmetric;
use lecture_29_reclamation::fences::{Barriers, Fences};
use lecture_29_reclamation::hazard::Published;

const READS: usize = 200_000;

pub fn run(args: Args) {
    args.finish();
    if !Asymmetric::default().has_membarrier() {
        unavailable("this experiment needs Linux's membarrier call");
    }
    let mut sweep = Sweep::nanoseconds("ns per read");
    for bytes in [16 << 10, 128 << 10, 1 << 20, 8 << 20, 64 << 20] {
        sweep.point("fence", bytes, READS, copier::<Fences>(bytes));
        sweep.point("membarrier", bytes, READS, copier::<Asymmetric>(bytes));
    }
    sweep.print();
}

/// Each read's value is written to a scattered place in a table of `bytes`, which is a power of two.
fn copier<B: Barriers>(bytes: usize) -> impl FnMut() {
    let shared = Published::<u64, B>::new(7, 1);
    let (mut table, mut place) = (vec![1_u64; bytes / 8], 0_usize);
    move || {
        let mut reader = shared.join().expect("there is a slot");
        let (table, mut at) = (black_box(&mut table[..]), place);
        for _ in 0..READS {
            at = at.wrapping_add(0x9e37_79b9) & (table.len() - 1);
            table[at] = reader.with(|value| *value);
        }
        place = at;
    }
}
