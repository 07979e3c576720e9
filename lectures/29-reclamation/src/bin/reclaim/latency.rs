//! How long each heavy barrier takes, while a thread of ours spins on a second CPU.

use std::hint::spin_loop;
use std::io;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

use harness::cpus::{pin, usable};
use harness::{Args, interleave, print_samples, require_two_cpus, unavailable};
use lecture_29_reclamation::barrier::mprotect::Shootdown;
use lecture_29_reclamation::barrier::{interrupts, membarrier};

const ROUNDS: usize = 41;

pub fn run(args: Args) {
    args.finish();
    require_two_cpus();
    if membarrier::register().is_err() {
        unavailable("this experiment needs Linux's membarrier call");
    }
    let (cpus, mut shootdown) = (usable(), Shootdown::default());
    let both = &cpus[..cpus.len().min(2)];
    let mut watch = || interrupts::wait_for_each(both, Duration::from_secs(1));
    let mut ways: [(&str, &mut dyn FnMut() -> io::Result<()>); 4] = [
        ("expedited", &mut membarrier::expedited),
        ("mprotect", &mut || shootdown.run()),
        ("interrupts", &mut watch),
        ("global", &mut membarrier::global),
    ];
    let samples = beside_a_spinner(|| {
        interleave(&mut ways, ROUNDS, |(name, barrier)| {
            // The first call warms the caches, and the second is timed.
            let [_, time] = [(); 2].map(|()| nanoseconds(name, &mut *barrier));
            time
        })
    });
    for ((name, _), samples) in ways.iter().zip(samples) {
        print_samples(name, None, "ns", &samples);
    }
}

fn nanoseconds(name: &str, barrier: impl FnOnce() -> io::Result<()>) -> f64 {
    let start = Instant::now();
    if let Err(why) = barrier() {
        unavailable(format!("the barrier \"{name}\" failed: {why}"));
    }
    start.elapsed().as_nanos() as f64
}

fn beside_a_spinner<R>(work: impl FnOnce() -> R) -> R {
    // Relaxed, twice: the flag publishes nothing.
    let is_over = AtomicBool::new(false);
    thread::scope(|scope| {
        scope.spawn(|| {
            pin(1);
            while !is_over.load(Relaxed) {
                spin_loop();
            }
        });
        pin(0);
        let result = work();
        is_over.store(true, Relaxed);
        result
    })
}
