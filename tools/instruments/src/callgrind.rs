//! Counting with Callgrind.

mod graph;
mod lines;
mod parse;
mod stacks;

use std::path::Path;

use anyhow::{Context, Result, ensure};
use metric::Metric;
use runner::Job;

pub use self::lines::LineCost;
use crate::Valgrind;
use crate::tools::read_output;

const OPTIONS: [&str; 10] = [
    "--tool=callgrind",
    "--collect-systime=yes",
    "--collect-bus=yes",
    // Pinned; otherwise Valgrind simulates the host's caches, and a mark would depend on the host.
    "--I1=32768,8,64",
    "--D1=32768,8,64",
    "--LL=8388608,16,64",
    // Addresses rather than lines: see `lines`.
    "--dump-instr=yes",
    "--dump-line=no",
    "--compress-pos=no",
    "--compress-strings=no",
];

/// glibc copies and fills large blocks with `rep movsb` and `rep stosb`, which Callgrind counts as
/// one instruction for each byte. That would make `to_vec` look dearer than a loop, so glibc is told
/// to use its vector loops at every size.
const TUNABLES: &str = "glibc.cpu.x86_rep_movsb_threshold=0x7fffffff:\
                        glibc.cpu.x86_rep_stosb_threshold=0x7fffffff";

/// One number for each of [`Metric::COUNTED`].
type Costs = [u64; Metric::COUNTED.len()];

/// What Callgrind counted in one process, over all its threads.
#[derive(Debug)]
pub struct Profile {
    totals: Costs,
    counted: Vec<Metric>,
    functions: Vec<Function>,
}

#[derive(Debug, Default)]
struct Function {
    name: String,
    /// The executable or library that holds it.
    object: String,
    /// Each instruction's address and own cost.
    instructions: Vec<(u64, Costs)>,
    calls: Vec<Call>,
}

#[derive(Debug)]
struct Call {
    address: u64,
    callee: usize,
    inclusive: Costs,
}

impl Valgrind {
    /// Puts `job` under Callgrind, which writes to `output` for [`Profile::read`]. The simulators
    /// are slow, so only those that `metrics` need are turned on.
    pub fn callgrind(&self, job: Job, metrics: &[Metric], output: &Path) -> Job {
        let simulator = |metric: &Metric| match metric {
            Metric::Reads | Metric::Writes | Metric::L1Misses | Metric::LlMisses => {
                Some("--cache-sim=yes")
            }
            Metric::Branches | Metric::BranchMisses => Some("--branch-sim=yes"),
            _ => None,
        };
        // The last setting wins, and naming a cache's size turns its simulator on.
        let off = ["--cache-sim=no", "--branch-sim=no"];
        let on = metrics.iter().filter_map(simulator);
        let options: Vec<&str> = OPTIONS.into_iter().chain(off).chain(on).collect();
        let job = job.env("GLIBC_TUNABLES", TUNABLES);
        self.wrap(job, &options, "--callgrind-out-file", output)
    }
}

impl Profile {
    pub fn read(output: &Path) -> Result<Self> {
        Self::parse(&read_output(output)?).context("Callgrind's output cannot be read")
    }

    pub fn total(&self, metric: Metric) -> Result<u64> {
        ensure!(
            self.counted.contains(&metric),
            "Callgrind did not count {}",
            metric.noun()
        );
        Ok(self.totals[metric as usize])
    }
}
