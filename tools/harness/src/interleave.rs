//! The order in which an experiment tries its cases.

use crate::Rng;

/// Tries every case `rounds` times, and returns each case's results. Each round takes the cases in a new
/// order, so that a slow moment of the machine is spread over all of them.
///
/// ```
/// let squares = harness::interleave([2, 3], 3, |n| *n * *n);
/// assert_eq!(squares, [[4, 4, 4], [9, 9, 9]]);
/// ```
pub fn interleave<C, R>(
    cases: impl IntoIterator<Item = C>,
    rounds: usize,
    mut trial: impl FnMut(&mut C) -> R,
) -> Vec<Vec<R>> {
    let mut cases = Vec::from_iter(cases.into_iter().map(|case| (case, Vec::new())));
    let (mut order, mut rng) = (Vec::from_iter(0..cases.len()), Rng::new(0));
    for _ in 0..rounds {
        rng.shuffle(&mut order);
        for &index in &order {
            let (case, results) = &mut cases[index];
            results.push(trial(case));
        }
    }
    cases.into_iter().map(|(_, results)| results).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn each_round_tries_every_case_once_and_the_order_changes() {
        let mut tried = Vec::new();
        super::interleave(0..8, 4, |case| tried.push(*case));
        assert_ne!(tried[..8], tried[8..16]);
        for round in tried.chunks_mut(8) {
            round.sort_unstable();
            assert_eq!(round, [0, 1, 2, 3, 4, 5, 6, 7]);
        }
    }
}
