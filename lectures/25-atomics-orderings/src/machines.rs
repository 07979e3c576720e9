//! Three machines, each as one memory and a rule for which accesses of a thread may change places.
//!
//! That is enough for tests whose threads make two independent accesses to different variables. It
//! leaves out a thread that reads its own buffered store, and one access that depends on another.

use crate::litmus::Access::{self, Load, Store};
use crate::litmus::{Outcome, Outcomes, Strength, Test};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Machine {
    Sequential,
    X86,
    /// With `ldapr` for an acquiring load, the weaker of its two instructions.
    Arm,
}

/// An access as it takes effect: a store reaches memory, or a load reads it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Effect {
    pub thread: usize,
    pub access: Access,
    /// Both variables, afterwards.
    pub memory: [u32; 2],
}

/// Every access of a test, in the order in which they take effect.
pub type Run = Vec<Effect>;

impl Machine {
    /// Whether `second` may take effect before `first`, which the same thread asked for earlier.
    fn may_swap(self, first: Access, second: Access, strength: Strength) -> bool {
        let is_store_then_load = matches!((first, second), (Store(_), Load(_)));
        match (self, strength) {
            (Self::Sequential, _) | (_, Strength::SeqCst | Strength::Fenced) => false,
            (Self::Arm, Strength::Relaxed) => true,
            (Self::X86 | Self::Arm, _) => is_store_then_load,
        }
    }

    /// Every run that this machine allows.
    pub fn runs(self, test: &Test, strength: Strength) -> Vec<Run> {
        let mut accesses = Vec::new();
        for (thread, own) in test.threads.iter().enumerate() {
            accesses.push((thread, own[0], None));
            if let Some(&second) = own.get(1) {
                let waits = !self.may_swap(own[0], second, strength);
                accesses.push((thread, second, waits.then_some(own[0])));
            }
        }
        let mut runs = Vec::new();
        explore(&accesses, &mut Run::new(), &mut runs);
        runs
    }

    pub fn outcomes(self, test: &Test, strength: Strength) -> Outcomes {
        let runs = self.runs(test, strength);
        runs.iter().map(|run| outcome(test, run)).collect()
    }
}

/// Tries each access that could come next. One may have to wait for another of its thread.
fn explore(accesses: &[(usize, Access, Option<Access>)], run: &mut Run, runs: &mut Vec<Run>) {
    if run.len() == accesses.len() {
        runs.push(run.clone());
    }
    for &(thread, access, after) in accesses {
        let is_done = |access| find(run, thread, access).is_some();
        if is_done(access) || after.is_some_and(|first| !is_done(first)) {
            continue;
        }
        let mut memory = run.last().map_or([0, 0], |effect| effect.memory);
        if let Store(name) = access {
            memory[name] = 1;
        }
        run.push(Effect {
            thread,
            access,
            memory,
        });
        explore(accesses, run, runs);
        run.pop();
    }
}

fn outcome(test: &Test, run: &[Effect]) -> Outcome {
    let mut values = Outcome::new();
    for (thread, own) in test.threads.iter().enumerate() {
        for &access in *own {
            if let Load(name) = access {
                values.extend(find(run, thread, access).map(|effect| effect.memory[name]));
            }
        }
    }
    values
}

fn find(run: &[Effect], thread: usize, access: Access) -> Option<&Effect> {
    run.iter()
        .find(|effect| effect.thread == thread && effect.access == access)
}
