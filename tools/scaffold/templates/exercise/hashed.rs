use std::collections::HashSet;

/// The number of different ids.
pub fn visitors(ids: &[u32]) -> usize {
    ids.iter().collect::<HashSet<_>>().len()
}
