//! `Option`, `Result` and `?`.

/// Lap `b` minus lap `a`, or `None` if the team did not run both.
pub fn change(laps: &[u32], a: usize, b: usize) -> Option<i64> {
    let from = *laps.get(a)?;
    let to = *laps.get(b)?;
    Some(i64::from(to) - i64::from(from))
}

#[derive(Debug, PartialEq)]
pub enum BadTime {
    NoColon,
    BadNumber(String),
}

/// Reads a time such as "1:15" as a number of seconds.
pub fn parse_time(text: &str) -> Result<u32, BadTime> {
    let (minutes, seconds) = text.split_once(':').ok_or(BadTime::NoColon)?;
    Ok(below_sixty(minutes)? * 60 + below_sixty(seconds)?)
}

fn below_sixty(text: &str) -> Result<u32, BadTime> {
    match text.parse::<u32>() {
        Ok(number) if number < 60 => Ok(number),
        _ => Err(BadTime::BadNumber(text.to_owned())),
    }
}
