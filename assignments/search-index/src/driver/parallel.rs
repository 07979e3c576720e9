//! Whether the workers index at once, and whether they share uneven blocks well.

use std::sync::{Arc, Mutex};

use assignment_search_index::{Index, Log};
use harness::Rng;
use harness::probe::{Meeting, Miss, Seen, VirtualClock, require};

use super::oracle::require_complete;
use super::shop;
use super::stored::Stored;
use crate::HEAP;
use crate::{WORKERS, pool};

const MIB: usize = 1 << 20;
const WIDE_BLOCKS: usize = 16;
const MOST_MIB: usize = 12;

/// Holds each worker part of the way through a block, until all are there or none can come.
pub fn overlap(rng: &mut Rng) -> Seen {
    // Each block is a MiB of text with few words in it, so a copy stands out from an index.
    let (words, rule) = (shop::log(rng, WIDE_BLOCKS * 16), "-".repeat(MIB / 16));
    let log = Stored::new(words.lines(), 16, &mut |number| {
        rule.clone() + words.line(number)
    });
    let meeting = Meeting::of(WORKERS);
    let room = meeting.clone();
    HEAP.start();
    let (built, inside) = meeting.run(move || build(log, Arc::new(move |_| room.attend())))?;
    let peak = HEAP.peak();
    built.require_right()?;
    require(
        inside == WORKERS,
        format!(
            "Only {inside} of {WORKERS} workers could be inside a block at once. Are the blocks \
             read in a plain loop, or under a lock?"
        ),
    )?;
    require(
        peak <= MOST_MIB * MIB,
        format!(
            "For {WIDE_BLOCKS} MiB of text with few words, the heap grew by {} MiB, and the limit \
             is {MOST_MIB}. Do the workers only copy the lines, for one of them to index later?",
            peak / MIB
        ),
    )?;
    Ok(format!("{WORKERS} workers were indexing at once."))
}

/// Each line takes one tick of a virtual clock, and the log begins with a run of long blocks.
pub fn balance(rng: &mut Rng) -> Seen {
    let lengths = (0..48).map(|block| if block < 6 { 200 } else { 10 });
    let mut block_starts = vec![0];
    for (block, length) in lengths.enumerate() {
        block_starts.push(block_starts[block] + length);
    }
    let lines = block_starts[block_starts.len() - 1];
    let log = Stored {
        block_starts,
        ..shop::log(rng, lines)
    };
    let clock = VirtualClock::default();
    let work = clock.clone();
    let pause = Arc::new(move |lines: usize| work.spend(lines as u64));
    let (built, end) = clock.run(move || build(log, pause))?;
    built.require_right()?;

    // Lecture 18's bound for a queue of single blocks, in any order, lies below this.
    let (ideal, limit) = (lines / WORKERS, lines / WORKERS * 3 / 2);
    let account = format!(
        "The blocks were read in {end} ticks. The ideal is {ideal}, and the limit {limit}."
    );
    require(
        end <= limit as u64,
        format!("{account} Is one worker left with several long blocks that nobody can steal?"),
    )?;
    Ok(account)
}

/// Is told the length of the block that is being read.
type Pause = Arc<dyn Fn(usize) + Send + Sync>;

/// A log that pauses after the first line of each block, and notes who reads it.
struct Watched {
    log: Stored,
    pause: Pause,
    /// Each block that was read, and whether a worker of the caller's pool read it.
    reads: Mutex<Vec<(usize, bool)>>,
    pool: rayon::ThreadPool,
}

impl Log for Watched {
    fn blocks(&self) -> usize {
        self.log.blocks()
    }

    fn read(&self, block: usize, visit: &mut dyn FnMut(u32, &str)) {
        let is_worker = self.pool.current_thread_index().is_some();
        self.reads.lock().unwrap().push((block, is_worker));
        let starts = &self.log.block_starts;
        self.log.read(block, &mut |number, line| {
            visit(number, line);
            if number as usize == starts[block] {
                (self.pause)(starts[block + 1] - starts[block]);
            }
        });
    }
}

struct Built {
    watched: Watched,
    index: Index,
}

fn build(log: Stored, pause: Pause) -> Built {
    let watched = Watched {
        log,
        pause,
        reads: Mutex::default(),
        pool: pool(WORKERS),
    };
    let index = watched.pool.install(|| Index::build(&watched));
    Built { watched, index }
}

impl Built {
    fn require_right(self) -> Result<(), Miss> {
        let Watched { log, reads, .. } = self.watched;
        let reads = reads.into_inner().unwrap();
        require(
            reads.iter().all(|&(_, is_worker)| is_worker),
            "A block was read outside the caller's pool. Start no threads or pools of your own.",
        )?;
        for block in 0..log.blocks() {
            let times = reads.iter().filter(|read| read.0 == block).count();
            let complaint = format!("Block {block} was read {times} times, and must be read once.");
            require(times == 1, complaint)?;
        }
        require_complete(&self.index, &log)
    }
}
