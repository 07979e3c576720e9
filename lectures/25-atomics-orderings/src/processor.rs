//! Runs a litmus test on the real processor, many times, and counts its outcomes.
//!
//! A reordering shows only if the threads run their steps within nanoseconds of each other. So each
//! thread works through the same array of fresh variables, and waits for the others before each trial.
//! The steps are interpreted, which keeps the compiler from reordering them.

use std::collections::BTreeMap;
use std::sync::atomic::Ordering::{self, Relaxed};
use std::sync::atomic::{AtomicU32, fence};
use std::{hint, thread};

use crate::litmus::{Outcome, Program, Step, Variable, candidates, loads, play};

/// Trials for each start of the threads.
const BATCH: usize = 10_000;
/// Spins for which a thread waits: long enough for a few cache lines to move.
const PATIENCE: usize = 100;

/// A word with a cache line to itself.
#[derive(Default)]
#[repr(align(128))]
struct Word(AtomicU32);

impl Variable for Word {
    fn set(&self, ordering: Ordering) {
        self.0.store(1, ordering);
    }

    fn get(&self, ordering: Ordering) -> u32 {
        self.0.load(ordering)
    }

    fn fence(ordering: Ordering) {
        fence(ordering);
    }
}

/// How often each conceivable outcome came up.
pub fn count(program: &Program, trials: usize) -> BTreeMap<Outcome, usize> {
    let mut counts = BTreeMap::from_iter(candidates(program).map(|outcome| (outcome, 0)));
    for first in (0..trials).step_by(BATCH) {
        let trials = BATCH.min(trials - first);
        let reads = run_batch(program, trials);
        for trial in 0..trials {
            let mut outcome = Outcome::new();
            for (steps, values) in program.iter().zip(&reads) {
                outcome.extend(&values[trial * loads(steps)..][..loads(steps)]);
            }
            *counts.entry(outcome).or_default() += 1;
        }
    }
    counts
}

/// Everything that each thread read. Threads take the CPUs in turn, and stay on them where they can.
fn run_batch(program: &Program, trials: usize) -> Vec<Vec<u32>> {
    let variables = Vec::from_iter((0..trials).map(|_| <[Word; 2]>::default()));
    let reached = Vec::from_iter(program.iter().map(|_| Word::default()));
    let work = |own: usize| {
        harness::cpus::pin(own);
        run_thread(&program[own], &variables, &reached[own], &reached)
    };
    thread::scope(|scope| {
        let threads = Vec::from_iter((0..program.len()).map(|own| scope.spawn(move || work(own))));
        let reads = threads.into_iter().map(|thread| thread.join());
        reads.map(|read| read.expect("no step panics")).collect()
    })
}

fn run_thread(steps: &[Step], variables: &[[Word; 2]], own: &Word, all: &[Word]) -> Vec<u32> {
    let mut values = Vec::with_capacity(variables.len() * loads(steps));
    for (trial, variables) in (1..).zip(variables) {
        line_up(trial, own, all);
        play(steps, variables, |value| values.push(value));
    }
    values
}

/// Waits a little for the others. One without a CPU may be long in coming, and a late trial is still valid.
fn line_up(trial: u32, own: &Word, all: &[Word]) {
    // Relaxed, here and below: the harness must add no ordering of its own.
    own.0.store(trial, Relaxed);
    for _ in 0..PATIENCE {
        if all.iter().all(|thread| thread.0.load(Relaxed) >= trial) {
            return;
        }
        hint::spin_loop();
    }
}
