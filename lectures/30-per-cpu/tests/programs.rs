//! The lecture's programs, as a reader runs them.

use std::process::{Command, Output};

use harness::testing::assert_refused;
use lecture_30_per_cpu::counter::Counter;
use lecture_30_per_cpu::per_thread::PerThread;
use lecture_30_per_cpu::race::RACES;

const RACE: &str = env!("CARGO_BIN_EXE_counter-race");
const SWEEP: &str = env!("CARGO_BIN_EXE_counter-sweep");

fn run(program: &str, args: &str) -> Output {
    let mut command = Command::new(program);
    command.args(args.split_whitespace()).output().unwrap()
}

#[test]
fn every_race_prints_its_sum() {
    for (name, _) in RACES {
        assert_eq!(run(RACE, &format!("{name} 4 250")).stdout, b"1000\n");
    }
}

#[test]
fn every_list_serves_more_threads_than_there_are_cpus() {
    for (name, race) in lecture_30_per_cpu::list_race::RACES {
        assert!(!race(5, 1000).is_zero(), "{name}");
    }
}

#[test]
fn bad_input_gets_one_line() {
    for (program, args, cause) in [
        (RACE, "", "COUNTER is missing"),
        (RACE, "abacus 1 1", "must be one of"),
        (RACE, "atomic 0 1", "THREADS must be"),
        (RACE, "atomic 257 1", "THREADS must be"),
        (RACE, "atomic 2 18446744073709551615", "at most"),
        (RACE, "atomic 2 many", "not a valid number"),
        (SWEEP, "everything", "must be one of"),
        (SWEEP, "memory 3", "unexpected argument"),
    ] {
        let output = run(program, args);
        assert_refused(&output, cause);
    }
}

/// Not among the stress tests, because it leaks.
#[test]
fn a_forgotten_handle_still_counts() {
    let counter = PerThread::default();
    let mut local = counter.join();
    local.add(3);
    std::mem::forget(local);
    counter.join().add(4);
    assert_eq!(counter.sum(), 7);
}

#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
#[test]
fn an_ambush_between_load_and_store_robs_only_the_naive_addition() {
    let ambush = |victim| run(env!("CARGO_BIN_EXE_preemption"), victim);
    assert!(ambush("naive").stdout.ends_with(b"restarts: 0\nsum: 1\n"));
    let output = ambush("restartable");
    match lecture_30_per_cpu::rseq::registrar() {
        Some(_) => assert!(output.stdout.ends_with(b"sum: 101\n"), "{output:?}"),
        None => assert_eq!(output.status.code(), Some(69)),
    }
}
