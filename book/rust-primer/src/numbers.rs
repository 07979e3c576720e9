//! Variables, expressions and integers.

/// The seconds that a team plans to take. The first lap has a standing start.
pub fn planned_time(laps: u32) -> u32 {
    let mut total = 0;
    for lap in 0..laps {
        let seconds = if lap == 0 { 75 } else { 70 };
        total += seconds;
    }
    total
}

/// Halfway between two signed bytes.
pub fn average(a: i8, b: i8) -> i8 {
    (a + b) / 2
}

/// Widens before it adds. The result lies between `a` and `b`, so the cast loses nothing.
pub fn wide_average(a: i8, b: i8) -> i8 {
    let sum = i16::from(a) + i16::from(b);
    (sum / 2) as i8
}
