//! The lecture's sweeps. `traffic` is simulated; the others time two pinned threads.

use std::hint::black_box;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use harness::{Args, Rng, Sweep, print_samples};
use lecture_12_coherence::counters::{Block, add, add_and_watch, count_odd, load, store};
use lecture_12_coherence::machine::Machine;
use lecture_12_coherence::pair::{self, two_cpus};
use lecture_12_coherence::patterns::PATTERNS;
use lecture_12_coherence::protocol::PROTOCOLS;
use lecture_12_coherence::{WORD, rally};

/// A gap that puts two counters on different lines of any processor.
const FAR: usize = 256;

/// Enough atomic additions to dwarf the cost of starting two threads.
const STEPS: u64 = 1 << 20;

fn main() {
    let sweeps: [(&str, fn()); 6] = [
        ("traffic", traffic),
        ("gaps", gaps),
        ("kinds", kinds),
        ("batches", batches),
        ("latency", latency),
        ("distances", distances),
    ];
    let mut args = Args::new("coherence traffic|gaps|kinds|batches|latency|distances");
    let sweep = args.choice("the sweep", &sweeps);
    args.finish();
    sweep();
}

/// Bus messages and memory accesses, for each pattern under each protocol.
fn traffic() {
    for (pattern, play) in PATTERNS {
        for (name, protocol) in PROTOCOLS {
            let mut machine = Machine::new(protocol);
            play(&mut machine);
            let (bus, memory) = (machine.log().len(), machine.memory_accesses());
            for (what, unit, count) in [("bus", "messages", bus), ("memory", "accesses", memory)] {
                print_samples(
                    &format!("{pattern}-{name}-{what}"),
                    None,
                    unit,
                    &[count as f64],
                );
            }
        }
    }
}

/// The time of an addition against the gap between the counters, from two starting points.
fn gaps() {
    let (cpus, block) = (two_cpus(), &Block::default());
    let mut sweep = Sweep::nanoseconds("ns per addition").rounds(11);
    for first in [0, 40] {
        for gap in [8, 16, 24, 32, 48, 56, 64, 96, 128, 256] {
            sweep.point(&format!("from-{first}"), gap, STEPS as usize, move || {
                pair::run(cpus, |thread| add(block.at(first + thread * gap), STEPS))
            });
        }
    }
    sweep.print();
}

/// The time of a step, for each kind of access and each placing of the counters.
fn kinds() {
    type Loop = fn(&AtomicU64, u64);
    let kinds: [(&str, Loop, u64); 3] = [
        ("add", add, STEPS),
        ("store", store, 8 * STEPS),
        ("load", load, 16 * STEPS),
    ];
    let (cpus, block) = (two_cpus(), &Block::default());
    let mut sweep = Sweep::nanoseconds("ns per step");
    for (place, gap) in [("adjacent", WORD), ("apart", FAR)] {
        for (kind, work, steps) in kinds {
            sweep.case(&format!("{kind}-{place}"), steps as usize, move || {
                pair::run(cpus, |thread| work(block.at(thread * gap), steps))
            });
        }
        // The reader stays until the writer is done, and the writer's additions are the steps.
        sweep.case(&format!("watched-{place}"), STEPS as usize, move || {
            let done = Block::default();
            pair::run(cpus, |thread| match thread {
                0 => add_then_signal(block.at(0), done.at(0)),
                _ => load_until(block.at(gap), done.at(0)),
            })
        });
    }
    sweep.case("add-same", STEPS as usize, move || {
        pair::run(cpus, |_| add(block.at(0), STEPS))
    });
    sweep.print();
}

fn add_then_signal(counter: &AtomicU64, done: &AtomicU64) {
    add(counter, STEPS);
    add(done, 1);
}

fn load_until(counter: &AtomicU64, done: &AtomicU64) {
    // Relaxed is enough: the flag only ends the loop.
    while done.load(Relaxed) == 0 {
        load(counter, 1);
    }
}

/// The time to examine a number, against how many are examined for each write to the counter.
fn batches() {
    let (cpus, block) = (two_cpus(), &Block::default());
    let mut rng = Rng::new(12);
    let numbers: &[u32] = &Vec::from_iter((0..4096).map(|_| rng.u32()));
    let mut sweep = Sweep::nanoseconds("ns per number").rounds(11);
    for (place, gap) in [("adjacent", WORD), ("apart", FAR)] {
        for batch in [1, 4, 16, 64, 256, 1024, 4096] {
            let passes = 256 * batch.min(32);
            sweep.point(place, batch, passes * numbers.len(), move || {
                pair::run(cpus, |thread| {
                    for _ in 0..passes {
                        count_odd(block.at(thread * gap), black_box(numbers), batch);
                    }
                })
            });
        }
    }
    sweep.print();
}

/// What one move of a line costs between the same two CPUs, trial after trial.
fn latency() {
    let cpus = two_cpus();
    let (mut turns, mut stays, mut bursts) = (Vec::new(), Vec::new(), Vec::new());
    for _ in 0..200 {
        turns.push(nanoseconds_per_turn(cpus));

        let (block, start) = (Block::default(), Instant::now());
        let seen = pair::run(cpus, |_| add_and_watch(block.at(0), STEPS / 2));
        let moves = (seen[0] + seen[1]) as f64;
        stays.push(start.elapsed().as_nanos() as f64 / moves);
        bursts.push(STEPS as f64 / moves);
    }
    print_samples("burst", None, "additions per move", &bursts);
    for (series, mut samples) in [("turn", turns), ("move", stays)] {
        samples.sort_by(f64::total_cmp);
        for percentile in (5..100).step_by(5) {
            let sample = samples[samples.len() * percentile / 100];
            print_samples(series, Some(percentile), "ns", &[sample]);
        }
    }
}

/// The time of a turn between the first CPU and each of the others.
fn distances() {
    let [first, _] = two_cpus();
    for other in harness::cpus::usable().into_iter().skip(1) {
        let samples = [(); 5].map(|()| nanoseconds_per_turn([first, other]));
        print_samples("to-cpu", Some(other), "ns per turn", &samples);
    }
}

/// Plays several short rallies and takes the median, which ignores those that were interrupted.
fn nanoseconds_per_turn(cpus: [usize; 2]) -> f64 {
    const RALLIES: usize = 21;
    const TURNS: u64 = 2000;
    let block = Block::default();
    let [mut times, _] = pair::run(cpus, |player| {
        std::array::from_fn::<_, RALLIES, _>(|rally| {
            let (first, start) = (rally as u64 * TURNS, Instant::now());
            rally::play(block.at(0), player as u64, first..first + TURNS);
            start.elapsed()
        })
    });
    times.sort();
    times[RALLIES / 2].as_nanos() as f64 / TURNS as f64
}
