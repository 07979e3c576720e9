//! Takes a sample again if something else was using the core.
//!
//! A core's other hardware thread can halve the speed of a tight loop, and on a virtual machine it
//! belongs to a stranger. A median then jumps between two values, according to which speed held for
//! most of the run. The control is a short loop that fills the core's units, and so slows down
//! whenever they are shared. It alone decides what is kept: a sample's own value never does.

use std::hint::black_box;
use std::time::{Duration, Instant};

/// The control may take this many times its best.
const TOLERANCE: f64 = 1.15;
/// Readings at the start, to find that best.
const FIRST_READINGS: usize = 10_000;
/// The time that is lost may be this, and twice that of the samples that were kept.
const PATIENCE: Duration = Duration::from_secs(2);

pub struct Control<P> {
    probe: P,
    best: Duration,
    /// What is left to lose. After that, samples are kept as they come.
    credit: Duration,
}

/// An unoptimised build measures nothing worth waiting for.
pub fn of_this_core() -> Control<fn() -> Duration> {
    match cfg!(debug_assertions) {
        true => Control::new(|| Duration::ZERO, 1),
        false => Control::new(|| fill_the_core().min(fill_the_core()), FIRST_READINGS),
    }
}

/// About ten microseconds of independent integer operations.
fn fill_the_core() -> Duration {
    let start = Instant::now();
    let [mut a, mut b, mut c, mut d, mut e, mut f] = black_box([1_u64, 2, 3, 4, 5, 6]);
    for _ in 0..black_box(10_000) {
        (a, b) = (a.rotate_left(1) ^ b, b.wrapping_add(c) ^ 7);
        (c, d) = ((c ^ d).wrapping_add(3), d.wrapping_add(e) ^ 9);
        (e, f) = ((e ^ f).wrapping_add(5), f.wrapping_add(a) ^ 11);
    }
    black_box([a, b, c, d, e, f]);
    start.elapsed()
}

impl<P: FnMut() -> Duration> Control<P> {
    fn new(mut probe: P, readings: usize) -> Self {
        let best = (0..readings).map(|_| probe()).min().unwrap_or_default();
        let credit = PATIENCE;
        Self {
            probe,
            best,
            credit,
        }
    }

    /// Calls `sample` until one call lies between two good controls, or patience runs out.
    pub fn calmly<R>(&mut self, mut sample: impl FnMut() -> R) -> R {
        loop {
            while !self.is_calm() && !self.credit.is_zero() {}
            let start = Instant::now();
            let (result, took) = (sample(), start.elapsed());
            if self.is_calm() || self.credit.is_zero() {
                self.credit += 2 * took;
                return result;
            }
            self.credit = self.credit.saturating_sub(took);
        }
    }

    fn is_calm(&mut self) -> bool {
        let time = (self.probe)();
        self.best = self.best.min(time);
        let is_calm = time <= self.best.mul_f64(TOLERANCE);
        if !is_calm {
            // A probe is two loops.
            self.credit = self.credit.saturating_sub(2 * time);
        }
        is_calm
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Which call of a sample is kept, if the probe takes these microseconds and then the last for ever.
    fn kept(probes: &[u64], credit: Duration) -> usize {
        let mut times = probes
            .iter()
            .chain(std::iter::repeat(&probes[probes.len() - 1]));
        let mut control = Control::new(|| Duration::from_micros(*times.next().unwrap()), 1);
        control.credit = credit;
        let mut calls = 1..;
        control.calmly(|| calls.next().unwrap())
    }

    #[test]
    fn a_sample_is_kept_only_between_two_good_controls() {
        let plenty = Duration::from_secs(3600);
        assert_eq!(kept(&[100, 110, 100], plenty), 1);
        assert_eq!(kept(&[100, 200, 200, 100, 100], plenty), 1);
        assert_eq!(kept(&[100, 100, 200, 100, 200, 100, 100], plenty), 3);
    }

    #[test]
    fn a_core_that_stays_busy_still_gives_a_sample() {
        assert_eq!(kept(&[100, 200], PATIENCE), 1);
    }
}
