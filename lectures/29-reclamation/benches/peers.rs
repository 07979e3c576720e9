//! The lecture's schemes against `crossbeam-epoch`.
//!
//! `cargo bench -p lecture-29-reclamation --features peers` prints the speed target, and fails if it
//! is missed. After `--`, `--reads` or `--batches` prints that experiment of the chapter instead.

use std::collections::BTreeMap;
use std::process::ExitCode;
use std::sync::atomic::Ordering::{AcqRel, Acquire};

use crossbeam_epoch::{Atomic, Owned, pin};
use harness::{Args, print_samples, require_two_cpus};
use lecture_29_reclamation::contenders::{Shared, User};
use lecture_29_reclamation::trial::{TRIALS, Trial, Work, trial};

/// The most that a read may cost, as a share of one that pins.
const TARGET: f64 = 0.25;
const BATCH: usize = 64;
/// Where there is a writer: its reads for each replacement.
const READS_PER_WRITE: usize = 4096;

struct Epoch(Atomic<u64>);

impl Shared for Epoch {
    fn with_readers(_: usize) -> Self {
        Self(Atomic::new(0))
    }

    fn join(&self) -> impl User {
        self
    }
}

impl User for &Epoch {
    #[inline]
    fn read(&mut self) -> u64 {
        // SAFETY: it is never null, and the guard keeps it alive. Acquire: see its contents.
        unsafe { *self.0.load(Acquire, &pin()).deref() }
    }

    fn replace(&mut self, value: u64) {
        let guard = pin();
        // AcqRel: publish the new contents, and see the old ones.
        let old = self.0.swap(Owned::new(value), AcqRel, &guard);
        // SAFETY: we alone unlinked it, so no thread that pins later can reach it.
        unsafe { guard.defer_destroy(old) };
    }
}

impl Drop for Epoch {
    fn drop(&mut self) {
        // SAFETY: every user has gone.
        drop(unsafe { std::mem::take(&mut self.0).into_owned() });
    }
}

/// A series, its x value, and what to time.
type Case = (String, usize, Trial, Work);

fn case(name: &str, threads: usize, batch: usize, has_writer: bool) -> (Trial, Work) {
    let mut all = TRIALS
        .into_iter()
        .chain([("epoch", trial::<Epoch> as Trial)]);
    let (_, trial) = all.find(|(known, _)| *known == name).expect("a contender");
    let mut work = Work {
        threads,
        reads: 50_000,
        batch,
        replace_every: has_writer.then_some(READS_PER_WRITE / batch),
    };
    // Each trial should last about 10 ms, which is far longer than a thread takes to wake.
    work.reads = (1e7 / trial(work)) as usize;
    (trial, work)
}

fn interleave(cases: Vec<Case>) -> BTreeMap<(String, usize), Vec<f64>> {
    let samples = harness::interleave(&cases, 21, |(_, _, trial, work)| trial(*work));
    let names = cases.into_iter().map(|(series, x, ..)| (series, x));
    names.zip(samples).collect()
}

fn by_threads(names: &[&str]) -> Vec<Case> {
    let mut cases = Vec::new();
    for name in names {
        for (suffix, threads) in [("", 1), ("", 2), ("-writing", 2)] {
            let (trial, work) = case(name, threads, BATCH, !suffix.is_empty());
            cases.push((format!("{name}{suffix}"), threads, trial, work));
        }
    }
    cases
}

fn by_batch() -> Vec<Case> {
    let mut cases = Vec::new();
    for name in ["locked", "qsbr", "epoch", "pinned"] {
        for batch in [1, 4, 16, 64, 256, 1024] {
            let (trial, work) = case(name, 2, batch, true);
            cases.push((name.to_owned(), batch, trial, work));
        }
    }
    cases
}

fn meets_the_target() -> bool {
    let samples = interleave(by_threads(&["qsbr", "epoch"]));
    println!(
        "Nanoseconds for a read, with a report after every {BATCH}, and ours over the peer's."
    );
    println!("{:24}    ours    peer  ratio target", "");
    let mut all_met = true;
    for (what, suffix, threads) in [
        ("one thread", "", 1),
        ("two threads", "", 2),
        ("two, and one writes", "-writing", 2),
    ] {
        let [ours, peer] = ["qsbr", "epoch"].map(|name| {
            let mut times = samples[&(format!("{name}{suffix}"), threads)].clone();
            times.sort_by(f64::total_cmp);
            times[times.len() / 2]
        });
        let ratio = ours / peer;
        let verdict = if ratio <= TARGET { "met" } else { "MISSED" };
        println!("{what:24} {ours:7.2} {peer:7.2} {ratio:6.2} {TARGET:6.2}  {verdict}");
        all_met &= ratio <= TARGET;
    }
    all_met
}

fn main() -> ExitCode {
    let mut args = Args::new("cargo bench --features peers [-- --reads|--batches]");
    args.flag("--bench"); // cargo adds this
    let (wants_reads, wants_batches) = (args.flag("--reads"), args.flag("--batches"));
    args.finish();
    require_two_cpus();

    let cases = match (wants_reads, wants_batches) {
        (true, _) => by_threads(&[&TRIALS.map(|(name, _)| name)[..], &["epoch"]].concat()),
        (_, true) => by_batch(),
        _ => return ExitCode::from(u8::from(!meets_the_target())),
    };
    for ((series, x), samples) in interleave(cases) {
        print_samples(&series, Some(x), "ns per read", &samples);
    }
    ExitCode::SUCCESS
}
