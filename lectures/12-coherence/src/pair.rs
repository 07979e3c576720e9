//! Two threads on chosen CPUs.

use std::sync::{Barrier, Once};
use std::thread;

use harness::cpus::{pin_to, usable};

/// The first and the last of the usable CPUs, which rarely share a core if there is a choice.
/// Ends the program unless there are two.
pub fn two_cpus() -> [usize; 2] {
    match usable()[..] {
        [first, .., last] => [first, last],
        _ => harness::unavailable("this experiment needs two CPUs"),
    }
}

/// Calls `work(0)` and `work(1)` at once, each on a thread that is pinned to its CPU.
pub fn run<R: Send>(cpus: [usize; 2], work: impl Fn(usize) -> R + Sync) -> [R; 2] {
    let start = Barrier::new(2);
    let worker = |index: usize| {
        pin(cpus[index]);
        start.wait();
        work(index)
    };
    thread::scope(|scope| {
        let threads = [0, 1].map(|index| scope.spawn(move || worker(index)));
        threads.map(|thread| thread.join().expect("a worker panicked"))
    })
}

fn pin(id: usize) {
    static NOTE: Once = Once::new();
    if !pin_to(id) {
        NOTE.call_once(|| eprintln!("note: threads cannot be pinned here, so they may move"));
    }
}
