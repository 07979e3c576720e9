//! Waits for a process while holding it to its limits.

use std::io;
use std::path::Path;
use std::process::Child;
use std::time::{Duration, Instant};

use crate::output::Output;
use crate::pause::Pause;
use crate::usage::{Tree, Usage};
use crate::{Limit, Limits, stop, system};

const MOST_FILES: usize = 1000;

/// Returns when the child has exited or has reached a limit, and leaves it unreaped. `confined_to`
/// is the folder of a job in the sandbox, whose use of the disk is limited too.
pub(crate) fn until_end(
    child: &mut Child,
    limits: &Limits,
    output: &mut Output,
    confined_to: Option<&Path>,
) -> io::Result<Option<Limit>> {
    let start = Instant::now();
    // A look costs a little CPU time. The course's own programs may be under a stopwatch, and have
    // generous limits, so they are looked at rarely.
    let interval = Duration::from_millis(if limits.blocked.is_some() { 40 } else { 1000 });
    let mut last_look = start;
    let mut tree = Tree::of(child.id());
    let mut sleep = Sleep::default();
    let pause = Pause::beside(child);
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
            let limit = tree.usage().and_then(|usage| {
                reached(limits, &usage, &mut sleep, interval)
                    .or_else(|| on_disk(limits, &usage, confined_to?))
            });
            if limit.is_some() {
                return Ok(limit);
            }
        }
        if start.elapsed() > limits.wall {
            return Ok(Some(Limit::Wall(limits.wall)));
        }
        pause.take(start.elapsed(), interval / 4);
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

fn on_disk(limits: &Limits, usage: &Usage, dir: &Path) -> Option<Limit> {
    let most = 2 * limits.file;
    if usage.written > most {
        return Some(Limit::Written(most));
    }
    let mut files = walkdir::WalkDir::new(dir).min_depth(1).into_iter();
    files.nth(MOST_FILES).map(|_| Limit::Files(MOST_FILES))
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
