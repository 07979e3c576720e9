//! Iterators.

use crate::errors::{BadTime, parse_time};

/// The same `quick_laps` as before, without the loop.
pub fn quick_laps(laps: &[u32], limit: u32) -> Vec<u32> {
    laps.iter().copied().filter(|&lap| lap < limit).collect()
}

/// On how many laps were we the faster team?
pub fn laps_won(ours: &[u32], theirs: &[u32]) -> usize {
    ours.iter().zip(theirs).filter(|(a, b)| a < b).count()
}

/// Reads a list such as "1:15,1:10", and stops at the first bad time.
pub fn parse_times(text: &str) -> Result<Vec<u32>, BadTime> {
    text.split(',').map(parse_time).collect()
}

pub fn first_large_square() -> (Option<u64>, u32) {
    let mut calls = 0;
    let mut squares = (1..=1_000_000).map(|n| {
        calls += 1;
        n * n
    });
    let found = squares.find(|&square| square > 50);
    (found, calls)
}
