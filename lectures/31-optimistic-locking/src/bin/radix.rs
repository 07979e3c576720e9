//! The lecture's experiments that need no other library.

use std::collections::BTreeMap;
use std::hint::black_box;
use std::sync::RwLock;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use harness::{Args, Rng, Sweep, fail, interleave, print_samples, require_two_cpus};
use lecture_31_optimistic_locking::coverage::{EVENTS, events};
use lecture_31_optimistic_locking::fuzz::{self, Call, agrees, shaped_keys, uniform_keys};
use lecture_31_optimistic_locking::map::{Map, Shared};
use lecture_31_optimistic_locking::workload::{
    filled, get_all, insert_all, random_keys, shuffled, together,
};
use lecture_31_optimistic_locking::{Size, optimistic, plain};

const USAGE: &str = "radix read locked|optimistic THREADS PASSES | get btree|plain|optimistic PASSES | sizes | neighbour | census | coverage | fuzz CASES";

/// Each thread gets each of a thousand keys, `PASSES` times over.
fn read(mut args: Args) {
    fn run<M: Shared>(threads: usize, passes: usize) {
        let keys = random_keys(1000);
        let map = filled::<M>(&keys);
        together(threads, |_| {
            let mut handle = map.join();
            (0..passes).for_each(|_| get_all(&mut handle, &keys));
        });
    }
    type Run = fn(usize, usize);
    let maps: [(&str, Run); 2] = [
        ("locked", run::<RwLock<plain::Tree>>),
        ("optimistic", run::<optimistic::Tree>),
    ];
    let run = args.choice("the map", &maps);
    let (threads, passes) = (args.number("THREADS"), args.number("PASSES"));
    args.finish();
    if !(1..=1024).contains(&threads) {
        fail("THREADS must be from 1 to 1024");
    }
    run(threads, passes);
}

/// For counting: fills a map with 65,536 keys, and gets each of them `PASSES` times.
fn get(mut args: Args) {
    let fill = args.choice("the map", &GETTERS);
    let passes: usize = args.number("PASSES");
    args.finish();
    let keys = random_keys(1 << 16);
    let (mut get, wanted) = (fill(&keys), shuffled(&keys, 1));
    (0..passes).for_each(|_| get(&wanted));
}

/// Gets on one thread, from a tree that fits the first cache to one that does not fit the second.
fn sizes(args: Args) {
    const GETS: usize = 200_000;
    args.finish();
    let mut sweep = Sweep::nanoseconds("ns per get").rounds(11);
    for count in [1 << 8, 1 << 10, 1 << 12, 1 << 14, 1 << 16, 1 << 18, 1 << 20] {
        let (keys, mut rng) = (random_keys(count), Rng::new(1));
        let wanted = Vec::from_iter((0..GETS).map(|_| keys[rng.below(count)]));
        for (name, fill) in GETTERS {
            let (mut get, wanted) = (fill(&keys), wanted.clone());
            sweep.point(name, count, GETS, move || get(&wanted));
        }
    }
    sweep.print();
}

type Getter = Box<dyn FnMut(&[u64])>;
type Fill = fn(&[u64]) -> Getter;

const GETTERS: [(&str, Fill); 3] = [
    ("optimistic", |keys| {
        let tree = filled::<optimistic::Tree>(keys);
        Box::new(move |wanted| get_all(&mut tree.join(), wanted))
    }),
    ("plain", |keys| getter(plain::Tree::new(), keys)),
    ("btree", |keys| getter(BTreeMap::new(), keys)),
];

fn getter(mut map: impl Map + 'static, keys: &[u64]) -> Getter {
    insert_all(&mut map, keys);
    Box::new(move |wanted| get_all(&mut map, wanted))
}

/// One thread gets the keys of one node, while a neighbour does something else without a pause.
fn neighbour(args: Args) {
    args.finish();
    require_two_cpus();
    const OURS: u64 = 1 << 56;
    const OTHER: u64 = 2 << 56;
    let chores: [(&str, Chore); 4] = [
        ("idle", |_| None),
        ("reads-here", |map| map.get(OURS + 99)),
        ("writes-elsewhere", |map| map.insert(OTHER + 99, 0)),
        ("writes-here", |map| map.insert(OURS + 99, 0)),
    ];
    let wanted = Vec::from_iter(OURS..OURS + 99);
    let keys = Vec::from_iter((OURS..OURS + 100).chain(OTHER..OTHER + 100));
    let tree = filled(&keys);
    let samples = interleave(chores, 31, |(_, chore)| {
        time_of_a_get(&tree, &wanted, *chore)
    });
    for ((name, _), samples) in chores.iter().zip(samples) {
        print_samples(name, None, "ns per get", &samples);
    }
}

type Chore = fn(&mut optimistic::Handle) -> Option<u64>;

fn time_of_a_get(tree: &optimistic::Tree, keys: &[u64], chore: Chore) -> f64 {
    const PASSES: usize = 3000;
    let is_done = crossbeam_utils::CachePadded::new(AtomicBool::new(false));
    let time = together(2, |number| {
        let mut handle = tree.join();
        // Relaxed: the flag publishes nothing.
        if number == 0 {
            (0..PASSES).for_each(|_| get_all(&mut handle, keys));
            is_done.store(true, Relaxed);
        }
        while !is_done.load(Relaxed) {
            black_box(chore(&mut handle));
        }
    });
    time / (PASSES * keys.len()) as f64
}

/// The nodes that a million keys need.
fn census(args: Args) {
    args.finish();
    let dense = shuffled(&Vec::from_iter(0..1_000_000), 0);
    for (kind, keys) in [("random", random_keys(1_000_000)), ("dense", dense)] {
        let census = filled::<optimistic::Tree>(&keys).census();
        for (size, nodes) in Size::ALL.iter().zip(census.0) {
            let series = format!("{kind}-{}", size.capacity());
            print_samples(&series, None, "nodes", &[nodes as f64]);
        }
    }
}

type Keys = fn(&mut Rng) -> Vec<u64>;

fn case(seed: u64, keys: Keys) -> Vec<Call> {
    let mut rng = Rng::new(seed);
    let keys = keys(&mut rng);
    fuzz::calls(&mut rng, keys)
}

/// What a thousand of the fuzzer's cases do to the tree, with each kind of key.
fn coverage(args: Args) {
    args.finish();
    for (kind, keys) in [("uniform", uniform_keys as Keys), ("shaped", shaped_keys)] {
        let seen = Vec::from_iter((0..1000).flat_map(|seed| events(&case(seed, keys))));
        for event in EVENTS {
            let times = seen.iter().filter(|&seen| seen == event).count();
            print_samples(&format!("{kind}-{event}"), None, "times", &[times as f64]);
        }
    }
}

/// Fuzzes both trees, and prints the first case that fails, shrunk.
fn fuzz(mut args: Args) {
    let cases: u64 = args.number("CASES");
    args.finish();
    let fails = |calls: &[Call]| {
        let both_agree = || {
            agrees(&mut plain::Tree::new(), calls)
                && agrees(&mut optimistic::Tree::new().join(), calls)
        };
        !std::panic::catch_unwind(both_agree).unwrap_or(false)
    };
    let mut all = (0..cases).map(|seed| (seed, case(seed, shaped_keys)));
    let Some((seed, calls)) = all.find(|(_, calls)| fails(calls)) else {
        return println!("Both trees agree with BTreeMap in {cases} cases.");
    };
    // Shrinking would repeat a panic's message hundreds of times.
    std::panic::set_hook(Box::new(|_| ()));
    println!("Case {seed} fails. So do these calls, with numbers in hexadecimal:");
    for call in fuzz::shrink(calls, fails) {
        println!("  {call:x?}");
    }
    std::process::exit(1);
}

fn main() {
    let mut args = Args::new(USAGE);
    type Command = fn(Args);
    let commands: [(&str, Command); 7] = [
        ("read", read),
        ("get", get),
        ("sizes", sizes),
        ("neighbour", neighbour),
        ("census", census),
        ("coverage", coverage),
        ("fuzz", fuzz),
    ];
    args.choice("the command", &commands)(args);
}
