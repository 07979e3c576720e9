//! Hash maps.

use std::collections::HashMap;

/// How many races each team has won, given the winner of each race.
pub fn count_wins(winners: &[&str]) -> HashMap<String, u32> {
    let mut wins = HashMap::new();
    for &team in winners {
        *wins.entry(team.to_owned()).or_insert(0) += 1;
    }
    wins
}
