//! Keeps spin loops finite.
//!
//! A schedule that runs only the spinning thread never ends, and proves nothing. So a thread that
//! repeats itself gives way to the others, hint or no hint. After a few such turns a run has nothing
//! new to show, and it is finished without exploring, under a random and therefore fair schedule.
//! Only a run that does not end even then is reported as spinning. What follows the cut is not
//! searched, so a search with such a run is followed by random runs.

use std::collections::HashMap;

use harness::Rng;

use super::execution::{Ending, Object, abandon, switching, with};
use super::{Fault, Place};

/// In steps.
pub(super) const LONGEST_RUN: usize = 6000;
const LONGEST_EXPLORED: usize = 400;
const MOST_TURNS_GIVEN: usize = 4;
/// A step that changes something is a repeat from this time on. A scenario may honestly take the
/// same lock a few times.
const HABIT: u32 = 4;
/// The steps of all runs together: a few seconds' worth, counted so that every machine agrees.
const BUDGET: usize = 4_000_000;
/// What starting a run costs, in steps.
const RUN_COST: usize = 60;

#[derive(Default)]
pub(super) struct Fairness {
    spent: usize,
    steps: usize,
    turns_given: usize,
    /// The random scheduler, once the run is no longer explored.
    dice: Option<Rng>,
    /// Of a run that is random from its first step.
    pub seed: Option<u64>,
    /// The runs of this pass that were not explored to their end.
    pub cut_short: usize,
}

/// What one thread has done before: each line, object and value seen.
#[derive(Default)]
pub(super) struct Habits {
    /// How often, and how many changes the thread had made by the last time.
    seen: HashMap<(usize, Object, u64), (u32, u32)>,
    changes: u32,
    last_repeat: usize,
}

impl Fairness {
    pub fn begin_pass(&mut self, seed: Option<u64>) {
        (self.seed, self.cut_short) = (seed, 0);
    }

    pub fn begin_run(&mut self) {
        *self = Self {
            spent: self.spent + self.steps + RUN_COST,
            seed: self.seed,
            cut_short: self.cut_short,
            ..Self::default()
        };
    }
}

pub(super) fn before_step() {
    count_step();
    let (stops_exploring, gives_way) = with(|execution| {
        let run = &mut execution.fairness;
        let is_long = run.steps > LONGEST_EXPLORED || run.turns_given >= MOST_TURNS_GIVEN;
        let stops_exploring = (is_long || run.seed.is_some()) && run.dice.is_none();
        if stops_exploring {
            run.dice = Some(Rng::new(run.seed.unwrap_or(0)));
            run.cut_short += 1;
        }
        (
            stops_exploring,
            run.dice.as_mut().is_some_and(|dice| dice.below(3) == 0),
        )
    });
    if stops_exploring {
        loom::skip_branch();
    }
    if gives_way {
        switching(loom::thread::yield_now);
    }
}

/// A loop over plain data never lets loom switch, and must still end.
pub(super) fn after_access() {
    count_step();
}

pub(super) fn after_step(object: Object, place: Place, seen: u64, has_changed_it: bool) {
    let gives_way = with(|execution| {
        let now = execution.fairness.steps;
        let habits = &mut execution.thread().habits;
        habits.changes += u32::from(has_changed_it);
        let key = (std::ptr::from_ref(place).addr(), object, seen);
        let (times, changes_then) = habits.seen.entry(key).or_default();
        *times += 1;
        let changes_then = std::mem::replace(changes_then, habits.changes);
        let is_repeat = *times >= HABIT || (*times > 1 && changes_then == habits.changes);
        if is_repeat {
            habits.last_repeat = now;
            execution.fairness.turns_given += 1;
        }
        is_repeat && execution.fairness.dice.is_none()
    });
    if gives_way {
        switching(loom::thread::yield_now);
    }
}

fn count_step() {
    let ending = with(|execution| {
        execution.fairness.steps += 1;
        let Fairness { spent, steps, .. } = execution.fairness;
        if steps <= LONGEST_RUN {
            return (spent > BUDGET).then_some(Ending::OutOfSteps);
        }
        let mut awake = execution
            .threads
            .iter()
            .filter(|t| !t.has_ended && t.sleeps.is_none());
        Some(
            match awake.all(|thread| thread.habits.last_repeat > LONGEST_RUN / 2) {
                true => Ending::Bug(Fault::Spins, String::new()),
                false => Ending::OutOfSteps,
            },
        )
    });
    if let Some(ending) = ending {
        abandon(ending);
    }
}
