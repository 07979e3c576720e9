//! Enums and `match`.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Absent,
    /// Holds the time, in seconds.
    Finished(u32),
    Retired {
        laps: u32,
    },
}

pub fn points(outcome: Outcome) -> u32 {
    match outcome {
        Outcome::Finished(seconds) if seconds < 300 => 10,
        Outcome::Finished(_) => 5,
        Outcome::Absent | Outcome::Retired { laps: 0 } => 0,
        Outcome::Retired { laps } => laps.min(3),
    }
}
