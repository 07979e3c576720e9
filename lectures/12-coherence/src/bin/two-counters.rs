//! Two threads count, each in a counter of its own, a chosen number of bytes apart.

use std::sync::atomic::Ordering::Relaxed;

use harness::{Args, fail};
use lecture_12_coherence::counters::{Block, add};
use lecture_12_coherence::{WORD, pair};

const MOST_STEPS: u64 = 1_000_000_000;

fn main() {
    let mut args = Args::new("two-counters GAP STEPS [--one-cpu]");
    let one_cpu = args.flag("--one-cpu");
    let gap: usize = args.number("the gap");
    let steps: u64 = args.number("the steps");
    args.finish();
    if gap > 256 || !gap.is_multiple_of(WORD) {
        fail(format!(
            "the gap must be a multiple of 8 up to 256, not {gap}"
        ));
    }
    if steps > MOST_STEPS {
        fail(format!(
            "the steps must be at most {MOST_STEPS}, not {steps}"
        ));
    }
    let cpus = match harness::cpus::usable()[..] {
        [first, .., last] if !one_cpu => [first, last],
        [first, ..] => [first, first],
        [] => fail("the operating system lists no CPUs"),
    };
    if cpus[0] == cpus[1] && !one_cpu {
        eprintln!("note: this process may use only one CPU, so the gap will make no difference");
    }

    let block = Block::default();
    pair::run(cpus, |thread| add(block.at(thread * gap), steps));
    // Relaxed is enough: both threads have been joined.
    let counts = [0, gap].map(|byte| block.at(byte).load(Relaxed));
    println!("{} {}", counts[0], counts[1]);
}
