//! Shares tasks out among threads, and stops at the first error.

use std::sync::PoisonError;
#[cfg(not(test))]
use std::{sync::Mutex, thread};

#[cfg(test)]
use watched::{sync::Mutex, thread};

/// Calls `work` once for each task. After an error, no further task is begun.
pub(crate) fn share<T: Sync, E: Send>(
    tasks: &[T],
    threads: usize,
    work: impl Fn(&T) -> Result<(), E> + Sync,
) -> Result<(), E> {
    let state = Mutex::new((tasks.iter(), Ok(())));
    let lock = || state.lock().unwrap_or_else(PoisonError::into_inner);
    let next = || lock().0.next();
    thread::scope(|scope| {
        for _ in 0..threads.min(tasks.len()) {
            scope.spawn(|| {
                while let Some(task) = next() {
                    if let Err(error) = work(task) {
                        *lock() = ([].iter(), Err(error));
                    }
                }
            });
        }
    });
    std::mem::replace(&mut lock().1, Ok(()))
}

#[cfg(test)]
mod tests {
    use watched::model;

    use super::{Mutex, share};

    #[test]
    fn each_task_is_done_once_and_an_error_is_never_lost() {
        for bad in [None, Some(0), Some(2)] {
            model::check(move || {
                let done = Mutex::new(Vec::new());
                let outcome = share(&[0, 1, 2], 2, |&task| {
                    done.lock().unwrap().push(task);
                    bad.filter(|&bad| bad == task).map_or(Ok(()), Err)
                });
                let mut done = done.lock().unwrap().clone();
                done.sort();
                assert_eq!(outcome.err(), bad);
                assert!([0, 1, 2].starts_with(&done) && (bad == Some(0) || done.len() == 3));
            })
            .assert_sound();
        }
    }
}
