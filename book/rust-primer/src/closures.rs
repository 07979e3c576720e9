//! Closures.

/// Sorts the laps by their distance from `target`.
pub fn closest_first(laps: &mut [u32], target: u32) {
    laps.sort_by_key(|lap| lap.abs_diff(target));
}

/// Replaces each lap by what `adjust` makes of it.
pub fn adjust_all(laps: &mut [u32], adjust: impl Fn(u32) -> u32) {
    for lap in laps {
        *lap = adjust(*lap);
    }
}
