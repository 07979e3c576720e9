//! The lecture's experiments, apart from the race against `crossbeam-epoch`.

mod backlog;
mod latency;
mod litmus;
mod stores;

use harness::{Args, fail};
use lecture_29_reclamation::fuzz::{play, schedule, shrink};
use lecture_29_reclamation::scheme::Scheme;
use lecture_29_reclamation::trial::{TRIALS, Work};
use lecture_29_reclamation::{hasty, locked, qsbr};

const USAGE: &str = "reclaim read SCHEME THREADS READS | fuzz locked|qsbr|hasty SEEDS | backlog | latency | litmus | stores";
const MOST_THREADS: usize = 256;
const MOST_READS: usize = 1_000_000_000;
const MOST_SEEDS: u64 = 10_000_000;

fn main() {
    type Command = fn(Args);
    let commands: [(&str, Command); 6] = [
        ("read", read),
        ("fuzz", fuzz),
        ("backlog", backlog::run),
        ("latency", latency::run),
        ("litmus", litmus::run),
        ("stores", stores::run),
    ];
    let mut args = Args::new(USAGE);
    args.choice("the command", &commands)(args);
}

/// Each thread reads so many times, and nobody writes.
fn read(mut args: Args) {
    let trial = args.choice("SCHEME", &TRIALS);
    let (threads, reads): (usize, usize) = (args.number("THREADS"), args.number("READS"));
    args.finish();
    if !(1..=MOST_THREADS).contains(&threads) {
        fail(format!("THREADS must be from 1 to {MOST_THREADS}"));
    }
    if reads.saturating_mul(threads) > MOST_READS {
        fail(format!("THREADS times READS must be at most {MOST_READS}"));
    }
    trial(Work {
        threads,
        reads,
        batch: 64,
        replace_every: None,
    });
}

fn fuzz(mut args: Args) {
    type Fuzzer = fn(u64);
    let fuzzers: [(&str, Fuzzer); 3] = [
        ("locked", fuzz_with::<locked::Domain>),
        ("qsbr", fuzz_with::<qsbr::Domain>),
        ("hasty", fuzz_with::<hasty::Domain>),
    ];
    let (fuzzer, seeds) = (args.choice("the scheme", &fuzzers), args.number("SEEDS"));
    args.finish();
    if seeds > MOST_SEEDS {
        fail(format!("SEEDS must be at most {MOST_SEEDS}"));
    }
    fuzzer(seeds);
}

/// Prints the first schedule that fails, shrunk, and exits with 1.
fn fuzz_with<Q: Scheme>(seeds: u64) {
    const STEPS: usize = 100;
    for seed in 0..seeds {
        let steps = schedule(seed, STEPS);
        if play::<Q>(&steps).is_err() {
            let steps = shrink::<Q>(steps);
            println!("Seed {seed} fails. Of its {STEPS} steps, these are enough:");
            for (thread, action) in &steps {
                println!("  thread {thread}: {action:?}");
            }
            println!("{}", play::<Q>(&steps).unwrap_err());
            std::process::exit(1);
        }
    }
    println!("No fault in {seeds} schedules of {STEPS} steps.");
}
