//! Call stacks from a profile, for a flame graph that needs no sampling.
//!
//! Callgrind records calls and not whole stacks. So a function's cost is shared among its callers in
//! proportion to what their calls cost, and recursion is folded into the outermost call.

use std::collections::HashMap;
use std::path::Path;

use addr2line::Loader;
use anyhow::{Result, anyhow};
use metric::Metric;

use super::Profile;
use crate::Stacks;

/// A call below this share of the whole is not followed, which bounds the number of paths.
const SMALLEST_FOLLOWED: f64 = 0.0005;

#[derive(Clone)]
struct Frame {
    function: String,
    is_own: bool,
}

impl Profile {
    /// The stacks that pass through the files that `is_own` accepts, from the first such function
    /// upwards, inlined ones included. Of each run of library functions, only the one that was
    /// called and, at the top, the one that did the work are kept.
    pub fn stacks(
        &self,
        metric: Metric,
        executable: &Path,
        is_own: impl Fn(&str) -> bool,
    ) -> Result<Stacks> {
        let loader =
            Loader::new(executable).map_err(|e| anyhow!("{}: {e}", executable.display()))?;
        let mut known = HashMap::new();
        let mut frames_at = |index: usize, address: u64| {
            let function = &self.functions[index];
            let look_up = || {
                let is_ours = Path::new(&function.object).file_name() == executable.file_name();
                let inlined = is_ours.then(|| inlined_at(&loader, address, &is_own));
                let named = || {
                    vec![Frame {
                        function: function.name.clone(),
                        is_own: false,
                    }]
                };
                inlined.flatten().unwrap_or_else(named)
            };
            let frames = known.entry((index, address)).or_insert_with(look_up);
            frames.clone()
        };

        let column = metric as usize;
        let graph = self.call_graph(metric);
        let smallest = SMALLEST_FOLLOWED * self.total(metric)? as f64;
        let roots = (0..self.functions.len()).filter(|&index| graph.called_for[index] == 0.0);
        let mut pending = Vec::from_iter(roots.map(|index| (index, 1.0, Vec::new())));
        let mut stacks = Stacks::default();
        let mut charge =
            |frames: &[Frame], cost: f64| stacks.add(&shown(frames), cost.round() as u64);
        while let Some((index, share, callers)) = pending.pop() {
            let mut stack_at = |address| [callers.clone(), frames_at(index, address)].concat();
            for (address, costs) in &self.functions[index].instructions {
                let cost = share * costs[column] as f64;
                if cost >= 0.5 {
                    charge(&stack_at(*address), cost);
                }
            }
            for call in graph.calls_down(index) {
                let cost = share * call.inclusive[column] as f64;
                if cost > smallest {
                    let share = cost / graph.called_for[call.callee];
                    pending.push((call.callee, share, stack_at(call.address)));
                } else if cost >= 0.5 {
                    charge(&stack_at(call.address), cost);
                }
            }
        }
        Ok(stacks)
    }
}

/// Outermost first.
fn inlined_at(loader: &Loader, address: u64, is_own: impl Fn(&str) -> bool) -> Option<Vec<Frame>> {
    let (mut found, mut frames) = (loader.find_frames(address).ok()?, Vec::new());
    while let Some(frame) = found.next().ok()? {
        let file = frame.location.and_then(|location| location.file);
        frames.push(Frame {
            function: frame.function?.raw_name().ok()?.into_owned(),
            is_own: file.is_some_and(&is_own),
        });
    }
    frames.reverse();
    Some(frames).filter(|frames| !frames.is_empty())
}

fn shown(frames: &[Frame]) -> Vec<&str> {
    let Some(first) = frames.iter().position(|frame| frame.is_own) else {
        return Vec::new();
    };
    let is_kept =
        |&at: &usize| frames[at].is_own || frames[at - 1].is_own || at + 1 == frames.len();
    let kept = (first..frames.len()).filter(is_kept);
    kept.map(|at| frames[at].function.as_str()).collect()
}
