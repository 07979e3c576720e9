//! Waits for a process while holding it to its limits.

use std::io;
use std::process::Child;
use std::time::{Duration, Instant};

use crate::output::Output;
use crate::usage::{Tree, Usage};
use crate::{Limit, Limits, stop, system};

/// Returns when the child has exited or has reached a limit, and leaves it unreaped.
pub(crate) fn until_end(
    child: &mut Child,
    limits: &Limits,
    output: &mut Output,
) -> io::Result<Option<Limit>> {
    let start = Instant::now();
    // A look costs a little CPU time. The course's own programs may be under a stopwatch, and have
    // generous limits, so they are looked at rarely.
    let interval = Duration::from_millis(if limits.blocked.is_some() { 40 } else { 1000 });
    let mut last_look = start;
    let mut tree = Tree::of(child.id());
    let mut sleep = Sleep::default();
    loop {
        let exited = system::has_exited(child)?;
        if stop::must_stop() {
            return Err(io::Error::new(io::ErrorKind::Interrupted, "interrupted"));
        }
        if !output.collect()? {
            return Ok(Some(Limit::Output(limits.output)));
        }
        if exited {
            return Ok(None);
        }
        if last_look.elapsed() >= interval {
            last_look = Instant::now();
            let usage = tree.usage();
            if let Some(limit) =
                usage.and_then(|usage| reached(limits, &usage, &mut sleep, interval))
            {
                return Ok(Some(limit));
            }
        }
        if start.elapsed() > limits.wall {
            return Ok(Some(Limit::Wall(limits.wall)));
        }
        // An exit is noticed within about 1% of the running time.
        let pause = start.elapsed() / 100;
        std::thread::sleep(pause.clamp(Duration::from_micros(200), interval / 4));
    }
}

fn reached(limits: &Limits, usage: &Usage, sleep: &mut Sleep, interval: Duration) -> Option<Limit> {
    let asleep_for = sleep.observe(usage, interval);
    if usage.resident > limits.memory {
        Some(Limit::Memory(limits.memory))
    } else if usage.cpu > limits.cpu {
        Some(Limit::Cpu(limits.cpu))
    } else {
        limits
            .blocked
            .filter(|&most| asleep_for >= most)
            .map(Limit::Blocked)
    }
}

/// How long a process tree has been asleep.
///
/// A thread that is waiting for a core or for the disk counts as awake, and time is counted in
/// looks rather than by the clock, so neither a busy machine nor a suspended laptop adds to it.
#[derive(Default)]
struct Sleep {
    length: Duration,
    cpu_at_start: Duration,
}

impl Sleep {
    fn observe(&mut self, usage: &Usage, interval: Duration) -> Duration {
        // A loop around `sleep` uses a little CPU time, and is still asleep.
        let has_worked = usage.cpu > self.cpu_at_start + Duration::from_millis(100);
        if usage.any_awake || has_worked {
            *self = Self {
                length: Duration::ZERO,
                cpu_at_start: usage.cpu,
            };
        } else {
            self.length += interval;
        }
        self.length
    }
}
