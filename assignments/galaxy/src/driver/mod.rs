//! The inputs, the judge and the probes.

pub mod accuracy;
pub mod probes;
pub mod skies;
pub mod sky;

use rayon::{ThreadPool, ThreadPoolBuilder};

/// The same on every machine, whatever its cores.
const WORKERS: usize = 4;

pub fn pool(workers: usize) -> ThreadPool {
    let builder = ThreadPoolBuilder::new().num_threads(workers);
    builder.build().unwrap_or_else(|error| harness::fail(error))
}
