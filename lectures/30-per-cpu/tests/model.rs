//! The lecture's own counters, compiled against `watched` and run through their interleavings.
//!
//! A model cannot run assembly, so `rseq` is replaced by a model of what the kernel promises. That
//! checks the protocol round the sequence. `tests/kernel.rs` checks the sequence itself.

#![allow(clippy::duplicate_mod, reason = "each copy has its own `sync`")]

use watched::model::{Fault, Outcome, check};
use watched::sync::atomic::Ordering::SeqCst;

use crate::kernel::{Flaw, Place};

/// The counters over a `sync` in which the given items hide `watched`'s.
macro_rules! counters {
    ($name:ident { $($spoilt:item)* }) => {
        #[allow(dead_code, reason = "not every copy of every counter is used")]
        #[path = "../src"]
        mod $name {
            pub mod counter;
            pub mod padded;
            pub mod per_thread;
            pub mod shared;

            pub mod sync {
                pub use crate::twins::*;
                $($spoilt)*
            }

            pub mod cpu {
                pub fn count() -> usize {
                    2
                }
            }

            /// Two threads join, add and leave. Meanwhile a third reads, twice.
            pub fn add_and_read(counter: &impl counter::Counter) {
                let mut early = counter.adder();
                early(1);
                watched::thread::scope(|scope| {
                    scope.spawn(|| counter.adder()(10));
                    scope.spawn(|| {
                        let (first, second) = (counter.sum(), counter.sum());
                        let is_possible = |sum| [1, 11, 101, 111].contains(&sum);
                        let is_right = is_possible(first) && is_possible(second) && first <= second;
                        assert!(is_right, "the reader saw {first}, {second}");
                    });
                    early(100);
                    drop(early);
                });
                assert_eq!(counter.sum(), 111);
            }
        }
    };
}

mod twins {
    pub use watched::sync::atomic::{AtomicU64, Ordering::Relaxed};
    pub use watched::sync::{Arc, Mutex, MutexGuard};

    /// The worst case: every thread picks the same shard.
    pub fn thread_number() -> usize {
        3
    }
}

counters!(real {});
counters!(two_steps {
    /// What is right for a shard with one writer, used where there are two.
    #[derive(Default)]
    pub struct AtomicU64(crate::twins::AtomicU64);

    impl AtomicU64 {
        pub fn fetch_add(&self, n: u64, ordering: std::sync::atomic::Ordering) {
            self.store(self.load(ordering) + n, ordering);
        }
    }

    impl std::ops::Deref for AtomicU64 {
        type Target = crate::twins::AtomicU64;

        fn deref(&self) -> &Self::Target {
            &self.0
        }
    }
});

// What `per_cpu.rs` finds beside it.
use crate::kernel as rseq;
use crate::real::{counter, cpu, padded, sync};

#[allow(dead_code, reason = "the model does not count aborts")]
#[path = "../src/per_cpu.rs"]
mod per_cpu;

#[path = "../src/free_list.rs"]
mod free_list;

/// A CPU runs one instruction at a time. If another thread has run on it since a sequence started,
/// the sequence was preempted.
mod kernel {
    use std::cell::RefCell;
    use std::rc::Rc;

    pub use lecture_30_per_cpu::rseq::Attempt;

    use crate::padded::Shard;
    use crate::twins::{AtomicU64, Mutex, Relaxed};

    /// Where an attempt finds itself.
    #[derive(Clone, Copy, Debug)]
    pub enum Place {
        Cpu(usize),
        /// On this CPU, until the thread is moved or signalled just before it commits.
        Leaving(usize),
        Unregistered,
    }

    #[derive(Clone, Copy, PartialEq)]
    pub enum Flaw {
        NeverAborts,
        /// The thread asks whether it was preempted, and commits in a separate step.
        LooksThenCommits,
        /// A thread without `rseq` uses `fetch_add` on a CPU's shard.
        FallsBackOnTheShards,
    }

    struct Kernel {
        /// Dealt to the attempts in turn, round and round.
        places: Vec<Place>,
        attempts: AtomicU64,
        /// The attempt that each CPU last started.
        running: [Mutex<u64>; 3],
        flaw: Option<Flaw>,
    }

    thread_local! {
        /// All the threads of a model share one real thread, and so this.
        static KERNEL: RefCell<Option<Rc<Kernel>>> = const { RefCell::new(None) };
    }

    pub fn run(places: &[Place], flaw: Option<Flaw>, scenario: impl FnOnce()) {
        KERNEL.set(Some(Rc::new(Kernel {
            places: places.to_vec(),
            attempts: AtomicU64::new(0),
            running: Default::default(),
            flaw,
        })));
        scenario();
        KERNEL.set(None);
    }

    /// Relaxed throughout, like the real sequences. Only a CPU's lock orders anything, as a context
    /// switch does. `prepare` is given the CPU's word, and returns what to commit there, if anything.
    fn sequence(shards: &[Shard], prepare: impl FnOnce(u64) -> Option<u64>) -> Attempt {
        let kernel = KERNEL.with_borrow(Option::clone).unwrap();
        let me = kernel.attempts.fetch_add(1, Relaxed);
        let place = kernel.places[me as usize % kernel.places.len()];
        let cpu = match place {
            Place::Cpu(cpu) | Place::Leaving(cpu) if cpu < shards.len() => cpu,
            _ => return Attempt::Unavailable,
        };
        let enter = || kernel.running[cpu].lock().unwrap();

        *enter() = me;
        let new = prepare(shards[cpu].load(Relaxed));

        let mut running = enter();
        let was_stopped = *running != me || matches!(place, Place::Leaving(_));
        if was_stopped && kernel.flaw != Some(Flaw::NeverAborts) {
            return Attempt::Aborted;
        }
        let Some(new) = new else {
            return Attempt::Unavailable;
        };
        if kernel.flaw == Some(Flaw::LooksThenCommits) {
            drop(running);
            running = enter();
        }
        shards[cpu].store(new, Relaxed);
        drop(running);
        Attempt::Committed
    }

    pub fn try_add(shards: &[Shard], n: u64) -> Attempt {
        let flaw = KERNEL.with_borrow(|kernel| kernel.as_ref().unwrap().flaw);
        match sequence(shards, |old| Some(old + n)) {
            Attempt::Unavailable if flaw == Some(Flaw::FallsBackOnTheShards) => {
                shards[0].fetch_add(n, Relaxed);
                Attempt::Committed
            }
            attempt => attempt,
        }
    }

    pub fn try_push(heads: &[Shard], links: &[Shard], slot: u64) -> Attempt {
        sequence(heads, |first| {
            links[slot as usize].store(first, Relaxed);
            Some(slot)
        })
    }

    pub fn try_pop(heads: &[Shard], links: &[Shard], slot: &mut u64) -> Attempt {
        sequence(heads, |first| {
            *slot = first;
            Some(links.get(first as usize)?.load(Relaxed))
        })
    }
}

fn assert_explored(outcome: Outcome, what: impl std::fmt::Debug) {
    let is_sound = matches!(outcome, Outcome::Sound { runs: 2.., .. });
    assert!(is_sound, "{what:?}: {outcome:?}");
}

/// The scenario's own assertion failed, and nothing else went wrong.
fn assert_caught(outcome: Outcome, sign: &str) {
    let is_caught = matches!(&outcome, Outcome::Bug(Fault::Panic, story) if story.contains(sign));
    assert!(is_caught, "{outcome:?}");
}

#[test]
fn a_sum_never_falls_and_ends_exact() {
    use real::{add_and_read, padded::Padded, per_thread::PerThread, shared};
    assert_explored(check(|| add_and_read(&shared::Locked::default())), "mutex");
    assert_explored(check(|| add_and_read(&shared::Atomic::default())), "atomic");
    assert_explored(check(|| add_and_read(&Padded::default())), "padded");
    assert_explored(check(|| add_and_read(&PerThread::default())), "per thread");
}

#[test]
fn a_shard_that_threads_can_share_needs_a_read_modify_write() {
    use two_steps::{add_and_read, padded::Padded, shared::Atomic};
    let faults = [
        check(|| add_and_read(&Atomic::default())).fault(),
        check(|| add_and_read(&Padded::default())).fault(),
    ];
    assert_eq!(faults, [Some(Fault::Panic); 2]);
}

/// A per-thread counter whose threads leave the list, and only then hand over their counts.
#[derive(Default)]
struct LeavesInTwoSteps {
    live: sync::Mutex<Vec<sync::Arc<padded::Shard>>>,
    retired: sync::AtomicU64,
}

struct Leaver<'a>(&'a LeavesInTwoSteps, sync::Arc<padded::Shard>);

impl Drop for Leaver<'_> {
    fn drop(&mut self) {
        let Self(counter, shard) = self;
        let is_another = |other: &_| !sync::Arc::ptr_eq(other, shard);
        counter.live.lock().unwrap().retain(is_another);
        counter.retired.fetch_add(shard.load(SeqCst), SeqCst);
    }
}

impl counter::Counter for LeavesInTwoSteps {
    fn adder(&self) -> impl FnMut(u64) {
        let leaver = Leaver(self, Default::default());
        self.live.lock().unwrap().push(leaver.1.clone());
        move |n| _ = leaver.1.fetch_add(n, SeqCst)
    }

    fn sum(&self) -> u64 {
        let live = self.live.lock().unwrap();
        padded::total(live.iter().map(AsRef::as_ref)) + self.retired.load(SeqCst)
    }
}

#[test]
fn a_thread_that_leaves_in_two_steps_hides_its_count_from_a_reader() {
    let outcome = check(|| real::add_and_read(&LeavesInTwoSteps::default()));
    assert_caught(outcome, "the reader saw");
}

/// Two threads add at once, under a kernel that puts their attempts in these places.
fn per_cpu(places: &'static [Place], flaw: Option<Flaw>) -> Outcome {
    check(move || {
        kernel::run(places, flaw, || {
            let counter = per_cpu::PerCpu::default();
            watched::thread::scope(|scope| {
                scope.spawn(|| counter.add(10));
                counter.add(1);
            });
            assert!(counter::Counter::sum(&counter) == 11, "a count was lost");
        });
    })
}

const ONE_CPU: &[Place] = &[Place::Cpu(0)];
const MIXED: &[Place] = &[Place::Cpu(0), Place::Unregistered];

#[test]
fn the_restart_protocol_counts_each_addition_once() {
    use Place::{Cpu, Leaving, Unregistered};
    let migrating: &[Place] = &[Leaving(0), Cpu(1), Cpu(1)];
    let beyond_the_table: &[Place] = &[Cpu(1), Cpu(2)];
    for places in [ONE_CPU, MIXED, migrating, beyond_the_table, &[Unregistered]] {
        assert_explored(per_cpu(places, None), places);
    }
    // Under a debugger's single steps every attempt aborts, so no run is searched to its end.
    per_cpu(&[Leaving(0)], None).assert_sound();
}

#[test]
fn a_reader_of_a_per_cpu_counter_sees_each_addition_once_or_not_yet() {
    let scenario = || real::add_and_read(&per_cpu::PerCpu::default());
    let places = [
        Place::Cpu(1),
        Place::Cpu(0),
        Place::Cpu(0),
        Place::Unregistered,
    ];
    let outcome = watched::model::sample(200, move || kernel::run(&places, None, scenario));
    assert_eq!(outcome, Outcome::Sampled { runs: 200 });
}

#[test]
fn each_flaw_in_the_protocol_loses_a_count() {
    for (places, flaw) in [
        (ONE_CPU, Flaw::NeverAborts),
        (ONE_CPU, Flaw::LooksThenCommits),
        (MIXED, Flaw::FallsBackOnTheShards),
    ] {
        assert_caught(per_cpu(places, Some(flaw)), "a count was lost");
    }
}

/// One thread takes a slot, while another takes two and gives the first back: lecture 27's ABA.
fn free_list(places: &'static [Place], flaw: Option<Flaw>) -> Outcome {
    use lecture_27_lock_free::free_list::FreeList;
    // A search would take so many sequences by one thread for a spin loop.
    watched::model::sample(300, move || {
        kernel::run(places, flaw, || {
            let list = free_list::PerCpuList::full(2);
            let both = [list.take(), list.take()];
            both.into_iter().flatten().for_each(|slot| list.give(slot));
            let mut owned = watched::thread::scope(|scope| {
                let slow = scope.spawn(|| list.take());
                let [first, second] = [list.take(), list.take()];
                first.into_iter().for_each(|slot| list.give(slot));
                vec![second, slow.join().unwrap()]
            });
            owned.extend((0..2 * places.len()).map(|_| list.take()));
            let mut owned = Vec::from_iter(owned.into_iter().flatten());
            owned.sort_unstable();
            assert!(owned == [0, 1], "a slot was lost or doubled");
        });
    })
}

#[test]
fn a_free_list_needs_the_restarts_and_no_tag() {
    free_list(ONE_CPU, None).assert_sound();
    free_list(MIXED, None).assert_sound();
    let outcome = free_list(ONE_CPU, Some(Flaw::NeverAborts));
    assert_caught(outcome, "a slot was lost or doubled");
}
