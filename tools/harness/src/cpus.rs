//! Keeping a thread on one CPU, so that an experiment measures the same two caches throughout.

use core_affinity::{CoreId, get_core_ids, set_for_current};

/// The CPUs that this thread may use, as the operating system numbers them. Empty if it does not say.
pub fn usable() -> Vec<usize> {
    let cpus = get_core_ids().unwrap_or_default();
    cpus.into_iter().map(|cpu| cpu.id).collect()
}

/// Keeps this thread on the CPU of that number, and says whether the system agreed.
pub fn pin_to(id: usize) -> bool {
    set_for_current(CoreId { id })
}

/// Keeps this thread on the `nth` CPU that it may use, counting round, and returns that CPU's number.
/// Where threads cannot be pinned, they run wherever the system puts them.
///
/// The threads that a pinned thread starts may use only its CPU, so pin the workers and not their parent.
pub fn pin(nth: usize) -> Option<usize> {
    let id = *usable().iter().cycle().nth(nth)?;
    pin_to(id).then_some(id)
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn threads_are_dealt_round_the_cpus_and_stay_there() {
        let all = usable();
        for nth in [0, all.len() - 1, all.len()] {
            let found = std::thread::spawn(move || (pin(nth), usable()));
            let expected = all[nth % all.len()];
            assert_eq!(found.join().unwrap(), (Some(expected), vec![expected]));
        }
    }
}
