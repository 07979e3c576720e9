//! The small library that lectures, demos and exercises link.
//!
//! It holds what every one of them would otherwise repeat, and depends on no other crate of the
//! course: each dependency here is compiled before a student sees their first mark.

mod args;
mod cell;
mod control;
#[cfg(feature = "cpus")]
pub mod cpus;
pub mod driver;
mod exits;
mod gauge;
mod interleave;
pub mod probe;
mod questions;
mod rng;
mod samples;
mod sections;
mod sweep;
pub mod testing;

pub use args::Args;
pub use cell::UnsafeCell;
pub use exits::{fail, require_two_cpus, unavailable};
pub use gauge::Gauge;
pub use interleave::interleave;
pub use questions::Questions;
pub use rng::Rng;
pub use samples::print_samples;
pub use sweep::Sweep;
