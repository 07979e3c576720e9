//! Runs one process with limits on time, memory and output, optionally in the sandbox.
//!
//! The process and its descendants are watched from outside, through `/proc`, and the kernel's
//! resource limits stand behind that as a backstop. Without `/proc` only the backstop, the output
//! limit and the wall clock apply.

mod job;
mod limits;
mod offline;
mod output;
mod pause;
mod sandbox;
mod stop;
mod system;
mod usage;
mod watch;

use std::path::PathBuf;

pub use job::{End, Finished, Job};
pub use limits::{Limit, Limits, MIB};
pub use sandbox::Sandbox;
pub use stop::{Switch, before_any_exit, exit, interrupt, is_interrupted, side_by_side};
pub use system::free_space;

/// The program called `name` on `PATH`.
pub fn find_program(name: &str) -> Option<PathBuf> {
    which::which(name).ok()
}
