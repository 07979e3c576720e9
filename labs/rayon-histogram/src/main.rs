//! The driver, through which the grader runs your code. It is not yours to edit.

mod probes;

use std::io;
use std::process::ExitCode;

use harness::Rng;
use harness::driver::{Driver, Reader, Writer, Wrong, same_items};
use lab_rayon_histogram::{Bin, histogram};
use rayon::{ThreadPool, ThreadPoolBuilder};

#[global_allocator]
static HEAP: harness::Gauge = harness::Gauge::new();

/// The same on every machine, whatever its cores.
const WORKERS: usize = 4;
const BUSY_DAY: usize = 400_000;
const BINS: usize = 64;

fn main() -> ExitCode {
    Driver {
        cases: &[
            ("quiet-day", |rng, input| latencies(rng, input, 37)),
            ("busy-day", |rng, input| latencies(rng, input, BUSY_DAY)),
        ],
        run,
        judge,
    }
    .main_with(&[("overlap", probes::overlap), ("memory", probes::memory)])
}

fn pool() -> ThreadPool {
    let builder = ThreadPoolBuilder::new().num_threads(WORKERS);
    builder.build().unwrap_or_else(|error| harness::fail(error))
}

/// In microseconds. Half lie below 256, and each further doubling has half as many as the last.
fn latencies(rng: &mut Rng, input: &mut Writer, requests: usize) -> io::Result<()> {
    let latency = |_| {
        let least = 128 << rng.u32().trailing_zeros().min(23);
        least + rng.u32() % least
    };
    input.items(&(0..requests).map(latency).collect::<Vec<u32>>())
}

/// Two bins for each doubling.
fn bin_of(&latency: &u32) -> usize {
    let doublings = (latency | 2).ilog2();
    (2 * doublings + (latency >> (doublings - 1) & 1)) as usize
}

/// Each bin as its count, and then its first position counted from 1, or 0 if it has none.
fn flatten(bins: &[Bin]) -> Vec<u64> {
    let first = |bin: &Bin| {
        bin.first
            .map_or(0, |first| (first as u64).saturating_add(1))
    };
    Vec::from_iter(bins.iter().flat_map(|bin| [bin.count as u64, first(bin)]))
}

fn unflatten(numbers: &[u64]) -> Vec<Bin> {
    let bin = |&[count, first]: &[u64; 2]| Bin {
        count: count as usize,
        first: (first as usize).checked_sub(1),
    };
    numbers.as_chunks().0.iter().map(bin).collect()
}

fn run(input: &mut Reader, answer: &mut Writer) -> io::Result<()> {
    let latencies = input.items()?;
    let bins = pool().install(|| histogram(&latencies, BINS, bin_of));
    answer.items(&flatten(&bins))
}

fn judge(input: &mut Reader, answer: &mut Reader) -> Result<(), Wrong> {
    let latencies = input.items()?;
    let alone = ThreadPoolBuilder::new().num_threads(1).build();
    let alone = alone.unwrap_or_else(|error| harness::fail(error));
    let expected = alone.install(|| histogram(&latencies, BINS, bin_of));
    same_items(&unflatten(&answer.items()?), &expected, |bin| {
        format!("bin {bin}")
    })
}
