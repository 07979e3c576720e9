/// The number of different ids.
pub fn visitors(ids: &[u32]) -> usize {
    let mut seen = Vec::new();
    for id in ids {
        if !seen.contains(id) {
            seen.push(*id);
        }
    }
    seen.len()
}
