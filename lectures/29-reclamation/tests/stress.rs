//! Real threads, against a count of the values that should be alive.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Barrier};
use std::{env, thread};

use harness::Rng;
use lecture_29_reclamation::asymmetric::Asymmetric;
use lecture_29_reclamation::fences::{Barriers, Fences};
use lecture_29_reclamation::published::Published;
use lecture_29_reclamation::scheme::Patient;
use lecture_29_reclamation::{epochs, hazard, locked, qsbr};

const THREADS: usize = 3;

fn scaled(work: usize) -> usize {
    match env::var_os("STRESS_LIGHTLY") {
        Some(_) => work / 50,
        None => work,
    }
}

/// Its words are equal until it is dropped. It holds a count on its tally for as long as it lives.
struct Value {
    words: [u64; 4],
    _tally: Arc<()>,
}

impl Value {
    fn new(word: u64, tally: &Arc<()>) -> Self {
        let (words, _tally) = ([word; 4], tally.clone());
        Self { words, _tally }
    }

    /// Now and then gives up the CPU half-way, so that calls overlap even on one core.
    fn check(&self, rng: &mut Rng) {
        let first = self.words[0];
        if rng.below(64) == 0 {
            thread::yield_now();
        }
        assert_eq!(*std::hint::black_box(&self.words), [first; 4]);
    }
}

impl Drop for Value {
    fn drop(&mut self) {
        *std::hint::black_box(&mut self.words) = [1, 2, 3, 4];
    }
}

fn alive(tally: &Arc<()>) -> usize {
    Arc::strong_count(tally) - 1
}

fn on_threads(work: impl Fn(&mut Rng) + Sync) {
    let work = &work;
    thread::scope(|scope| {
        for seed in 0..THREADS as u64 {
            scope.spawn(move || work(&mut Rng::new(seed)));
        }
    });
}

fn qsbr_survives_churn<Q: Patient>() {
    let tally = Arc::new(());
    let shared = Published::<_, Q>::new(Value::new(0, &tally));
    on_threads(|rng| {
        for _ in 0..scaled(1000) {
            let mut reader = shared.join();
            for _ in 0..rng.below(40) {
                match rng.below(4) {
                    0 => reader.replace(Value::new(rng.u64(), &tally)),
                    1 => reader.quiescent(),
                    _ => reader.read().check(rng),
                }
            }
        }
    });
    drop(shared.join());
    assert_eq!(alive(&tally), 1);
    drop(shared);
    assert_eq!(alive(&tally), 0);
}

#[test]
fn both_qsbrs_survive_threads_that_come_and_go() {
    qsbr_survives_churn::<locked::Domain>();
    qsbr_survives_churn::<qsbr::Domain>();
}

fn hazards_survive_churn<B: Barriers>() {
    let tally = Arc::new(());
    let shared = hazard::Published::<_, B>::new(Value::new(0, &tally), 2 * THREADS);
    on_threads(|rng| {
        for _ in 0..scaled(100) {
            let Some(mut reader) = shared.join() else {
                continue;
            };
            for _ in 0..rng.below(600) {
                match rng.below(3) {
                    0 => reader.replace(Value::new(rng.u64(), &tally)),
                    _ => reader.with(|value| value.check(rng)),
                }
            }
        }
    });
    drop(shared.join());
    assert_eq!(alive(&tally), 1);
    drop(shared);
    assert_eq!(alive(&tally), 0);
}

#[test]
fn hazard_pointers_survive_threads_that_come_and_go() {
    hazards_survive_churn::<Fences>();
    hazards_survive_churn::<Asymmetric>();
}

#[test]
fn epochs_survive_threads_that_come_and_go() {
    let tally = Arc::new(());
    let shared = epochs::Published::new(Value::new(0, &tally), 2 * THREADS);
    on_threads(|rng| {
        for _ in 0..scaled(100) {
            let Some(mut reader) = shared.join() else {
                continue;
            };
            for _ in 0..rng.below(600) {
                match rng.below(3) {
                    0 => reader.replace(Value::new(rng.u64(), &tally)),
                    _ => reader.pin().read().check(rng),
                }
            }
        }
    });
    drop(shared.join());
    assert_eq!(alive(&tally), 1);
    drop(shared);
    assert_eq!(alive(&tally), 0);
}

#[test]
fn garbage_is_bounded_while_every_thread_makes_progress() {
    let (tally, in_step) = (Arc::new(()), Barrier::new(THREADS));
    let shared: Published<_> = Published::new(Value::new(0, &tally));
    let work = || {
        let mut reader = shared.join();
        let round = |n| {
            in_step.wait();
            reader.replace(Value::new(n as u64, &tally));
            reader.quiescent();
            alive(&tally)
        };
        (0..scaled(2000)).map(round).max().unwrap()
    };
    let most = thread::scope(|scope| [(); THREADS].map(|()| scope.spawn(work)).map(|t| t.join()));
    for most in most {
        // A value is sealed within two rounds, and is freed two epochs later.
        assert!(most.unwrap() <= 1 + 7 * THREADS);
    }
}

#[test]
fn a_stalled_reader_holds_back_one_value_and_a_full_table_refuses_to_join() {
    let tally = Arc::new(());
    let shared = hazard::Published::<_, Fences>::new(Value::new(7, &tally), 2);
    let (mut reader, mut writer) = (shared.join().unwrap(), shared.join().unwrap());
    assert!(shared.join().is_none());
    reader.with(|value| {
        for word in 0..1000 {
            writer.replace(Value::new(word, &tally));
            assert!(alive(&tally) <= 2 + hazard::BATCH);
        }
        drop(writer);
        assert_eq!((value.words, alive(&tally)), ([7; 4], 2));
    });
    assert!(shared.join().is_some());
}

#[test]
fn a_thread_that_panics_holds_nothing_back() {
    let tally = Arc::new(());
    let by_qsbr: Published<_> = Published::new(Value::new(0, &tally));
    let by_hazards = hazard::Published::<_, Fences>::new(Value::new(0, &tally), 2);
    let mut survivor = by_qsbr.join();
    let doomed = || {
        let (first, mut second) = (by_qsbr.join(), by_hazards.join().unwrap());
        first.replace(Value::new(1, &tally));
        second.replace(Value::new(1, &tally));
        second.with(|_| panic!("on purpose"))
    };
    assert!(thread::scope(|scope| scope.spawn(doomed).join()).is_err());
    by_hazards.join().unwrap().replace(Value::new(2, &tally));
    survivor.quiescent();
    assert_eq!(alive(&tally), 2);
}

#[test]
fn a_destructor_that_panics_takes_no_other_garbage_with_it() {
    struct Bomb(bool, #[expect(dead_code, reason = "only counted")] Arc<()>);
    impl Drop for Bomb {
        fn drop(&mut self) {
            assert!(!self.0, "on purpose");
        }
    }
    let tally = Arc::new(());
    let shared: Published<_> = Published::new(Bomb(true, tally.clone()));
    let mut writer = shared.join();
    (0..3).for_each(|_| writer.replace(Bomb(false, tally.clone())));
    assert!(catch_unwind(AssertUnwindSafe(|| writer.quiescent())).is_err());
    assert_eq!(alive(&tally), 1);
}
