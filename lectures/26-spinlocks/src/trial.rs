//! Threads that take one lock again and again, for a while or for a number of times.

use std::hint::black_box;
use std::sync::Barrier;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

use harness::cpus::pin;

use crate::sync::SLEEPS;

/// The data behind every lock.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Record {
    pub visits: u64,
    /// Visits by another thread than the one before.
    pub handovers: u64,
    last: usize,
}

impl Record {
    #[inline]
    pub fn visit(&mut self, thread: usize) {
        self.visits += 1;
        self.handovers += u64::from(self.last != thread);
        self.last = thread;
    }
}

/// A [`Record`] behind some lock.
pub trait Guarded: Default + Sync {
    fn with<R>(&self, work: impl FnOnce(&mut Record) -> R) -> R;
}

#[derive(Clone, Copy)]
pub struct Plan {
    pub threads: usize,
    /// The threads are dealt out to this many CPUs, and pinned there.
    pub cpus: usize,
    /// Steps of [`compute`] under the lock, and between one visit and the next.
    pub inside: u32,
    pub outside: u32,
    pub warm_up: Duration,
    pub length: Duration,
    /// Whether to time each wait, which takes longer than most locks do.
    pub times_waits: bool,
}

/// What happened after the warm-up.
pub struct Outcome {
    /// The length of the trial over the visits of all threads.
    pub nanoseconds_per_visit: f64,
    /// How many visits a thread made in a row, on average, warm-up included.
    pub streak: f64,
    pub sleeps_per_visit: f64,
    pub waits: Vec<Duration>,
}

const WARMING: u8 = 0;
const COUNTING: u8 = 1;
const STOPPING: u8 = 2;

/// Keeps a value off its neighbours' cache lines.
#[derive(Default)]
#[repr(align(128))]
struct Alone<T>(T);

/// One thread's part in a trial.
struct Share {
    early_visits: u64,
    visits: u64,
    sleeps: u64,
    waits: Vec<Duration>,
    end: Instant,
}

/// A trial has a length and not a number of visits, because some locks slow down enormously.
pub fn run<G: Guarded>(plan: Plan) -> Outcome {
    let (Alone(lock), Alone(phase)) = &<(Alone<G>, Alone<AtomicU8>)>::default();
    let ready = &Barrier::new(plan.threads + 1);
    let (start, shares) = thread::scope(|scope| {
        let spawn = |me| {
            scope.spawn(move || {
                pin(me % plan.cpus);
                ready.wait();
                match plan.times_waits {
                    true => contend::<G, true>(lock, phase, me, plan),
                    false => contend::<G, false>(lock, phase, me, plan),
                }
            })
        };
        let threads: Vec<_> = (0..plan.threads).map(spawn).collect();
        ready.wait();
        thread::sleep(plan.warm_up);
        let start = Instant::now();
        // Relaxed, here and in `contend`: the phase publishes no data.
        phase.store(COUNTING, Relaxed);
        thread::sleep(plan.length);
        phase.store(STOPPING, Relaxed);
        let shares = threads.into_iter().map(|thread| thread.join().unwrap());
        (start, Vec::from_iter(shares))
    });

    let record = lock.with(|record| *record);
    let total = |part: fn(&Share) -> u64| shares.iter().map(part).sum::<u64>();
    let visits = total(|share| share.visits);
    let expected = visits + total(|share| share.early_visits);
    assert_eq!(record.visits, expected, "the lock lost a visit");
    let end = shares.iter().map(|share| share.end).fold(start, Ord::max);
    Outcome {
        nanoseconds_per_visit: (end - start).as_nanos() as f64 / visits as f64,
        streak: record.visits as f64 / (record.handovers + 1) as f64,
        sleeps_per_visit: total(|share| share.sleeps) as f64 / visits as f64,
        waits: shares.into_iter().flat_map(|share| share.waits).collect(),
    }
}

/// Every thread's last visit counts, so even a starved one reports its wait.
#[inline(never)]
fn contend<G: Guarded, const TIMED: bool>(
    lock: &G,
    phase: &AtomicU8,
    me: usize,
    plan: Plan,
) -> Share {
    // Written once beforehand, so that the trial meets no page faults.
    let mut waits = vec![Duration::MAX; if TIMED { 1 << 19 } else { 0 }];
    waits.clear();
    let mut visit_while = |now| {
        let mut visits = 0;
        waits.clear();
        loop {
            let asked = TIMED.then(Instant::now);
            let wait = lock.with(|record| {
                let wait = asked.map(|asked| asked.elapsed());
                record.visit(me);
                compute(plan.inside);
                wait
            });
            waits.extend(wait);
            compute(plan.outside);
            visits += 1;
            if phase.load(Relaxed) != now {
                return visits;
            }
        }
    };
    let early_visits = visit_while(WARMING);
    SLEEPS.set(0);
    let visits = visit_while(COUNTING);
    Share {
        early_visits,
        visits,
        sleeps: SLEEPS.get(),
        waits,
        end: Instant::now(),
    }
}

/// Each of `threads` threads makes `visits` visits. Returns how many the record shows.
pub fn count<G: Guarded>(threads: usize, visits: u64) -> u64 {
    let lock = &G::default();
    let ready = &Barrier::new(threads);
    thread::scope(|scope| {
        for me in 0..threads {
            scope.spawn(move || {
                pin(me);
                ready.wait();
                (0..visits).for_each(|_| lock.with(|record| record.visit(me)));
            });
        }
    });
    lock.with(|record| record.visits)
}

/// A chain of multiplications, each of which waits for the one before.
#[inline]
fn compute(steps: u32) {
    if steps > 0 {
        black_box((0..steps).fold(black_box(3_u64), |x, _| x.wrapping_mul(x) ^ 1));
    }
}
