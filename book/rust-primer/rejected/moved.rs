fn total(laps: Vec<u32>) -> u32 {
    laps.iter().sum()
}

pub fn mean(laps: Vec<u32>) -> f64 {
    let seconds = total(laps);
    f64::from(seconds) / laps.len() as f64
}
