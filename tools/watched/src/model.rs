//! Runs a small concurrent scenario again and again under loom, which searches the ways in which its
//! threads can interleave with up to a few preemptions, and the stale values that a load may read.
//!
//! Used directly, loom rejects some correct programs, which in a grader is an unfair mark. So it is
//! given only atomics, cells and parking, and the rest is built on those:
//!
//! | loom | Here |
//! |---|---|
//! | treats `SeqCst` loads and stores as acquire and release | a fence goes before one that may follow another (`memory`) |
//! | lets a store race with a read-modify-write | every store is a swap (`memory`) |
//! | skips some orders of loads and stores | all accesses to one atomic count as conflicting (`memory`) |
//! | runs out of branches on a spin loop | a thread that repeats itself gives way (`fairness`) |
//! | blocks a thread in `try_lock` | locks are built from atomics (`blocking`) |
//!
//! Each of these errs towards accepting, so a bug that is reported is real, and a pass is strong
//! evidence rather than proof. loom's pruning also skips some interleavings that are within the bound;
//! [`sample`] often finds those. Beyond both are load buffering, spurious failures and wake-ups, and
//! anything that `std`'s own types do, thread-local variables included.

pub(crate) mod blocking;
mod execution;
mod fairness;
pub(crate) mod memory;
mod story;
pub(crate) mod threads;

use std::panic::{self, AssertUnwindSafe, Location};
use std::sync::{Arc, Once, mpsc};

use harness::probe::{Miss, Seen};

use self::execution::{Ending, Execution};
pub(crate) use self::execution::{Object, Owned, is_running};

pub(crate) type Place = &'static Location<'static>;

/// The random runs that follow a search in which [`fairness`] cut a run short.
const RUNS_AFTER_A_CUT: usize = 100;

/// What a model found.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub enum Outcome {
    Sound {
        runs: usize,
        preemptions: usize,
    },
    /// No bug in random interleavings: those of [`sample`], or of a search that explored no run to its end.
    Sampled {
        runs: usize,
    },
    /// The text tells the interleaving step by step, by the lines of the program's source.
    Bug(Fault, String),
    /// No bug was found, and not everything was tried.
    OutOfSteps,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    DataRace,
    /// See [`crate::heap`].
    UseAfterFree,
    Deadlock,
    /// Threads go on running under a fair schedule, and never finish.
    Spins,
    /// A failed assertion, or any other.
    Panic,
}

/// Tries `scenario` with up to two preemptions. It must do the same whenever it sees the same.
pub fn check(scenario: impl Fn() + Send + Sync + 'static) -> Outcome {
    check_with(2, scenario)
}

/// A preemption stops a thread that could go on; a switch when a thread waits or ends is free.
pub fn check_with(preemptions: usize, scenario: impl Fn() + Send + Sync + 'static) -> Outcome {
    // From few preemptions to many, so that a bug is shown in its simplest form.
    let passes = (preemptions.min(1)..=preemptions).map(|bound| (bound, None));
    let scenario = Arc::new(scenario);
    let searched = scenario.clone();
    let (runs, cut_short) = match search(passes.collect(), move || searched()) {
        Ok(last) => (last.runs, last.fairness.cut_short),
        Err(outcome) => return outcome,
    };
    let sound = Outcome::Sound { runs, preemptions };
    if cut_short == 0 {
        return sound;
    }
    match sample(RUNS_AFTER_A_CUT, move || scenario()) {
        Outcome::Sampled { .. } if cut_short < runs => sound,
        outcome => outcome,
    }
}

/// Tries `runs` random interleavings, the same ones every time. For a scenario that is too large to
/// search: the cost grows only with its length, so it does not run out of steps on a roundabout answer.
pub fn sample(runs: usize, scenario: impl Fn() + Send + Sync + 'static) -> Outcome {
    let passes = (0..runs as u64).map(|seed| (0, Some(seed)));
    match search(passes.collect(), scenario) {
        Ok(_) => Outcome::Sampled { runs },
        Err(outcome) => outcome,
    }
}

/// Each pass is a bound on preemptions, and the seed of a random schedule if it has one. Returns the
/// state after the last pass, unless something ended the search.
fn search(
    passes: Vec<(usize, Option<u64>)>,
    scenario: impl Fn() + Send + Sync + 'static,
) -> Result<Execution, Outcome> {
    static HOOK: Once = Once::new();
    HOOK.call_once(stop_at_panics);

    let (sender, receiver) = mpsc::channel();
    let scenario = Arc::new(scenario);
    // loom cannot unwind from the middle of a run, so a failure leaves this thread asleep for good.
    std::thread::spawn(move || {
        execution::install(sender);
        for (bound, seed) in passes {
            let mut loom = loom::model::Builder::new();
            loom.preemption_bound = Some(bound);
            loom.max_branches = 16 * fairness::LONGEST_RUN;
            (loom.max_permutations, loom.max_duration) = (None, None);
            execution::with(|execution| {
                execution.runs = 0;
                execution.fairness.begin_pass(seed);
            });
            let scenario = scenario.clone();
            loom.check(move || {
                let scenario = scenario.clone();
                execution::with(Execution::begin_run);
                threads::spawn(Box::new(move || scenario()));
            });
        }
        execution::finish();
    });
    match receiver
        .recv()
        .expect("a model always reports how it ended")
    {
        (Ending::Exhausted, execution) => Ok(execution),
        (Ending::OutOfSteps, _) => Err(Outcome::OutOfSteps),
        (Ending::Bug(fault, cause), execution) => {
            Err(Outcome::Bug(fault, story::tell(fault, &cause, &execution)))
        }
    }
}

impl Outcome {
    pub fn fault(&self) -> Option<Fault> {
        match self {
            Self::Bug(fault, _) => Some(*fault),
            _ => None,
        }
    }

    /// For a test.
    #[track_caller]
    pub fn assert_sound(self) {
        if let Err(Miss::Fail(why) | Miss::Inconclusive(why) | Miss::Unavailable(why)) = self.seen()
        {
            panic!("{why}");
        }
    }

    /// For a probe.
    pub fn seen(self) -> Seen {
        match self {
            Self::Sound { runs, preemptions } => Ok(format!(
                "No bug in any of {runs} interleavings, with up to {preemptions} preemption{}.",
                if preemptions == 1 { "" } else { "s" }
            )),
            Self::Sampled { runs } => Ok(format!("No bug in {runs} random interleavings.")),
            Self::Bug(_, story) => Err(Miss::Fail(story)),
            Self::OutOfSteps => Err(Miss::Inconclusive(
                "The model ran out of steps. It found no bug, but could not try every interleaving. \
                 Use fewer atomic operations and locks in each call."
                    .into(),
            )),
        }
    }
}

/// Runs `work` inside a model, and ends the model rather than let it unwind.
pub(crate) fn without_unwinding<R>(work: impl FnOnce() -> R) -> R {
    panic::catch_unwind(AssertUnwindSafe(work))
        .unwrap_or_else(|_| execution::abandon(Ending::Bug(Fault::Panic, "unwound.".into())))
}

fn stop_at_panics() {
    let elsewhere = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        // loom ends each coroutine with a panic that is not text. Its own hook hides that from this
        // one, unless loom was used first.
        let ends_a_coroutine = panic.payload_as_str().is_none()
            && panic
                .location()
                .is_some_and(|at| at.file().ends_with("yield_.rs"));
        if !is_running() || ends_a_coroutine {
            return elsewhere(panic);
        }
        let message = panic.payload_as_str().unwrap_or_default();
        if message.starts_with("Causality violation") {
            return execution::abandon_at_next_step(Ending::Bug(Fault::DataRace, String::new()));
        }
        let place = panic
            .location()
            .map(|at| format!(" at {}:{}", at.file(), at.line()));
        let cause = format!("panicked{}: {message}", place.unwrap_or_default());
        execution::abandon_at_next_step(Ending::Bug(Fault::Panic, cause));
    }));
}
