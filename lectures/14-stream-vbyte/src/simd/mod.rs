//! The vector kernels. Their loops are the same on every processor; `group` (4 integers) and
//! `block` (32 integers) hold the steps that differ.
//!
//! `shuffle` is the short version. It adds one group's length to find the next, and checks bounds
//! each time. The tuned version first works out where every group of a batch of blocks ends, from
//! the control bytes alone. A block's eight loads or stores then wait for nothing, and one check
//! covers them all.

mod bypass;
mod ends;
pub mod shuffle;
mod tables;
pub mod tuned_decode;
pub mod tuned_encode;

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod ssse3;
#[cfg(target_arch = "x86_64")]
use {avx2 as block, ssse3 as group};

#[cfg(target_arch = "aarch64")]
mod neon;
#[cfg(target_arch = "aarch64")]
use {neon as block, neon as group};

/// Blocks in a batch: enough to spread the cost of starting a loop, and far from filling a cache.
const BATCH: usize = 32;
