//! Counts the signs of preemption, beside the kernel's own count.

use std::hint::{black_box, spin_loop};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

use harness::{cpus, print_samples, unavailable};
use lecture_30_per_cpu::counter::Counter;
use lecture_30_per_cpu::per_cpu::PerCpu;
use lecture_30_per_cpu::rseq;

use crate::selector::{is_tripped, set_tripwire};

const TRIALS: usize = 5;
const LENGTH: Duration = Duration::from_millis(400);
/// Longer than an interrupt usually takes, and shorter than a time slice.
const GAP: Duration = Duration::from_micros(500);

/// How often the kernel has taken this thread off its CPU, for any reason.
fn switches() -> f64 {
    // SAFETY: zeros are a valid `rusage`, and the call writes only to that.
    let (status, usage) = unsafe {
        let mut usage = std::mem::zeroed();
        (libc::getrusage(libc::RUSAGE_THREAD, &mut usage), usage)
    };
    if status != 0 {
        unavailable("this system refuses getrusage");
    }
    (usage.ru_nivcsw + usage.ru_nvcsw) as f64
}

/// Runs `work` on one CPU, with some threads that spin on the same one.
fn beside<R>(rivals: usize, work: impl FnOnce() -> R) -> R {
    // A new thread inherits its parent's CPUs.
    if cpus::pin(0).is_none() {
        unavailable("this system does not let a thread choose its CPU");
    }
    // Relaxed, here and below: the flag publishes no data.
    let is_over = AtomicBool::new(false);
    thread::scope(|scope| {
        for _ in 0..rivals {
            scope.spawn(|| {
                while !is_over.load(Relaxed) {
                    spin_loop();
                }
            });
        }
        let result = work();
        is_over.store(true, Relaxed);
        result
    })
}

/// Returns how many gaps the clock showed, and how often the tripwire was tripped.
fn keep_watch() -> (u32, u32) {
    let (mut gaps, mut trips) = (0, 0);
    let start = Instant::now();
    let mut last = start;
    set_tripwire();
    while last - start < LENGTH {
        let now = Instant::now();
        gaps += u32::from(now - last > GAP);
        last = now;
        if is_tripped() {
            trips += 1;
            set_tripwire();
        }
    }
    (gaps, trips)
}

pub fn signs() {
    for rivals in [0, 1] {
        let trial = || {
            let before = switches();
            let (gaps, trips) = keep_watch();
            [switches() - before, gaps.into(), trips.into()].map(|n| n / LENGTH.as_secs_f64())
        };
        let names = ["switches", "gaps", "trips"];
        print(names, rivals, "a second", || beside(rivals, trial));
    }
}

/// A thread adds to a counter, with more and more work between additions, beside one rival.
pub fn aborts() {
    if rseq::registrar().is_none() {
        unavailable("this system lacks or refuses rseq");
    }
    for steps in [0, 4, 64] {
        let trial = || {
            let counter = PerCpu::default();
            let (start, before) = (Instant::now(), switches());
            while start.elapsed() < 2 * LENGTH {
                add_and_work(&counter, steps);
            }
            let (switches, aborts) = (switches() - before, counter.aborts() as f64);
            [counter.sum() as f64, switches, aborts]
        };
        let names = ["additions", "switches", "aborts"];
        print(names, steps, "in a trial", || beside(1, trial));
    }
}

/// The work is a chain of multiplications, each of which waits for the one before.
fn add_and_work(counter: &PerCpu, steps: usize) {
    let mut x = black_box(3_u64);
    for _ in 0..10_000 {
        counter.add(1);
        x = (0..steps).fold(x, |x, _| x.wrapping_mul(x) ^ 1);
    }
    black_box(x);
}

fn print(names: [&str; 3], x: usize, unit: &str, trial: impl Fn() -> [f64; 3]) {
    let trials = [(); TRIALS].map(|()| trial());
    for (index, name) in names.into_iter().enumerate() {
        print_samples(name, Some(x), unit, &trials.map(|trial| trial[index]));
    }
}
