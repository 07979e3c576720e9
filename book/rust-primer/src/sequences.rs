//! Vectors, slices and strings.

/// The laps that took less than `limit` seconds.
pub fn quick_laps(laps: &[u32], limit: u32) -> Vec<u32> {
    let mut quick = Vec::new();
    for &lap in laps {
        if lap < limit {
            quick.push(lap);
        }
    }
    quick
}

/// Changes the caller's laps in place.
pub fn add_penalty(laps: &mut [u32], seconds: u32) {
    for lap in laps {
        *lap += seconds;
    }
}

/// A line for the scoreboard, such as "North 3:05".
pub fn label(team: &str, seconds: u32) -> String {
    format!("{team} {}:{:02}", seconds / 60, seconds % 60)
}
