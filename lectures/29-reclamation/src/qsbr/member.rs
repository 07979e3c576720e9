//! Joining, retiring, reporting and leaving.

use std::cell::RefCell;
use std::mem::take;

use super::garbage::Garbage;
use super::orphans::Orphans;
use super::state::{Epoch, State};
use super::sync::{AcqRel, AtomicU64, Relaxed};

/// Garbage that was unlinked before a change of the state in epoch `sealed`.
struct Bag {
    sealed: Epoch,
    _garbage: Vec<Garbage>,
}

/// The threads that share some structures. Dropping it frees whatever they left behind.
#[repr(align(128))] // A cache line of its own, even where lines are fetched in pairs.
pub struct Domain {
    state: AtomicU64,
    orphans: Orphans<Bag>,
}

impl Domain {
    pub fn new() -> Self {
        Self {
            state: AtomicU64::new(0),
            orphans: Orphans::new(),
        }
    }

    /// Until the member is dropped, nothing is freed unless it keeps reporting.
    pub fn join(&self) -> Member<'_> {
        Member {
            domain: self,
            reported: self.change(State::join).epoch,
            fresh: RefCell::default(),
            bags: Vec::new(),
        }
    }

    /// For showing, since it may be out of date at once.
    pub fn state(&self) -> State {
        // Relaxed: nothing is decided by it.
        State::unpack(self.state.load(Relaxed))
    }

    /// Applies `step` atomically, and returns the state before it.
    fn change(&self, step: impl Fn(State) -> State) -> State {
        let step = |word| step(State::unpack(word)).pack();
        // Release: our reads and unlinkings come before every later change. Acquire: everybody
        // else's come before our next reads and frees. Relaxed: a failed attempt is only a guess.
        State::unpack(self.state.update(AcqRel, Relaxed, step))
    }
}

impl Default for Domain {
    fn default() -> Self {
        Self::new()
    }
}

/// One thread's place in a [`Domain`]. Dropping it is leaving.
pub struct Member<'d> {
    domain: &'d Domain,
    /// The domain is in this epoch or the next, which cannot end without us.
    reported: Epoch,
    /// Retired since the last report.
    fresh: RefCell<Vec<Garbage>>,
    bags: Vec<Bag>,
}

impl Member<'_> {
    /// The last epoch in which this member reported or joined.
    pub fn reported(&self) -> Epoch {
        self.reported
    }

    /// The epoch in which each of its bags was sealed.
    pub fn bags(&self) -> impl Iterator<Item = Epoch> {
        self.bags.iter().map(|bag| bag.sealed)
    }

    /// Drops `garbage` once every member, this one included, has been quiescent or has left.
    pub fn retire(&self, garbage: Garbage) {
        self.fresh.borrow_mut().push(garbage);
    }

    /// Declares that this member holds no pointer into the domain's structures.
    #[inline]
    pub fn quiescent(&mut self) {
        // Relaxed: an old value only puts the report off until next time.
        let now = State::unpack(self.domain.state.load(Relaxed));
        let is_under_way = now.awaited < now.members;
        if now.epoch != self.reported && (is_under_way || self.knows_of_garbage()) {
            drop(self.pass(State::report));
        }
    }

    #[inline]
    fn knows_of_garbage(&mut self) -> bool {
        let has_own = !self.fresh.get_mut().is_empty() || !self.bags.is_empty();
        has_own || !self.domain.orphans.is_empty()
    }

    /// Reports or leaves, and returns the bags that may now be freed.
    fn pass(&mut self, step: impl Fn(State) -> State) -> Vec<Bag> {
        // First, so that no bag is younger than the state that judges it.
        self.domain.orphans.adopt(&mut self.bags);
        let before = self.domain.change(step);
        self.reported = before.epoch;
        self.seal(before.epoch);

        let alone = before.members == 1;
        let is_safe = |bag: &mut Bag| alone || before.epoch.since(bag.sealed) >= 2;
        self.bags.extract_if(.., is_safe).collect()
    }

    fn seal(&mut self, sealed: Epoch) {
        let _garbage = take(self.fresh.get_mut());
        if !_garbage.is_empty() {
            self.bags.push(Bag { sealed, _garbage });
        }
    }
}

impl Drop for Member<'_> {
    fn drop(&mut self) {
        let reported = self.reported;
        let safe = self.pass(|state| state.leave(reported));
        self.domain.orphans.give(take(&mut self.bags));
        // Last, because a destructor may panic.
        drop(safe);
    }
}
