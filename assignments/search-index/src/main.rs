//! The driver, through which the grader runs your code. It is not yours to edit.

mod driver {
    pub mod cases;
    pub mod memory;
    pub mod oracle;
    pub mod parallel;
    pub mod shop;
    pub mod stored;
}

use std::io;
use std::process::ExitCode;

use assignment_search_index::Index;
use driver::{cases, memory, parallel};
use harness::driver::{Driver, Reader, Writer, Wrong, same_items};
use rayon::{ThreadPool, ThreadPoolBuilder};

/// The same on every machine, whatever its cores.
const WORKERS: usize = 4;
/// Stands for a `BadQuery` in an answer. No line has this number.
const REFUSED: [u32; 1] = [u32::MAX];

#[global_allocator]
static HEAP: harness::Gauge = harness::Gauge::new();

fn main() -> ExitCode {
    Driver {
        cases: &[
            ("oddities", cases::oddities),
            ("long", cases::long),
            ("heartbeats", cases::heartbeats),
            ("build", cases::build),
            ("queries", cases::queries),
        ],
        run,
        judge,
    }
    .main_with(&[
        ("overlap", parallel::overlap),
        ("balance", parallel::balance),
        ("peak", |rng| memory::peak(rng, 90)),
        ("small", |rng| memory::size(rng, 56)),
        ("smaller", |rng| memory::size(rng, 32)),
        ("smallest", |rng| memory::size(rng, 20)),
    ])
}

fn pool(workers: usize) -> ThreadPool {
    let builder = ThreadPoolBuilder::new().num_threads(workers);
    builder.build().unwrap_or_else(|error| harness::fail(error))
}

fn run(input: &mut Reader, answer: &mut Writer) -> io::Result<()> {
    let (workers, log, queries) = cases::read(input)?;
    pool(workers).install(|| {
        let index = Index::build(&log);
        queries
            .lines()
            .try_for_each(|query| answer.items(index.search(query).as_deref().unwrap_or(&REFUSED)))
    })
}

fn judge(input: &mut Reader, answer: &mut Reader) -> Result<(), Wrong> {
    let (_, log, queries) = cases::read(input)?;
    let index = Index::build(&log);
    for query in queries.lines() {
        let found: Vec<u32> = answer.items()?;
        match (index.search(query), found == REFUSED) {
            (Ok(expected), false) => same_items(&found, &expected, |at| format!("item {at}"))
                .map_err(|Wrong(why)| Wrong(format!("The query is `{query}`. {why}")))?,
            (Ok(_), true) => return Err(Wrong(format!("`{query}` is valid, and was refused."))),
            (Err(_), false) => return Err(Wrong(format!("`{query}` should be refused."))),
            (Err(_), true) => {}
        }
    }
    Ok(())
}
