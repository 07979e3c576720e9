//! The optimistic tree against `congee`, `RwLock<BTreeMap>` and the plain tree, on a million keys.
//!
//! `cargo bench -p lecture-31-optimistic-locking --features peers` prints the speed targets, and
//! fails if one is missed. After `--`, `--race` or `--memory` prints that experiment of the chapter.
//!
//! Each trial is a process of its own, so that no map inherits the heap that another has left.

use std::collections::BTreeMap;
use std::process::{Command, ExitCode, Stdio};
use std::sync::RwLock;
use std::thread::available_parallelism;

use congee::{U64Congee, epoch};
use harness::{Args, Gauge, fail, interleave, print_samples};
use lecture_31_optimistic_locking::map::{Map, Shared};
use lecture_31_optimistic_locking::workload::{
    filled, get_all, insert_all, random_keys, share, shuffled, together,
};
use lecture_31_optimistic_locking::{optimistic, plain};

const KEYS: usize = 1_000_000;
const ROUNDS: usize = 11;

type LockedBTree = RwLock<BTreeMap<u64, u64>>;

#[derive(Default)]
struct Congee(U64Congee<usize>);

/// `congee` at its best: a thread pins itself once, for all of its operations.
struct Pinned<'a>(&'a U64Congee<usize>, epoch::Guard);

impl Shared for Congee {
    fn join(&self) -> impl Map {
        Pinned(&self.0, epoch::pin())
    }
}

impl Map for Pinned<'_> {
    #[inline]
    fn get(&mut self, key: u64) -> Option<u64> {
        self.0.get(key, &self.1).map(|value| value as u64)
    }

    #[inline]
    fn insert(&mut self, key: u64, value: u64) -> Option<u64> {
        let old = self.0.insert(key, value as usize, &self.1);
        old.expect("there is memory").map(|value| value as u64)
    }
}

/// Given threads and keys, the nanoseconds for inserting them all, and for getting them all.
type Trial = fn(usize, &[u64]) -> [f64; 2];

const OPERATIONS: [&str; 2] = ["insert", "get"];
const MAPS: [(&str, Trial); 4] = [
    ("optimistic", shared_trial::<optimistic::Tree>),
    ("congee", shared_trial::<Congee>),
    ("btree", shared_trial::<LockedBTree>),
    ("plain", plain_trial),
];

fn shared_trial<M: Shared>(threads: usize, keys: &[u64]) -> [f64; 2] {
    let (map, wanted) = (M::default(), shuffled(keys, 1));
    let insert = |n| insert_all(&mut map.join(), share(keys, n, threads));
    let get = |n| get_all(&mut map.join(), share(&wanted, n, threads));
    let times = [together(threads, insert), together(threads, get)];
    std::mem::forget(map); // The process is about to end.
    times
}

fn plain_trial(_: usize, keys: &[u64]) -> [f64; 2] {
    // Like the others, it gets a fresh thread for each part. It is locked once for each.
    let (map, wanted) = (RwLock::new(plain::Tree::new()), shuffled(keys, 1));
    let borrow = || map.write().expect("no writer panics");
    let insert = |_| insert_all(&mut *borrow(), keys);
    let get = |_| get_all(&mut *borrow(), &wanted);
    [together(1, insert), together(1, get)]
}

fn trial_in_a_child(map: usize, threads: usize) -> Vec<f64> {
    let output = Command::new(std::env::current_exe().unwrap_or_else(|why| fail(why)))
        .args([format!("--trial={map}"), format!("--threads={threads}")])
        .stderr(Stdio::inherit())
        .output()
        .unwrap_or_else(|why| fail(why));
    assert!(output.status.success(), "{} failed", MAPS[map].0);
    let times = String::from_utf8_lossy(&output.stdout);
    times.lines().map(|t| t.parse().expect("a time")).collect()
}

/// For each series and number of threads, millions of operations a second by all threads together.
type Rates = BTreeMap<(String, usize), Vec<f64>>;

fn race(thread_counts: &[usize]) -> Rates {
    let mut cases = Vec::new();
    for (map, &(name, _)) in MAPS.iter().enumerate() {
        let counts = thread_counts.iter().filter(|&&n| n == 1 || name != "plain");
        cases.extend(counts.map(|&threads| (map, threads)));
    }
    let mut rates = Rates::new();
    interleave(cases, ROUNDS, |&mut (map, threads)| {
        for (operation, time) in OPERATIONS.iter().zip(trial_in_a_child(map, threads)) {
            let series = (format!("{}-{operation}", MAPS[map].0), threads);
            let rate = KEYS as f64 / time * 1e3;
            rates.entry(series).or_default().push(rate);
        }
    });
    rates
}

fn meets_the_targets() -> bool {
    let rates = race(&[1, 2]);
    let median = |map: &str, operation: &str, threads: usize| {
        let mut samples = rates[&(format!("{map}-{operation}"), threads)].clone();
        samples.sort_by(f64::total_cmp);
        samples[samples.len() / 2]
    };
    let verdict = |is_met| if is_met { "met" } else { "MISSED" };
    let mut all_met = true;

    println!("Millions of operations a second, and ours over the better peer's.");
    println!("       threads   ours congee  btree  ratio target");
    for (operation, threads) in [("get", 1), ("get", 2), ("insert", 2)] {
        let [ours, congee, btree] =
            ["optimistic", "congee", "btree"].map(|map| median(map, operation, threads));
        let ratio = ours / congee.max(btree);
        all_met &= ratio >= 1.2;
        print!("{operation:6} {threads:7} {ours:6.2} {congee:6.2} {btree:6.2} {ratio:6.2}");
        println!(" >= 1.2  {}", verdict(ratio >= 1.2));
    }
    println!("\nThe same on one thread, and our time over the plain tree's.");
    println!("         ours  plain  ratio target");
    for operation in OPERATIONS {
        let [ours, plain] = ["optimistic", "plain"].map(|map| median(map, operation, 1));
        let ratio = plain / ours;
        all_met &= ratio <= 1.5;
        print!("{operation:6} {ours:6.2} {plain:6.2} {ratio:6.2}");
        println!(" <= 1.5  {}", verdict(ratio <= 1.5));
    }
    all_met
}

#[global_allocator]
static HEAP: Gauge = Gauge::new();

fn bytes_per_key<M>(keys: &[u64], fill: fn(&[u64]) -> M) -> f64 {
    // So that `congee` is not charged for nodes that it has retired.
    let settled = || {
        (0..10_000).for_each(|_| epoch::pin().flush());
        HEAP.growth()
    };
    let before = settled();
    let _map = fill(keys);
    (settled() - before) as f64 / keys.len() as f64
}

/// The bytes per key of each map, for random keys and for consecutive ones.
fn memory() -> Vec<(String, f64)> {
    HEAP.start();
    let plain = |keys: &[u64]| filled::<RwLock<plain::Tree>>(keys);
    let dense = shuffled(&Vec::from_iter(0..KEYS as u64), 0);
    let mut all = Vec::new();
    for (kind, keys) in [("random", random_keys(KEYS)), ("dense", dense)] {
        let bytes = [
            bytes_per_key(&keys, filled::<optimistic::Tree>),
            bytes_per_key(&keys, filled::<Congee>),
            bytes_per_key(&keys, filled::<LockedBTree>),
            bytes_per_key(&keys, plain),
        ];
        all.extend((MAPS.iter().map(|(map, _)| format!("{map}-{kind}"))).zip(bytes));
    }
    all
}

fn main() -> ExitCode {
    let mut args = Args::new("cargo bench --features peers [-- --race|--memory]");
    args.flag("--bench"); // cargo adds this
    let (wants_race, wants_memory) = (args.flag("--race"), args.flag("--memory"));
    let (trial, threads) = (args.option::<usize>("--trial"), args.option("--threads"));
    args.finish();

    let cpus = available_parallelism().map_or(1, usize::from);
    if let Some(map) = trial {
        let (Some((_, trial)), Some(threads @ 1..=1024)) = (MAPS.get(map), threads) else {
            fail("--trial needs a map's number, and --threads from 1 to 1024");
        };
        let times = trial(threads, &random_keys(KEYS));
        times.iter().for_each(|time| println!("{time}"));
    } else if wants_memory {
        for (series, bytes) in memory() {
            print_samples(&series, None, "bytes per key", &[bytes]);
        }
    } else if cpus < 2 {
        eprintln!("these races need two CPUs");
        return ExitCode::from(69);
    } else if wants_race {
        let counts = Vec::from_iter((1..=cpus).filter(|&n| n.is_power_of_two() || n == cpus));
        for ((series, threads), samples) in race(&counts) {
            print_samples(&series, Some(threads), "million a second", &samples);
        }
    } else {
        let all_met = meets_the_targets();
        println!("\nBytes per key, for random keys and for consecutive ones.");
        for (series, bytes) in memory() {
            println!("{series:18} {bytes:6.1}");
        }
        return ExitCode::from(u8::from(!all_met));
    }
    ExitCode::SUCCESS
}
