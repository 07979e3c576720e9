//! Runs a built program under Valgrind's tools, reads what hyperfine and sweeps wrote, and
//! describes the machine. It returns readings, and knows nothing of exercises or points.

mod callgrind;
mod control;
mod dhat;
mod machine;
mod massif;
mod memcheck;
mod perf;
mod stacks;
mod timings;
mod tools;

pub use callgrind::{LineCost, Profile};
pub use control::{cores, share_of_time_lost, shows};
pub use dhat::HeapProfile;
pub use machine::{Caches, Machine};
pub use massif::Snapshot;
pub use memcheck::{Fault, MemoryError};
pub use perf::{Counters, Perf, Unwind};
pub use stacks::{Frame, Stacks};
pub use timings::{Series, read_hyperfine, read_sweep};
pub use tools::{Hyperfine, Unavailable, Valgrind};

/// A place in a program's source, as its debug information names it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SourceLine {
    pub file: String,
    pub line: u32,
}
