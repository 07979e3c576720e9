//! Watches your code through the law that it is given, and through the allocator.
//!
//! Every ordering is `Relaxed`: a counter is read only after the pool has handed the answer back.

use std::cell::Cell;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use assignment_galaxy::{Law, Plummer, accelerations};
use harness::Rng;
use harness::probe::{Miss, Seen, VirtualClock, require};
use rayon::ThreadPool;
use wide::f32x8;

use super::sky::Sky;
use super::{WORKERS, accuracy, pool, skies};

#[global_allocator]
static HEAP: harness::Gauge = harness::Gauge::new();

const MOST_PULLS: usize = 2000;
/// No method meets the error bound with so few for each body.
const FEWEST_PULLS: usize = 10;
/// The pulls are cut into about this many ticks of the virtual clock.
const TICKS: usize = 200;

thread_local! {
    /// This thread's pulls since its last tick.
    static UNPAID: Cell<usize> = const { Cell::new(0) };
}

/// A law that tells `watch` how many pulls each call computes.
struct Watched<'a> {
    law: Plummer,
    watch: &'a (dyn Fn(usize) + Sync),
}

impl Law for Watched<'_> {
    fn inverse_distance(&self, squared: f32) -> f32 {
        (self.watch)(1);
        self.law.inverse_distance(squared)
    }

    fn inverse_distances(&self, squared: f32x8) -> f32x8 {
        (self.watch)(8);
        self.law.inverse_distances(squared)
    }
}

/// Carries no marks. It shows how much of the error bound is left.
pub fn errors(rng: &mut Rng) -> Seen {
    let skies = [
        ("collision", skies::collision(rng)),
        ("nested", skies::nested(rng)),
        ("nucleus", skies::nucleus(rng)),
    ];
    let (mut lines, mut all_within) = (Vec::new(), true);
    for (name, sky) in skies {
        let verdict = accuracy::judge(&sky, &watched(&pool(WORKERS), &sky, &|_| ()));
        all_within &= verdict.is_ok();
        let (Ok(account) | Err(account)) = verdict;
        lines.push(format!("{name}: {account}"));
    }
    require(all_within, lines.join("\n"))?;
    Ok(lines.join("\n"))
}

pub fn pulls(rng: &mut Rng) -> Seen {
    let sky = skies::collision(rng);
    let (answer, pulls) = count_pulls(&sky)?;
    accuracy::judge(&sky, &answer).map_err(Miss::Fail)?;
    let each = pulls.div_ceil(sky.bodies.len());
    let account = format!("A body took {each} pulls on average, and the limit is {MOST_PULLS}.");
    require(
        each <= MOST_PULLS,
        format!("{account} How many does a body in the core of a galaxy take one by one?"),
    )?;
    Ok(account)
}

/// Lets each pull take time on a virtual clock, and compares one worker's time with the pool's.
pub fn speed_up(rng: &mut Rng, least: f64) -> Seen {
    let sky = skies::collision(rng);
    let tick = count_pulls(&sky)?.1 / TICKS;
    let clock = VirtualClock::default();
    let same_clock = clock.clone();
    let (alone, together) = clock.run(move || spend_ticks(&sky, &same_clock, tick))?;
    let speed_up = alone? as f64 / together.max(1) as f64;
    let account = format!(
        "{WORKERS} workers finished the pulls {speed_up:.2} times as fast as one, and must reach {least}."
    );
    require(
        speed_up >= least,
        format!("{account} Is there a lock around the work, or a job that holds much of it?"),
    )?;
    Ok(account)
}

pub fn memory(rng: &mut Rng, most: usize) -> Seen {
    let sky = skies::collision(rng);
    // With more workers, the peak would depend on whose buffers happened to be alive together.
    let pool = pool(1);
    pool.install(|| ());
    HEAP.start();
    let (answer, bytes) = (watched(&pool, &sky, &|_| ()), HEAP.peak());
    accuracy::judge(&sky, &answer).map_err(Miss::Fail)?;
    let each = bytes.div_ceil(sky.bodies.len());
    let account = format!("The heap grew by {each} bytes for each body, and the limit is {most}.");
    require(
        each <= most,
        format!("{account} How many nodes are there, how big is one, and what else is kept?"),
    )?;
    Ok(account)
}

fn watched(pool: &ThreadPool, sky: &Sky, watch: &(dyn Fn(usize) + Sync)) -> Vec<[f32; 3]> {
    let law = sky.law();
    pool.install(|| accelerations(&sky.bodies, &Watched { law, watch }))
}

fn count_pulls(sky: &Sky) -> Result<(Vec<[f32; 3]>, usize), Miss> {
    let count = AtomicUsize::new(0);
    let answer = watched(&pool(1), sky, &|pulls| {
        count.fetch_add(pulls, Relaxed);
    });
    let count = count.into_inner();
    require(
        count >= FEWEST_PULLS * sky.bodies.len(),
        format!(
            "The law was asked for only {count} distances. Every pull must get its own from it."
        ),
    )?;
    Ok((answer, count))
}

/// Has each worker sleep for one tick after every `tick` pulls, and returns the ticks of them all.
fn spend_ticks(sky: &Sky, clock: &VirtualClock, tick: usize) -> Result<usize, Miss> {
    let pool = pool(WORKERS);
    let (ticks, has_strangers) = (AtomicUsize::new(0), AtomicBool::new(false));
    let answer = watched(&pool, sky, &|pulls| {
        UNPAID.set(UNPAID.get() + pulls);
        if UNPAID.get() >= tick {
            UNPAID.set(0);
            ticks.fetch_add(1, Relaxed);
            has_strangers.fetch_or(pool.current_thread_index().is_none(), Relaxed);
            clock.spend(1);
        }
    });
    require(
        !has_strangers.into_inner(),
        "The law was called from outside the caller's pool. Start no threads or pools of your own.",
    )?;
    accuracy::judge(sky, &answer).map_err(Miss::Fail)?;
    Ok(ticks.into_inner())
}
