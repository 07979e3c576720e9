//! What the counters cost as the threads multiply: to add, to read and to keep.

mod gauge;

use std::hint::black_box;
use std::iter::successors;
use std::sync::Barrier;
use std::thread;

use harness::{Args, Sweep, interleave, print_samples};
use lecture_30_per_cpu::counter::Counter;
use lecture_30_per_cpu::padded::Padded;
use lecture_30_per_cpu::per_cpu::PerCpu;
use lecture_30_per_cpu::per_thread::PerThread;
use lecture_30_per_cpu::race::RACES;
use lecture_30_per_cpu::{cpu, list_race};

const CROWDS: [usize; 5] = [1, 4, 16, 64, 256];

fn main() {
    let mut args = Args::new("counter-sweep adding|lists|reading|memory");
    let choices: [(&str, fn()); 4] = [
        ("adding", adding),
        ("lists", lists),
        ("reading", reading),
        ("memory", memory),
    ];
    let experiment = args.choice("the experiment", &choices);
    args.finish();
    experiment();
}

/// One thread, and twice as many each time, until there are `each` for every CPU.
fn doubling(each: usize) -> impl Iterator<Item = usize> {
    let most = each * cpu::usable().max(2);
    successors(Some(1), move |&n| (n < most).then(|| most.min(2 * n)))
}

/// Additions by all threads together, enough to last for many of the scheduler's time slices.
fn additions(counter: &str) -> u64 {
    match counter {
        "mutex" | "atomic" => 4_000_000,
        "padded" => 20_000_000,
        "per-cpu" => 40_000_000,
        _ => 120_000_000,
    }
}

/// Prints both the time that an addition takes a thread, and the rate of all threads together.
fn adding() {
    let cases = Vec::from_iter(doubling(8).flat_map(|threads| RACES.map(|race| (race, threads))));
    let times = interleave(&cases, 11, |&mut &((name, race), threads)| {
        let each = additions(name) / threads as u64;
        let outcome = race(threads, each);
        assert_eq!(outcome.sum, threads as u64 * each, "{name}");
        outcome.time.as_nanos() as f64 / each as f64
    });
    for (((name, _), threads), times) in cases.into_iter().zip(times) {
        print_samples(name, Some(threads), "ns per addition", &times);
        let rates = Vec::from_iter(times.iter().map(|ns| 1e3 * threads as f64 / ns));
        print_samples(
            &format!("{name}-rate"),
            Some(threads),
            "million a second",
            &rates,
        );
    }
}

fn lists() {
    const ROUNDS: u64 = 1_000_000;
    let cases = doubling(1).flat_map(|threads| list_race::RACES.map(|race| (race, threads)));
    let cases = Vec::from_iter(cases);
    let times = interleave(&cases, 15, |&mut &((_, race), threads)| {
        race(threads, ROUNDS).as_nanos() as f64 / ROUNDS as f64
    });
    for (((name, _), threads), times) in cases.into_iter().zip(times) {
        print_samples(name, Some(threads), "ns per round", &times);
    }
}

/// One thread holds all the adders, so every shard is in its cache: the reader's best case.
fn reading() {
    fn point<'a>(sweep: &mut Sweep<'a>, name: &str, counter: &'a impl Counter, adders: usize) {
        let held = Vec::from_iter((0..adders).map(|_| counter.adder()));
        sweep.point(name, adders, 1, move || {
            black_box(&held);
            counter.sum()
        });
    }
    let counters = CROWDS.map(|_| <(PerThread, PerCpu)>::default());
    let mut sweep = Sweep::nanoseconds("ns per sum").rounds(9);
    for (adders, (per_thread, per_cpu)) in CROWDS.into_iter().zip(&counters) {
        point(&mut sweep, "per-thread", per_thread, adders);
        point(&mut sweep, "per-cpu", per_cpu, adders);
    }
    sweep.print();
}

fn memory() {
    for threads in CROWDS {
        for (name, bytes) in [
            ("padded", bytes::<Padded>(threads)),
            ("per-thread", bytes::<PerThread>(threads)),
            ("per-cpu", bytes::<PerCpu>(threads)),
        ] {
            print_samples(name, Some(threads), "bytes", &[bytes as f64]);
        }
    }
}

/// The size of a counter and of its blocks on the heap, while `threads` threads are using it.
fn bytes<C: Counter>(threads: usize) -> isize {
    // What a process or a thread sets up once, for all its counters, is not this one's cost.
    let warm_up = || C::default().adder()(1);
    warm_up();
    let (counter, at_first) = gauge::growth(|| Box::new(C::default()));
    let all_in = Barrier::new(threads);
    let take_part = || {
        warm_up();
        let (_adder, bytes) = gauge::growth(|| {
            let mut add = counter.adder();
            add(1);
            add
        });
        all_in.wait();
        bytes
    };
    thread::scope(|scope| {
        let threads = Vec::from_iter((0..threads).map(|_| scope.spawn(take_part)));
        let later = threads.into_iter().map(|thread| thread.join().unwrap());
        at_first + later.sum::<isize>()
    })
}
