//! Hazard pointers, epochs, quiescent states and asymmetric barriers.

pub mod asymmetric;
pub mod barrier;
pub mod contenders;
pub mod epochs;
pub mod fences;
pub mod fuzz;
pub mod hasty;
pub mod hazard;
pub mod locked;
pub mod published;
pub mod qsbr;
pub mod scheme;
mod sync;
pub mod trial;
