//! How many values are alive while a reader stalls. One thread plays both parts, so it repeats exactly.

use std::sync::Arc;

use harness::{Args, print_samples};
use lecture_29_reclamation::fences::Fences;
use lecture_29_reclamation::published::Published;
use lecture_29_reclamation::{epochs, hazard};

/// The replacements before the stall, during it, and after it.
const PHASE: usize = 1000;
/// Those between two samples, which show the most that were alive since the last.
const WINDOW: usize = 100;

pub fn run(args: Args) {
    args.finish();
    for (series, alive) in [
        ("qsbr", with_qsbr()),
        ("pinned", with_epochs(true)),
        ("unpinned", with_epochs(false)),
        ("hazard", with_hazard_pointers()),
    ] {
        for (index, window) in alive.chunks(WINDOW).enumerate() {
            let most = window.iter().copied().max().unwrap_or_default();
            print_samples(series, Some((index + 1) * WINDOW), "values", &[most as f64]);
        }
    }
}

/// Each value is a clone of `tally`, whose count therefore says how many are alive.
fn alive(tally: &Arc<()>) -> usize {
    Arc::strong_count(tally) - 1
}

fn with_qsbr() -> Vec<usize> {
    let tally = Arc::new(());
    let shared: Published<_> = Published::new(tally.clone());
    let (mut writer, mut reader) = (shared.join(), shared.join());
    let step = |n| {
        writer.replace(tally.clone());
        writer.quiescent();
        if !(PHASE..2 * PHASE).contains(&n) {
            reader.quiescent();
        }
        alive(&tally)
    };
    (0..3 * PHASE).map(step).collect()
}

fn with_epochs(stalls_pinned: bool) -> Vec<usize> {
    let tally = Arc::new(());
    let shared = epochs::Published::new(tally.clone(), 2);
    let [mut writer, mut reader] = [(); 2].map(|()| shared.join().expect("there are two slots"));
    let mut phase = |_guard: Option<epochs::Guard<Arc<()>>>| {
        let step = |_| {
            writer.replace(tally.clone());
            alive(&tally)
        };
        Vec::from_iter((0..PHASE).map(step))
    };
    let before = phase(None);
    let during = phase(stalls_pinned.then(|| reader.pin()));
    [before, during, phase(None)].concat()
}

fn with_hazard_pointers() -> Vec<usize> {
    let tally = Arc::new(());
    let shared = hazard::Published::<_, Fences>::new(tally.clone(), 2);
    let [mut writer, mut reader] = [(); 2].map(|()| shared.join().expect("there are two slots"));
    let mut phase = || {
        let step = |_| {
            writer.replace(tally.clone());
            alive(&tally)
        };
        Vec::from_iter((0..PHASE).map(step))
    };
    [phase(), reader.with(|_| phase()), phase()].concat()
}
