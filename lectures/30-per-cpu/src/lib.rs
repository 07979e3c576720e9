//! Counters that scale: padded, per thread and per CPU. And a free list for each CPU.

pub mod counter;
pub mod cpu;
pub mod free_list;
pub mod list_race;
pub mod padded;
pub mod per_cpu;
pub mod per_thread;
pub mod race;
pub mod rseq;
pub mod shared;
mod sync;
