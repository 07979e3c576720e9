//! The locks on real threads. Visits are few, since on one core each may cost a time slice.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::process::{Command, Output};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::Duration;

use harness::testing::assert_refused;
use lecture_26_spinlocks::contenders::CONTENDERS;
use lecture_26_spinlocks::experiments::quantile;
use lecture_26_spinlocks::mutex::{Mutex, RawLock};
use lecture_26_spinlocks::trial::{Plan, Record};

#[test]
fn every_lock_keeps_count() {
    for lock in CONTENDERS {
        let visits = if lock.name == "ticket" { 10 } else { 200 };
        assert_eq!((lock.count)(3, visits), 3 * visits, "{}", lock.name);
    }
}

/// Panics where another lock would hang.
#[derive(Default)]
struct Impatient(AtomicBool);

// SAFETY: `lock` returns only to the swap that found `false`. SeqCst acquires and releases.
unsafe impl RawLock for Impatient {
    fn lock(&self) {
        assert!(!self.0.swap(true, SeqCst), "still locked");
    }

    unsafe fn unlock(&self) {
        self.0.store(false, SeqCst);
    }
}

#[test]
fn a_panic_unlocks() {
    let mutex = Mutex::<Impatient, u32>::default();
    let fail = |number: &mut u32| {
        *number = 7;
        panic!("on purpose")
    };
    assert!(catch_unwind(AssertUnwindSafe(|| mutex.with(fail))).is_err());
    assert_eq!(mutex.with(|number| *number), 7);
}

#[test]
fn a_record_counts_handovers() {
    let mut record = Record::default();
    [0, 0, 1, 1, 1, 0].into_iter().for_each(|t| record.visit(t));
    assert_eq!((record.visits, record.handovers), (6, 2));
}

#[test]
fn a_thread_alone_never_sleeps_and_times_its_waits_only_when_asked() {
    for (lock, times_waits) in CONTENDERS
        .into_iter()
        .zip([true, false].into_iter().cycle())
    {
        let outcome = (lock.run)(Plan {
            threads: 1,
            cpus: 1,
            inside: 2,
            outside: 2,
            warm_up: Duration::ZERO,
            length: Duration::from_millis(1),
            times_waits,
        });
        assert_eq!(outcome.sleeps_per_visit, 0.0, "{}", lock.name);
        assert_eq!(outcome.waits.is_empty(), !times_waits, "{}", lock.name);
        assert!(outcome.streak >= 2.0, "{}", lock.name);
    }
}

#[test]
fn quantiles_are_by_rank() {
    let mut waits = Vec::from_iter((1..=200).rev().map(Duration::from_nanos));
    let found = [0.0, 0.5, 0.99, 1.0].map(|fraction| quantile(&mut waits, fraction));
    assert_eq!(found, [1.0, 100.0, 198.0, 200.0]);
}

fn locked_count(args: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_locked-count"));
    command.args(args.split_whitespace()).output().unwrap()
}

#[test]
fn the_program_prints_the_count() {
    assert_eq!(locked_count("adaptive 4 250").stdout, b"1000\n");
}

#[test]
fn bad_input_gets_one_line() {
    for (args, cause) in [
        ("", "LOCK is missing"),
        ("padlock 1 1", "must be one of"),
        ("std 0 1", "THREADS must be"),
        ("std 257 1", "THREADS must be"),
        ("std 2 18446744073709551615", "at most"),
        ("std 2 many", "not a valid number"),
    ] {
        let output = locked_count(args);
        assert_refused(&output, cause);
    }
}
