//! How much of the heap an index takes. One worker builds it, so that every run reads the same.

use assignment_search_index::Index;
use harness::Rng;
use harness::probe::{Miss, Seen, require};

use super::oracle::require_complete;
use super::shop;
use crate::HEAP;
use crate::pool;

const LINES: usize = 60_000;

struct Bytes {
    /// The most during the build.
    peak: usize,
    /// What is left after the searches, so a cache of decoded lists is part of it.
    kept: usize,
}

pub fn peak(rng: &mut Rng, limit: usize) -> Seen {
    rule("At its peak, the build took", measure(rng)?.peak, limit)
}

pub fn size(rng: &mut Rng, limit: usize) -> Seen {
    rule("The index keeps", measure(rng)?.kept, limit)
}

fn measure(rng: &mut Rng) -> Result<Bytes, Miss> {
    let log = shop::log(rng, LINES);
    pool(1).install(|| {
        HEAP.start();
        let index = Index::build(&log);
        let peak = HEAP.peak();
        require_complete(&index, &log)?;
        let kept = HEAP.growth() + size_of_val(&index);
        Ok(Bytes { peak, kept })
    })
}

fn rule(subject: &str, bytes: usize, limit: usize) -> Seen {
    let each = bytes as f64 / LINES as f64;
    let account = format!(
        "{subject} {bytes} bytes for {LINES} lines. That is {each:.1} for each line, and the limit \
         is {limit}."
    );
    require(bytes <= limit * LINES, &account)?;
    Ok(account)
}
