//! Whether the workers work at once, and how much memory they need for it.

use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use harness::Rng;
use harness::probe::{Meeting, Miss, Seen, finishes, require};
use lab_rayon_histogram::{Bin, histogram};

use crate::{BUSY_DAY, HEAP, WORKERS, pool};

const BINS: usize = 4;
const MANY_ITEMS: usize = 1_000_000;
const MOST_BYTES: usize = MANY_ITEMS / 2;

thread_local! {
    static HAS_CALLED: Cell<bool> = const { Cell::new(false) };
}

/// Holds each thread in its first call of `bin_of`, until all the workers are there or none can come.
pub fn overlap(rng: &mut Rng) -> Seen {
    let (items, expected) = items(rng, BUSY_DAY);
    let meeting = Meeting::of(WORKERS);
    let has_strangers = Arc::new(AtomicBool::new(false));
    let (room, flag) = (meeting.clone(), Arc::clone(&has_strangers));
    let (bins, inside) = meeting.run(move || {
        let pool = pool();
        let bin_of = |&item: &u8| {
            if !HAS_CALLED.replace(true) {
                // Relaxed is enough: the flag is read after the result has come through a channel.
                flag.fetch_or(pool.current_thread_index().is_none(), Relaxed);
                room.attend();
            }
            usize::from(item)
        };
        pool.install(|| histogram(&items, BINS, bin_of))
    })?;
    require_right(&bins, &expected)?;
    require(
        !has_strangers.load(Relaxed),
        "`bin_of` was called from outside the caller's pool. Start no threads or pools of your own.",
    )?;
    require(
        inside == WORKERS,
        format!(
            "With {BUSY_DAY} items, only {inside} of {WORKERS} workers could be in `bin_of` at once. \
             Is it called under a lock, or are there too few pieces to go round?"
        ),
    )?;
    Ok(format!("{WORKERS} workers were in `bin_of` at once."))
}

pub fn memory(rng: &mut Rng) -> Seen {
    let (items, expected) = items(rng, MANY_ITEMS);
    let (bins, bytes) = finishes(move || {
        let pool = pool();
        HEAP.start();
        let bins = pool.install(|| histogram(&items, BINS, |&item| usize::from(item)));
        (bins, HEAP.peak())
    })?;
    require_right(&bins, &expected)?;
    require(
        bytes <= MOST_BYTES,
        format!(
            "For {MANY_ITEMS} items and {BINS} bins, the heap grew by {bytes} bytes, and the limit \
             is {MOST_BYTES}. Is something stored for every item, to be counted later?"
        ),
    )?;
    Ok(format!("The heap grew by at most {MOST_BYTES} bytes."))
}

/// Items that are the numbers of their own bins, and their histogram.
fn items(rng: &mut Rng, length: usize) -> (Vec<u8>, Vec<Bin>) {
    let items: Vec<u8> = (0..length).map(|_| rng.below(BINS) as u8).collect();
    let bin = |number| Bin {
        count: items.iter().filter(|&&item| item == number).count(),
        first: items.iter().position(|&item| item == number),
    };
    let bins = (0..BINS as u8).map(bin).collect();
    (items, bins)
}

fn require_right(bins: &[Bin], expected: &[Bin]) -> Result<(), Miss> {
    let complaint = format!("The histogram should be {expected:?}, and is {bins:?}.");
    require(bins == expected, complaint)
}
