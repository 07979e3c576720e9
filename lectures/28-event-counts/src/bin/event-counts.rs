//! The lecture's experiments, apart from the race against `rtrb`.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};
use std::thread;
use std::time::Duration;

use harness::{Args, fail, print_samples, require_two_cpus, unavailable};
use lecture_28_event_counts::event::{Locked, Unlocked};
use lecture_28_event_counts::experiments::{self, SIGNALS};
use lecture_28_event_counts::instructions::{IS_UNLOCKED, add_unlocked};
use lecture_28_event_counts::trial::{self, Race};
use lecture_28_event_counts::{futex, solo};

const MOST_SIGNALS: u64 = 1_000_000_000;

fn main() {
    type Command = fn(Args);
    let commands: [(&str, Command); 6] = [
        ("signal", signal),
        ("costs", costs),
        ("channels", channels),
        ("looks", looks),
        ("erased", erased),
        ("naps", naps),
    ];
    let mut args =
        Args::new("event-counts signal KIND TIMES | costs | channels | looks | erased | naps");
    args.choice("the command", &commands)(args);
}

/// Sends signals that nobody waits for.
fn signal(mut args: Args) {
    let send = args.choice("KIND", &SIGNALS);
    let times = args.number("TIMES");
    args.finish();
    if times > MOST_SIGNALS {
        fail(format!("TIMES must be at most {MOST_SIGNALS}"));
    }
    send(times);
}

/// The time of one such signal.
fn costs(args: Args) {
    args.finish();
    experiments::signals().print();
}

/// What it costs a queue to be able to sleep.
fn channels(args: Args) {
    args.finish();
    require_two_cpus();
    let queues: [(&str, Race); 4] = [
        ("spinning", trial::tuned::<true, true>),
        ("locked", trial::blocking::<Locked>),
        ("unlocked", trial::blocking::<Unlocked>),
        ("std", trial::standard),
    ];
    for series in experiments::interleave(&queues, &[1024], 300_000) {
        print_samples(series.name, None, "ns per item", &series.samples);
    }
}

/// How often the ring's two sides read each other's counter.
fn looks(args: Args) {
    args.finish();
    require_two_cpus();
    let rings: [(&str, Race); 4] = [
        ("cached", trial::looks::<false, false>),
        ("prefetch", trial::looks::<true, false>),
        ("pause", trial::looks::<false, true>),
        ("tuned", trial::looks::<true, true>),
    ];
    for series in experiments::interleave(&rings, &[64, 1024], 1_000_000) {
        let (capacity, unit) = (Some(series.capacity), "looks per 1,000 items");
        print_samples(series.name, capacity, unit, &series.samples);
    }
}

/// How often a signal erases a bit that it has not seen.
fn erased(args: Args) {
    const TIMES: u32 = 10_000;
    args.finish();
    require_two_cpus();
    if !IS_UNLOCKED {
        unavailable("only x86-64 has the unlocked addition");
    }
    // Relaxed: no other data depends on the word.
    let add_locked = |word: &AtomicU32, step| _ = word.fetch_add(step, Relaxed);
    let (mut locked, mut unlocked) = (Vec::new(), Vec::new());
    for _ in 0..15 {
        locked.push(experiments::erased_bits(add_locked, TIMES).into());
        unlocked.push(experiments::erased_bits(add_unlocked, TIMES).into());
    }
    let unit = format!("of {TIMES} bits");
    print_samples("locked", None, &unit, &locked);
    print_samples("unlocked", None, &unit, &unlocked);
}

/// Waits two seconds for a signal, for `strace` to watch.
fn naps(args: Args) {
    args.finish();
    if !futex::is_available() {
        unavailable("this system lacks or refuses the futex call");
    }
    let ((mut signaller, waiter), is_time) = (solo::new(), AtomicBool::new(false));
    // Relaxed, twice: the event count orders them.
    thread::scope(|scope| {
        scope.spawn(|| {
            thread::sleep(Duration::from_secs(2));
            is_time.store(true, Relaxed);
            signaller.signal();
        });
        waiter.wait_until(|| is_time.load(Relaxed).then_some(()));
    });
}
