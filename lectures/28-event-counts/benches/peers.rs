//! The lecture's rings against `rtrb`, and its two signals against each other.
//!
//! `cargo bench -p lecture-28-event-counts --features peers` prints the speed targets, and fails if
//! one is missed. With `-- --rings` it prints the chapter's experiment instead.

use std::process::ExitCode;

use harness::{Args, print_samples};
use lecture_28_event_counts::experiments::{self, Series};
use lecture_28_event_counts::instructions::IS_UNLOCKED;
use lecture_28_event_counts::trial::{self, Race};

const CAPACITIES: [usize; 5] = [64, 256, 1024, 4096, 16384];
/// The capacity at which the ring has to match the peer.
const TARGET_CAPACITY: usize = 1024;
const ITEMS: u64 = 500_000;

const RINGS: [(&str, Race); 6] = [
    ("tuned", trial::tuned::<true, true>),
    ("rtrb", rtrb),
    ("prefetch", trial::tuned::<true, false>),
    ("pause", trial::tuned::<false, true>),
    ("cached", trial::tuned::<false, false>),
    ("plain", trial::plain),
];

fn rtrb(capacity: usize, items: u64) -> f64 {
    let ends = rtrb::RingBuffer::new(capacity);
    trial::race(ends, items, |p, n| p.push(n).is_ok(), |c| c.pop().ok())
}

fn median(all: &[Series], name: &str, capacity: usize) -> f64 {
    let is_it = |series: &&Series| (series.name, series.capacity) == (name, capacity);
    let mut samples = all.iter().find(is_it).expect("it raced").samples.clone();
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}

/// Prints a row, and says whether it meets its target, if it has one.
fn report(what: &str, ours: f64, theirs: f64, target: Option<f64>) -> bool {
    let ratio = theirs / ours;
    let is_met = target.is_none_or(|target| ratio >= target);
    let verdict = match target {
        Some(target) if is_met => format!("{target:6.2}  met"),
        Some(target) => format!("{target:6.2}  MISSED"),
        None => format!("{:>6}", "-"),
    };
    println!("{what:34} {ours:7.2} {theirs:7.2} {ratio:6.2} {verdict}");
    is_met
}

fn meets_targets() -> bool {
    println!("Nanoseconds for each item or signal, and the peer's time over ours.");
    println!("{:34}    ours    peer  ratio target", "");
    let all = experiments::interleave(&RINGS[..2], &CAPACITIES, ITEMS);
    let mut are_met = true;
    for capacity in CAPACITIES {
        let what = format!("ring of {capacity} against rtrb");
        let [ours, theirs] = ["tuned", "rtrb"].map(|name| median(&all, name, capacity));
        let target = (capacity == TARGET_CAPACITY).then_some(1.0);
        are_met &= report(&what, ours, theirs, target);
    }
    let [_, locked, unlocked] = experiments::signals().medians()[..] else {
        unreachable!("there are three kinds of signal")
    };
    // On other processors the two are the same instruction.
    let target = IS_UNLOCKED.then_some(2.0);
    are_met & report("unlocked signal against locked", unlocked, locked, target)
}

fn main() -> ExitCode {
    let mut args = Args::new("cargo bench --features peers [-- --rings]");
    args.flag("--bench"); // cargo adds this
    let prints_samples = args.flag("--rings");
    args.finish();
    harness::require_two_cpus();

    if !prints_samples {
        return ExitCode::from(u8::from(!meets_targets()));
    }
    for series in experiments::interleave(&RINGS, &CAPACITIES, ITEMS) {
        let capacity = Some(series.capacity);
        print_samples(series.name, capacity, "ns per item", &series.samples);
    }
    ExitCode::SUCCESS
}
