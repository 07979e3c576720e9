//! A profile's calls, without the cycles.

use metric::Metric;

use super::{Call, Profile};

pub(super) struct CallGraph<'a> {
    profile: &'a Profile,
    /// The functions, each after all that it calls.
    pub callees_first: Vec<usize>,
    position: Vec<usize>,
    /// What the calls of each function cost in all.
    pub called_for: Vec<f64>,
}

impl<'a> CallGraph<'a> {
    /// A call back up the order closes a cycle; its cost is already inside the calls down.
    pub fn calls_down(&self, caller: usize) -> impl Iterator<Item = &'a Call> {
        let calls = self.profile.functions[caller].calls.iter();
        calls.filter(move |call| self.position[call.callee] < self.position[caller])
    }
}

impl Profile {
    pub(super) fn call_graph(&self, metric: Metric) -> CallGraph<'_> {
        let (callees_first, position) = self.callees_first();
        let graph = CallGraph {
            profile: self,
            callees_first,
            position,
            called_for: Vec::new(),
        };
        let mut called_for = vec![0.0; self.functions.len()];
        for call in (0..called_for.len()).flat_map(|caller| graph.calls_down(caller)) {
            called_for[call.callee] += call.inclusive[metric as usize] as f64;
        }
        CallGraph {
            called_for,
            ..graph
        }
    }

    /// The functions in depth-first post-order from those that nothing calls, and each one's
    /// position in that order.
    fn callees_first(&self) -> (Vec<usize>, Vec<usize>) {
        let count = self.functions.len();
        let mut is_called = vec![false; count];
        for call in self.functions.iter().flat_map(|function| &function.calls) {
            is_called[call.callee] = true;
        }
        let mut starts: Vec<usize> = (0..count).collect();
        starts.sort_by_key(|&index| is_called[index]);

        let (mut order, mut position, mut seen) = (Vec::new(), vec![0; count], vec![false; count]);
        for start in starts {
            let mut stack = Vec::new();
            if !std::mem::replace(&mut seen[start], true) {
                stack.push((start, self.functions[start].calls.iter()));
            }
            while let Some((index, calls)) = stack.last_mut() {
                if let Some(call) = calls.find(|call| !seen[call.callee]) {
                    seen[call.callee] = true;
                    stack.push((call.callee, self.functions[call.callee].calls.iter()));
                } else {
                    position[*index] = order.len();
                    order.push(*index);
                    stack.pop();
                }
            }
        }
        (order, position)
    }
}
