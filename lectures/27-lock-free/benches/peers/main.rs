//! The lecture's slab and stack against locks and libraries.
//!
//! `cargo bench -p lecture-27-lock-free --features peers` races them, and fails if a target is
//! missed. After `--`, one of `--throughput`, `--frozen`, `--urgent` and `--stress` prints that
//! experiment of the chapter instead.

mod libraries;

use std::process::exit;
use std::thread::available_parallelism;
use std::time::Duration;

use harness::{Args, Sweep, interleave, print_samples, require_two_cpus, unavailable};
use lecture_27_lock_free::contenders::{self, CAPACITY, Contender};
use lecture_27_lock_free::tagged::Tagged;
use lecture_27_lock_free::trials::{self, breaks, churn};

/// Ours, the peer, the threads, and the most that our time may be of the peer's.
const TARGETS: [(&str, &str, usize, f64); 5] = [
    ("lock-free", "array-queue", 1, 1.1),
    ("lock-free", "array-queue", 2, 1.1),
    ("lock-free", "sharded-slab", 1, 1.1),
    ("lock-free", "parking-lot", 1, 1.0),
    ("lock-free", "parking-lot", 2, 1.0),
];

/// For each thread, in one sample.
const ROUNDS: usize = 100_000;

fn allocators() -> Vec<Contender> {
    [&contenders::ALLOCATORS[..], &libraries::ALLOCATORS].concat()
}

fn everything() -> Vec<Contender> {
    [&allocators()[..], &contenders::STACKS, &libraries::STACKS].concat()
}

/// The time includes making and dropping the structure, so a stack pays for freeing its nodes.
fn add(sweep: &mut Sweep, series: &str, (_, make): Contender, threads: usize, steps: u32) {
    let trial = move || churn(&*make(), threads, ROUNDS, steps);
    sweep.point(series, threads, threads * ROUNDS, trial);
}

fn race() {
    let mut sweep = Sweep::nanoseconds("ns per round").rounds(21);
    for (ours, peer, threads, _) in TARGETS {
        for name in [ours, peer] {
            let contender = everything().into_iter().find(|c| c.0 == name);
            add(
                &mut sweep,
                name,
                contender.expect("a contender"),
                threads,
                0,
            );
        }
    }
    println!("Nanoseconds for each round, and ours over the peer's.");
    println!("{:28} threads    ours    peer  ratio target", "");
    let mut is_missed = false;
    for ((ours, peer, threads, target), times) in TARGETS.into_iter().zip(sweep.medians().chunks(2))
    {
        let (pair, ratio) = (format!("{ours} / {peer}"), times[0] / times[1]);
        let verdict = if ratio <= target { "met" } else { "MISSED" };
        print!("{pair:28} {threads:7} {:7.1} {:7.1} ", times[0], times[1]);
        println!("{ratio:6.2} {target:6.2}  {verdict}");
        is_missed |= ratio > target;
    }
    exit(is_missed.into());
}

/// From one thread to one for each CPU, and then two with other work to do.
fn throughput(cpus: usize) {
    let mut sweep = Sweep::nanoseconds("ns per round");
    let doublings = (0..).map(|n| 1 << n).take_while(|&threads| threads < cpus);
    for contender in everything() {
        for threads in doublings.clone().chain([cpus]) {
            add(&mut sweep, contender.0, contender, threads, 0);
        }
        add(
            &mut sweep,
            &format!("{}-spaced", contender.0),
            contender,
            2,
            128,
        );
    }
    sweep.print();
}

#[cfg(unix)]
fn frozen(_cpus: usize) {
    const FREEZES: usize = 40;
    let samples = interleave(allocators(), 5, |(_, make)| {
        let blocked = lecture_27_lock_free::freeze::blocked(make(), FREEZES, 10);
        blocked.unwrap_or_else(|why| unavailable(format!("cannot signal a thread: {why}")))
    });
    for ((name, _), blocked) in allocators().into_iter().zip(samples) {
        let share = blocked.iter().sum::<usize>() as f64 / (blocked.len() * FREEZES) as f64;
        print_samples(name, None, "share of freezes", &[share]);
    }
}

#[cfg(not(unix))]
fn frozen(_cpus: usize) {
    unavailable("freezing a thread needs Unix signals");
}

fn urgent(cpus: usize) {
    const CALLS: usize = 400;
    let all = allocators();
    let samples = interleave(&all, 7, |(_, make)| {
        trials::urgent(&*make(), 2 * cpus, CALLS)
    });
    for ((name, _), trials) in all.into_iter().zip(samples) {
        for (suffix, percent) in [("p50", 50), ("p99", 99), ("longest", 100)] {
            let pick = |times: &Vec<Duration>| times[CALLS * percent / 100 - 1].as_nanos() as f64;
            let samples = Vec::from_iter(trials.iter().map(pick));
            print_samples(&format!("{name}-{suffix}"), None, "ns", &samples);
        }
    }
}

/// How often an ordinary stress test notices a tag that is too narrow.
fn stress(cpus: usize) {
    const TRIALS: usize = 20;
    type Test = fn(usize, Duration) -> bool;
    let tests: [(usize, Test); 5] = [
        (0, breaks::<Tagged<0>>),
        (4, breaks::<Tagged<4>>),
        (8, breaks::<Tagged<8>>),
        (16, breaks::<Tagged<16>>),
        (48, breaks::<Tagged<48>>),
    ];
    let length = Duration::from_millis(100);
    let samples = interleave(tests, TRIALS, |(_, test)| test(2 * cpus, length));
    for ((bits, _), broke) in tests.into_iter().zip(samples) {
        let share = broke.into_iter().filter(|&broke| broke).count() as f64 / TRIALS as f64;
        print_samples(&format!("bits-{bits}"), None, "share of trials", &[share]);
    }
}

fn main() {
    let mut args =
        Args::new("cargo bench --features peers [-- --throughput|--frozen|--urgent|--stress]");
    args.flag("--bench"); // cargo adds this
    type Experiment = fn(usize);
    let all: [(&str, Experiment); 4] = [
        ("--throughput", throughput),
        ("--frozen", frozen),
        ("--urgent", urgent),
        ("--stress", stress),
    ];
    let chosen = all.into_iter().find(|(flag, _)| args.flag(flag));
    args.finish();
    require_two_cpus();

    // Two threads for each CPU, and an urgent one, must all find a slot.
    let most = usize::from(CAPACITY) / 4;
    let cpus = available_parallelism().map_or(1, usize::from).min(most);
    match chosen {
        Some((_, experiment)) => experiment(cpus),
        None => race(),
    }
}
