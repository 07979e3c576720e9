//! Where a student stands in each exercise, and which one comes next.

use std::cmp::Reverse;
use std::sync::OnceLock;
use std::time::SystemTime;

use catalog::Exercise;
use grader::{Report, Status, Submission, Verdict};

use crate::Progress;

/// An estimate below this is within the noise of the starter's own.
const SMALLEST_GAIN: f64 = 1.3;

#[derive(Clone, Debug)]
pub struct Standing {
    pub exercise: Exercise,
    pub report: Option<Report>,
    checked_at: Option<SystemTime>,
    /// Reading the files is most of the cost of a standing, and few need it.
    is_untouched: OnceLock<bool>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum State {
    Untouched,
    Begun,
    /// As far as this machine can tell it is done, and another must decide the rest.
    Undecided,
    Passed,
}

impl Standing {
    pub fn new(progress: Progress, exercise: Exercise, report: Option<Report>) -> Self {
        let standing = Self {
            checked_at: report.as_ref().and_then(|_| progress.checked_at(&exercise)),
            is_untouched: OnceLock::new(),
            exercise,
            report,
        };
        // Only the files can tell then, and the caller may be reading on several cores.
        if standing.report.is_none() {
            standing.is_untouched();
        }
        standing
    }

    pub fn state(&self) -> State {
        match &self.report {
            _ if self.has_passed() => State::Passed,
            _ if self.is_untouched() => State::Untouched,
            Some(report) if needs_another_machine(report) => State::Undecided,
            _ => State::Begun,
        }
    }

    pub fn has_passed(&self) -> bool {
        matches!(&self.report, Some(report) if report.status == Status::Passed)
    }

    /// Whether the files have changed since the report. It reads them.
    pub fn is_edited_since(&self) -> bool {
        let is_of = |report: &Report| {
            self.own()
                .is_some_and(|own| own.hash() == report.submission_hash)
        };
        !self.report.as_ref().is_none_or(is_of)
    }

    fn is_done(&self) -> bool {
        let is_undecided =
            || self.report.as_ref().is_some_and(needs_another_machine) && !self.is_untouched();
        self.has_passed() || is_undecided()
    }

    fn is_untouched(&self) -> bool {
        let compare = || self.own().is_some_and(|own| own.is_starter(&self.exercise));
        *self.is_untouched.get_or_init(compare)
    }

    fn own(&self) -> Option<Submission> {
        Submission::read(&self.exercise, &self.exercise.dir).ok()
    }
}

fn needs_another_machine(report: &Report) -> bool {
    report.checks.iter().all(|check| {
        matches!(check.verdict, Verdict::Pass | Verdict::Unavailable)
            && check.estimate.is_none_or(|ratio| ratio >= SMALLEST_GAIN)
    })
}

/// The unfinished work that was checked last. Failing that, the first exercise after the last one
/// that is done, so that what a student chose to skip waits until the end.
pub fn next(standings: &[Standing]) -> Option<&Standing> {
    let mut latest_first = Vec::from_iter(standings);
    latest_first.sort_by_key(|standing| Reverse(standing.checked_at));
    let begun = latest_first
        .into_iter()
        .find(|it| it.state() == State::Begun);
    begun.or_else(|| {
        let after = standings.iter().rposition(Standing::is_done);
        let mut untouched = standings[after.unwrap_or(0)..].iter().chain(standings);
        untouched.find(|standing| !standing.is_done())
    })
}
