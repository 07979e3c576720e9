/// The number of different ids.
pub fn visitors(ids: &[u32]) -> usize {
    let is_first = |&at: &usize| !ids[..at].contains(&ids[at]);
    (0..ids.len()).filter(is_first).count()
}
