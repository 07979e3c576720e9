//! Charges a profile's cost to the lines that its reader wrote.
//!
//! Callgrind's own line numbers name the innermost inlined code, which in Rust is mostly the
//! standard library's. So each address is looked up in the debug information, and charged to the
//! innermost frame that lies in the reader's files. What is left of a function's cost passes up to
//! its callers, in proportion to what each call cost, until it reaches such a frame: the cost of
//! `malloc` lands on the line that said `clone()`.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use addr2line::Loader;
use anyhow::{Result, anyhow};
use metric::Metric;

use super::Profile;
use crate::SourceLine;

#[derive(Clone, Debug, PartialEq)]
pub struct LineCost {
    pub place: SourceLine,
    pub cost: u64,
}

impl Profile {
    /// The cost of each line in the files that `is_own` accepts, dearest first. `executable` is the
    /// program that was profiled.
    pub fn lines(
        &self,
        metric: Metric,
        executable: &Path,
        is_own: impl Fn(&str) -> bool,
    ) -> Result<Vec<LineCost>> {
        let loader =
            Loader::new(executable).map_err(|e| anyhow!("{}: {e}", executable.display()))?;
        let mut known = HashMap::new();
        let mut place_of = |object: &str, address: u64| {
            if Path::new(object).file_name() != executable.file_name() {
                return None;
            }
            let look_up = || innermost_own(&loader, address, &is_own);
            known.entry(address).or_insert_with(look_up).clone()
        };

        let column = metric as usize;
        let graph = self.call_graph(metric);
        let mut unclaimed = vec![0.0; self.functions.len()];
        let mut lines: BTreeMap<SourceLine, f64> = BTreeMap::new();
        for &index in &graph.callees_first {
            let function = &self.functions[index];
            let own = function
                .instructions
                .iter()
                .map(|(at, costs)| (*at, costs[column] as f64));
            let passed_up = graph.calls_down(index).map(|call| {
                let share = call.inclusive[column] as f64 / graph.called_for[call.callee].max(1.0);
                (call.address, share * unclaimed[call.callee])
            });
            let charges: Vec<(u64, f64)> = own
                .chain(passed_up)
                .filter(|(_, cost)| *cost > 0.0)
                .collect();
            for (address, cost) in charges {
                match place_of(&function.object, address) {
                    Some(place) => *lines.entry(place).or_default() += cost,
                    None => unclaimed[index] += cost,
                }
            }
        }

        let line_cost = |(place, cost): (SourceLine, f64)| LineCost {
            place,
            cost: cost.round() as u64,
        };
        let mut lines: Vec<LineCost> = lines.into_iter().map(line_cost).collect();
        lines.sort_by_key(|line| std::cmp::Reverse(line.cost));
        Ok(lines)
    }
}

fn innermost_own(
    loader: &Loader,
    address: u64,
    is_own: impl Fn(&str) -> bool,
) -> Option<SourceLine> {
    let mut frames = loader.find_frames(address).ok()?;
    while let Some(frame) = frames.next().ok()? {
        if let Some(location) = frame.location
            && let (Some(file), Some(line @ 1..)) = (location.file, location.line)
            && is_own(file)
        {
            return Some(SourceLine {
                file: file.to_owned(),
                line,
            });
        }
    }
    None
}
