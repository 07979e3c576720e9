pub fn add_lap(laps: &mut Vec<u32>, seconds: u32) -> bool {
    let first = &laps[0];
    laps.push(seconds);
    seconds < *first
}
