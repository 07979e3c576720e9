use std::sync::atomic::Ordering::Relaxed;

use lecture_12_coherence::counters::{Block, add, add_and_watch, count_odd, load, store};
use lecture_12_coherence::{pair, rally};

/// One CPU twice, which every machine can offer.
fn cpus() -> [usize; 2] {
    [harness::cpus::usable()[0]; 2]
}

#[test]
fn a_counter_lies_at_the_byte_asked_for() {
    for block in [&Block::default(), &*Box::default()] {
        for byte in [0, 8, 40, 248] {
            assert_eq!(block.at(byte).as_ptr().addr() % 256, byte);
        }
    }
}

#[test]
fn each_loop_counts_its_steps_or_leaves_the_counter_alone() {
    let block = Block::default();
    add(block.at(0), 5);
    store(block.at(0), 7);
    load(block.at(0), 9);
    assert_eq!([0, 8].map(|byte| block.at(byte).load(Relaxed)), [12, 0]);
}

#[test]
fn only_another_threads_addition_is_an_interruption() {
    let block = Block::default();
    assert_eq!(add_and_watch(block.at(0), 10), 0);
    assert_eq!(add_and_watch(block.at(0), 10), 1);
}

#[test]
fn the_size_of_a_batch_does_not_change_the_count() {
    let numbers: Vec<u32> = (0..101).collect();
    for batch in [1, 7, 100, 4096] {
        let block = Block::default();
        count_odd(block.at(0), &numbers, batch);
        assert_eq!(block.at(0).load(Relaxed), 50);
    }
}

#[test]
fn a_pair_runs_at_once_and_returns_in_order() {
    let block = Block::default();
    let players = pair::run(cpus(), |player| {
        rally::play(block.at(0), player as u64, 0..5);
        player
    });
    assert_eq!((players, block.at(0).load(Relaxed)), ([0, 1], 5));
}

#[cfg(target_os = "linux")]
#[test]
fn each_thread_may_use_only_its_own_cpu() {
    let all = harness::cpus::usable();
    let cpus = [all[all.len() - 1], all[0]];
    assert_eq!(
        pair::run(cpus, |_| harness::cpus::usable()),
        cpus.map(|cpu| [cpu])
    );
}
