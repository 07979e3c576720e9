//! The chapter's timed experiments. Each round tries every lock under every plan, in a new order,
//! so that a slow moment of the machine is spread over all of them.

use std::time::Duration;

use crate::contenders::Contender;
use crate::trial::{Outcome, Plan};

/// One measure of one lock, at one value of whatever the experiment varies.
pub struct Series {
    pub name: String,
    pub x: usize,
    pub unit: &'static str,
    pub samples: Vec<f64>,
}

/// The end of a series' name, its unit, and how to read it from a trial.
type Measure = (&'static str, &'static str, fn(&mut Outcome) -> f64);

const TIME: Measure = ("", "ns per visit", |o| o.nanoseconds_per_visit);
const STREAK: Measure = ("-streak", "visits in a row", |o| o.streak);
const SLEEPS: Measure = ("-sleeps", "sleeps per visit", |o| o.sleeps_per_visit);

/// Threads that do nothing but take the lock, one to a CPU.
fn tight(threads: usize) -> Plan {
    Plan {
        threads,
        cpus: threads,
        inside: 0,
        outside: 0,
        warm_up: Duration::from_millis(2),
        length: Duration::from_millis(8),
        times_waits: false,
    }
}

/// One thread, and then one on each CPU.
pub fn throughput(locks: &[Contender], cpus: usize) -> Vec<Series> {
    let plans = [1, cpus].map(|threads| (threads, tight(threads)));
    interleave(locks, &plans, 31, &[TIME, STREAK])
}

/// A short critical section, and more and more work between visits.
pub fn spacing(locks: &[Contender], cpus: usize) -> Vec<Series> {
    let plan = |outside| Plan {
        inside: 16,
        outside,
        ..tight(cpus)
    };
    let plans = [4, 16, 64, 256, 1024].map(|steps| (steps as usize, plan(steps)));
    interleave(locks, &plans, 11, &[TIME])
}

/// How long a thread waits for the lock.
pub fn waits(locks: &[Contender], cpus: usize) -> Vec<Series> {
    let plan = Plan {
        inside: 64,
        warm_up: Duration::from_millis(10),
        times_waits: true,
        ..tight(cpus)
    };
    let measures: [Measure; 4] = [
        ("-p50", "ns", |o| quantile(&mut o.waits, 0.5)),
        ("-p99", "ns", |o| quantile(&mut o.waits, 0.99)),
        ("-p999", "ns", |o| quantile(&mut o.waits, 0.999)),
        ("-longest", "ns", |o| quantile(&mut o.waits, 1.0)),
    ];
    interleave(locks, &[(cpus, plan)], 15, &measures)
}

/// More threads than CPUs. A trial has to span many of the scheduler's time slices.
pub fn crowd(locks: &[Contender], cpus: usize) -> Vec<Series> {
    let plan = |threads| Plan {
        threads,
        inside: 64,
        outside: 64,
        warm_up: Duration::from_millis(20),
        length: Duration::from_millis(40),
        ..tight(cpus)
    };
    let plans = [cpus, 2 * cpus, 4 * cpus].map(|threads| (threads, plan(threads)));
    let mut all = interleave(locks, &plans, 7, &[TIME, SLEEPS]);
    // Only the lecture's own locks count their sleeps, so the others' zeros would mislead.
    let is_counted = |name: &str| name.starts_with("sleeping") || name.starts_with("adaptive");
    all.retain(|series| series.unit != SLEEPS.1 || is_counted(&series.name));
    all
}

/// In nanoseconds: the shortest of `waits` that at least `fraction` of them do not exceed.
pub fn quantile(waits: &mut [Duration], fraction: f64) -> f64 {
    let rank = (fraction * waits.len() as f64).ceil().max(1.0) as usize;
    waits.select_nth_unstable(rank - 1).1.as_nanos() as f64
}

fn interleave(
    locks: &[Contender],
    plans: &[(usize, Plan)],
    rounds: usize,
    measures: &[Measure],
) -> Vec<Series> {
    let mut cases = Vec::new();
    for lock in locks {
        for &(x, plan) in plans {
            let series = measures.iter().map(|&(suffix, unit, _)| Series {
                name: format!("{}{suffix}", lock.name),
                x,
                unit,
                samples: Vec::new(),
            });
            cases.push((lock, plan, Vec::from_iter(series)));
        }
    }
    harness::interleave(&mut cases, rounds, |(lock, plan, series)| {
        let mut outcome = (lock.run)(*plan);
        for (series, (_, _, read)) in series.iter_mut().zip(measures) {
            series.samples.push(read(&mut outcome));
        }
    });
    cases.into_iter().flat_map(|case| case.2).collect()
}
