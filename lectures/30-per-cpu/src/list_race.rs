//! Threads that take a free slot and give it back, from four kinds of list.

use std::hint::black_box;
use std::sync::Mutex;
use std::time::Duration;

use crossbeam_utils::CachePadded;
use lecture_27_lock_free::free_list::{FreeList, Locked};
use lecture_27_lock_free::tagged::Tagged;

use crate::cpu;
use crate::free_list::PerCpuList;
use crate::race::together;

/// Takes the number of threads, and each one's number of rounds.
pub type Race = fn(usize, u64) -> Duration;

pub const RACES: [(&str, Race); 4] = [
    ("locked", race::<Locked>),
    ("tagged", race::<Tagged>),
    ("lock-each", race::<LockEach>),
    ("per-cpu", race::<PerCpuList>),
];

/// Per-CPU lists without restarts. The thread may have moved since it asked, so each has a lock.
struct LockEach(Box<[CachePadded<Mutex<Vec<u16>>>]>);

impl FreeList for LockEach {
    fn full(capacity: u16) -> Self {
        let cpus = cpu::count();
        let share = |cpu| Vec::from_iter((0..capacity).skip(cpu).step_by(cpus));
        Self((0..cpus).map(|cpu| Mutex::new(share(cpu)).into()).collect())
    }

    #[inline]
    fn take(&self) -> Option<u16> {
        self.0[cpu::current()].lock().unwrap().pop()
    }

    #[inline]
    fn give(&self, slot: u16) {
        self.0[cpu::current()].lock().unwrap().push(slot);
    }
}

fn race<L: FreeList>(threads: usize, rounds: u64) -> Duration {
    let list = &L::full(8192);
    together(threads, || {
        move || {
            for _ in 0..rounds {
                list.give(black_box(list.take().expect("each thread holds one slot")));
            }
        }
    })
}
