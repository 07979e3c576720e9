//! Real threads against a sequential sum.

use std::cell::RefCell;
use std::panic::resume_unwind;
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use harness::Rng;
use lecture_27_lock_free::trials::breaks;
use lecture_30_per_cpu::counter::Counter;
use lecture_30_per_cpu::free_list::PerCpuList;
use lecture_30_per_cpu::padded::Padded;
use lecture_30_per_cpu::per_cpu::PerCpu;
use lecture_30_per_cpu::per_thread::PerThread;
use lecture_30_per_cpu::shared::{Atomic, Locked};

const THREADS: u64 = 6;

/// One thread's share of the work.
fn amounts(seed: u64) -> impl Iterator<Item = u64> {
    let is_light = std::env::var_os("STRESS_LIGHTLY").is_some();
    let mut rng = Rng::new(seed);
    (0..if is_light { 400 } else { 20_000 }).map(move |_| rng.u32().into())
}

/// Threads join, add and leave again and again, while one more reads.
fn agrees_with_a_sequential_sum(counter: impl Counter) {
    let expected: u64 = (0..THREADS).flat_map(amounts).sum();
    let work = |seed| {
        for batch in Vec::from_iter(amounts(seed)).chunks(100) {
            batch.iter().copied().for_each(counter.adder());
        }
    };
    thread::scope(|scope| {
        let threads = Vec::from_iter((0..THREADS).map(|seed| scope.spawn(move || work(seed))));
        let mut last = 0;
        while !threads.iter().all(|thread| thread.is_finished()) {
            let now = counter.sum();
            assert!((last..=expected).contains(&now), "{now} after {last}");
            last = now;
            thread::yield_now();
        }
        threads.into_iter().for_each(|t| t.join().unwrap());
    });
    assert_eq!(counter.sum(), expected);
}

fn loses_nothing_to_a_panic(counter: impl Counter) {
    let fail = || {
        let mut add = counter.adder();
        add(5);
        resume_unwind(Box::new("a failure, without the message"));
    };
    assert!(thread::scope(|scope| scope.spawn(fail).join()).is_err());
    counter.adder()(2);
    assert_eq!(counter.sum(), 7);
}

fn counts_for_adders_that_have_not_left(counter: impl Counter) {
    let (mut first, mut second) = (counter.adder(), counter.adder());
    first(1);
    second(10);
    assert_eq!(counter.sum(), 11);
    drop(second);
    first(100);
    assert_eq!(counter.sum(), 111);
}

fn wraps(counter: impl Counter) {
    let mut add = counter.adder();
    [u64::MAX, 3].into_iter().for_each(&mut add);
    thread::scope(|scope| scope.spawn(|| counter.adder()(u64::MAX)).join()).unwrap();
    assert_eq!(counter.sum(), 1);
}

macro_rules! counters {
    ($($name:ident: $new:expr,)+) => {$(
        #[test]
        fn $name() {
            agrees_with_a_sequential_sum($new);
            loses_nothing_to_a_panic($new);
            counts_for_adders_that_have_not_left($new);
            wraps($new);
        }
    )+};
}

counters! {
    locked: Locked::default(),
    atomic: Atomic::default(),
    padded: Padded::default(),
    per_thread: PerThread::default(),
    per_cpu: PerCpu::default(),
    per_cpu_with_one_shard: PerCpu::new(1),
    per_cpu_with_no_shards: PerCpu::new(0),
}

#[test]
fn a_thread_can_add_while_it_is_ending() {
    struct LastWords(Arc<PerCpu>);
    impl Drop for LastWords {
        fn drop(&mut self) {
            self.0.add(10);
        }
    }
    thread_local! {
        static EARLY: RefCell<Option<LastWords>> = const { RefCell::new(None) };
        static LATE: RefCell<Option<LastWords>> = const { RefCell::new(None) };
    }
    let counter = Arc::new(PerCpu::default());
    let shared = counter.clone();
    // One is dropped before the thread's registration is, and one after.
    let thread = thread::spawn(move || {
        EARLY.set(Some(LastWords(shared.clone())));
        shared.add(1);
        LATE.set(Some(LastWords(shared)));
    });
    thread.join().unwrap();
    assert_eq!(counter.sum(), 21);
}

#[test]
fn no_slot_of_a_per_cpu_list_gets_two_owners() {
    assert!(!breaks::<PerCpuList>(
        THREADS as usize,
        Duration::from_millis(200)
    ));
}
