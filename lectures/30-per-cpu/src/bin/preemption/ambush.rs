//! Interrupts an addition between its load and its store, every time.
//!
//! The shards' pages are made read-only, so the load succeeds and the store faults. The handler of
//! the signal plays another thread on the same CPU: it lifts the ban and makes its own addition.

use std::hint::black_box;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{LazyLock, OnceLock};

use harness::{cpus, unavailable};
use lecture_30_per_cpu::cpu;
use lecture_30_per_cpu::padded::{Shard, total};
use lecture_30_per_cpu::rseq::{self, Attempt};

/// Whole pages, with a shard for each CPU that a thread can be pinned to.
#[repr(align(4096))]
struct Pages([Shard; libc::CPU_SETSIZE as usize]);

/// Returns how often it had to start again.
type Add = fn(&[Shard], u64) -> u32;

static PAGES: LazyLock<Box<Pages>> =
    LazyLock::new(|| Box::new(Pages(std::array::from_fn(|_| Shard::default()))));
static ADD: OnceLock<Add> = OnceLock::new();

/// Wrong: nothing keeps the thread on its CPU from the first line to the last.
fn add_naively(shards: &[Shard], n: u64) {
    let shard = &shards[cpu::current()];
    // Relaxed, as for a shard with one writer. No other ordering would help.
    // Without `black_box`, the compiler may or may not fuse the two into one instruction.
    let old = black_box(shard.load(Relaxed));
    shard.store(old + n, Relaxed);
}

pub fn naive() {
    ambush(|shards, n| {
        add_naively(shards, n);
        0
    });
}

pub fn restartable() {
    if rseq::registrar().is_none() {
        unavailable("this system lacks or refuses rseq");
    }
    ambush(|shards, n| {
        let attempts = std::iter::repeat_with(|| rseq::try_add(shards, n));
        attempts.take_while(|a| *a == Attempt::Aborted).count() as u32
    });
}

fn ambush(add: Add) {
    if cpus::pin(0).is_none() {
        unavailable("this system does not let a thread choose its CPU");
    }
    ADD.get_or_init(|| add);
    let handler: extern "C" fn(i32) = intrude;
    // SAFETY: the handler takes no lock and allocates nothing, since all that it uses is set up.
    unsafe { libc::signal(libc::SIGSEGV, handler as libc::sighandler_t) };
    protect(libc::PROT_READ);

    let restarts = add(&PAGES.0, 1);
    println!("adding 1, interrupted by adding 100");
    println!("restarts: {restarts}");
    println!("sum: {}", total(&PAGES.0));
}

extern "C" fn intrude(_signal: i32) {
    // SAFETY: any further fault is a real one, and should end the program.
    unsafe { libc::signal(libc::SIGSEGV, libc::SIG_DFL) };
    protect(libc::PROT_READ | libc::PROT_WRITE);
    if let Some(add) = ADD.get() {
        add(&PAGES.0, 100);
    }
}

fn protect(rights: i32) {
    let start = PAGES.0.as_ptr().cast_mut().cast();
    // SAFETY: these pages hold nothing but the shards, and the handler deals with a write to them.
    if unsafe { libc::mprotect(start, size_of::<Pages>(), rights) } != 0 {
        unavailable("this system refuses mprotect");
    }
}
