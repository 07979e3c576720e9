//! Moves and borrows.

use crate::sequences::add_penalty;

/// Three laps, before and after a penalty on the last two.
pub fn before_and_after() -> (Vec<u32>, Vec<u32>) {
    let mut laps = vec![75, 70, 72];
    let before = laps.clone(); // A copy, in a block of its own.
    add_penalty(&mut laps[1..], 5); // A borrow, which ends when the call returns.
    let after = laps; // A move: from here on, `laps` cannot be used.
    (before, after)
}
