//! Two ways to count the multiples of seven.

/// Tries every number up to `limit`.
pub fn by_trying(limit: u64) -> u64 {
    (1..=limit).filter(|number| number % 7 == 0).count() as u64
}

/// Tries none.
pub fn by_dividing(limit: u64) -> u64 {
    limit / 7
}
