//! The lecture's own source, compiled against `watched` and run through its interleavings.
//!
//! The same files are compiled again with one ingredient spoilt, to show that it is needed and that
//! these scenarios would notice its absence. A model cannot call `membarrier`: see `tests/kernel.rs`.

#![allow(clippy::duplicate_mod, reason = "each copy has its own `sync`")]

use watched::heap::Tracked;
use watched::model::{Fault, Outcome, check, sample};
use watched::thread::scope;

#[global_allocator]
static HEAP: watched::heap::Quarantine = watched::heap::Quarantine;

/// The schemes over a `sync` in which the given items hide `watched`'s.
macro_rules! schemes {
    ($name:ident, $($spoilt:item)*) => {
        #[allow(dead_code,  reason = "not every copy of every scheme is used")]
        #[path = "../src"]
        mod $name {
            pub mod epochs;
            pub mod fences;
            pub mod hasty;
            pub mod hazard;
            pub mod locked;
            pub mod published;
            pub mod qsbr;
            pub mod scheme;

            mod sync {
                pub use watched::sync::atomic::Ordering::*;
                pub use watched::sync::atomic::*;
                pub use watched::sync::{Mutex, MutexGuard};
                #[allow(unused_imports, reason = "a spoilt copy hides it")]
                pub use crate::constants::*;
                $($spoilt)*
            }

            use crate::{Tracked, scope};

            /// Each thread joins, follows its script and leaves: `r`ead, `w`rite, `q`uiescent.
            pub fn play<Q: scheme::Patient>(scripts: &[&str]) {
                let tally = std::sync::Arc::new(());
                let value = || Tracked::new(tally.clone());
                let shared = published::Published::<_, Q>::new(value());
                let work = |script: &str| {
                    let mut reader = shared.join();
                    for letter in script.chars() {
                        match letter {
                            'r' => _ = reader.read().get(),
                            'w' => reader.replace(value()),
                            _ => reader.quiescent(),
                        }
                    }
                };
                scope(|scope| {
                    scripts[1..].iter().for_each(|script| _ = scope.spawn(|| work(script)));
                    work(scripts[0]);
                });
                drop(shared);
                assert_eq!(std::sync::Arc::strong_count(&tally), 1, "a value is leaked");
            }

            /// One thread reads twice. Each other replaces the value, and scans as it leaves.
            pub fn hazards(writers: usize) {
                let shared = hazard::Published::<_, fences::Fences>::new(Tracked::new(0), 1 + writers);
                let mut reader = shared.join().unwrap();
                scope(|scope| {
                    for _ in 0..writers {
                        scope.spawn(|| shared.join().unwrap().replace(Tracked::new(1)));
                    }
                    let [first, second] = [(); 2].map(|()| reader.with(|value| *value.get()));
                    assert!(first <= second);
                });
            }

            /// The same, by epochs. Each writer tries to advance twice as it leaves.
            pub fn pins(writers: usize) {
                let shared = epochs::Published::new(Tracked::new(0), 1 + writers);
                let mut reader = shared.join().unwrap();
                scope(|scope| {
                    for _ in 0..writers {
                        scope.spawn(|| shared.join().unwrap().replace(Tracked::new(1)));
                    }
                    let [first, second] = [(); 2].map(|()| *reader.pin().read().get());
                    assert!(first <= second);
                });
            }
        }
    };
}

mod constants {
    pub use lecture_29_reclamation::epochs::ADVANCES;
}

schemes!(real,);
schemes!(one_advance, pub const ADVANCES: u64 = 1;);
schemes!(no_fence, pub fn fence(_: Ordering) {});
schemes!(no_release, pub use Ordering::Relaxed as Release;);
schemes!(only_acquire, pub use Ordering::Acquire as AcqRel;);
schemes!(only_release, pub use Ordering::Release as AcqRel;);

// SAFETY: it is not, which is the point. The quarantine keeps the bytes.
unsafe impl real::scheme::Patient for real::hasty::Domain {}

const PAIRS: [[&str; 2]; 3] = [["wqqq", "rqrqr"], ["w", "rr"], ["wqrq", "qwqr"]];

#[track_caller]
fn assert_searched(outcome: Outcome) {
    let is_searched = matches!(outcome, Outcome::Sound { runs: 2.., .. });
    assert!(is_searched, "{outcome:?}");
}

#[track_caller]
fn assert_freed_too_soon(outcome: Outcome) {
    let is_caught = matches!(outcome.fault(), Some(Fault::UseAfterFree | Fault::DataRace));
    assert!(is_caught, "{outcome:?}");
}

#[test]
fn the_locked_qsbr_frees_everything_and_nothing_too_soon() {
    assert_searched(check(|| real::play::<real::locked::Domain>(&["wq", "rqr"])));
}

#[test]
fn the_lock_free_qsbr_frees_everything_and_nothing_too_soon() {
    let play = real::play::<real::qsbr::Domain>;
    for scripts in PAIRS {
        assert_searched(check(move || play(&scripts)));
    }
    sample(300, move || play(&["wqwq", "rqrqrqr", "qrwqqr"])).assert_sound();
}

#[test]
fn a_change_of_state_has_to_acquire_and_release() {
    let scripts = &PAIRS[1];
    let spoilt = [
        only_acquire::play::<only_acquire::qsbr::Domain>,
        only_release::play::<only_release::qsbr::Domain>,
    ];
    for play in spoilt {
        assert_freed_too_soon(check(move || play(scripts)));
    }
}

#[test]
fn the_last_member_but_one_may_not_free_everything() {
    assert_freed_too_soon(check(|| real::play::<real::hasty::Domain>(&PAIRS[1])));
}

#[test]
fn a_hazard_pointer_keeps_its_value_alive() {
    assert_searched(check(|| real::hazards(1)));
    sample(200, || real::hazards(2)).assert_sound();
}

#[test]
fn hazard_pointers_need_their_fences_and_their_release() {
    assert_freed_too_soon(check(|| no_fence::hazards(1)));
    assert_freed_too_soon(check(|| no_release::hazards(1)));
}

#[test]
fn a_pin_keeps_its_value_alive() {
    assert_searched(check(|| real::pins(1)));
    sample(200, || real::pins(2)).assert_sound();
}

#[test]
fn epochs_need_two_advances_their_fences_and_their_release() {
    assert_freed_too_soon(check(|| one_advance::pins(1)));
    assert_freed_too_soon(check(|| no_fence::pins(1)));
    assert_freed_too_soon(check(|| no_release::pins(1)));
}
