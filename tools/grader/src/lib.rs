//! One exercise and one submission give one report. Nothing here knows classes or terminals.
//!
//! Only the submission's editable files are compiled, by direct calls of rustc into an empty
//! folder, against dependencies that were built beforehand. Inputs are generated and answers are
//! judged by a trusted build of the baseline, in other processes.

mod analysis;
mod attempt;
mod build;
mod cache;
mod checks;
mod confirm;
mod diagnostics;
mod fence;
mod grader;
mod kit;
mod marking;
mod report;
mod setback;
mod submission;
mod turn;
mod verify;

pub use analysis::{Analysis, Counted};
pub use grader::{Grader, Regrade};
pub use kit::counts_are_official;
pub use marking::Marking;
pub use report::{CheckReport, Flag, Location, Report, Status, Verdict};
pub use submission::Submission;
