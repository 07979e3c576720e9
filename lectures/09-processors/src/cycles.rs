//! Times in cycles, on a machine that offers no cycle counter.
//!
//! A chain of integer multiplications takes a known number of cycles, so it serves as a ruler. The
//! clock's frequency drifts, so every sample is divided by a reading of the ruler taken just before
//! it. As in `harness::Sweep`, every round visits every case once, in a new order.

use std::hint::black_box;
use std::time::Instant;

use harness::{interleave, print_samples};

use crate::chains::{STEPS_PER_TURN, advance};

/// Cycles from one 64-bit multiplication to the next that needs it. LLVM's scheduling model gives 3
/// for Zen 3. If this is wrong for your processor, an integer addition will not measure 1 cycle.
pub const MULTIPLY_LATENCY: f64 = 3.0;

/// The length of one cycle at this moment, in nanoseconds.
pub fn cycle() -> f64 {
    const TURNS: usize = 10_000;
    let factor = black_box(3);
    let time = nanoseconds(|| advance([1_usize], TURNS, |x| x.wrapping_mul(factor)));
    time / (TURNS * STEPS_PER_TURN) as f64 / MULTIPLY_LATENCY
}

fn nanoseconds<R>(call: impl FnOnce() -> R) -> f64 {
    let start = Instant::now();
    black_box(call());
    start.elapsed().as_nanos() as f64
}

struct Case<'a> {
    series: String,
    x: Option<usize>,
    work: usize,
    call: Box<dyn FnMut() + 'a>,
    samples: Vec<f64>,
}

/// A set of closures that are timed in turn, in cycles per unit of work.
#[derive(Default)]
pub struct CycleSweep<'a> {
    cases: Vec<Case<'a>>,
}

impl<'a> CycleSweep<'a> {
    /// Adds a series, or its point at `x`. One `call` is one sample: it does `work` units of work,
    /// and should last a tenth of a millisecond or more.
    pub fn add<R>(
        &mut self,
        series: &str,
        x: Option<usize>,
        work: usize,
        mut call: impl FnMut() -> R + 'a,
    ) {
        self.cases.push(Case {
            series: series.to_owned(),
            x,
            work,
            call: Box::new(move || drop(black_box(call()))),
            samples: Vec::new(),
        });
    }

    /// Measures every case `rounds` times and prints the results, with the ruler's readings for
    /// the first case as the series `cycle`.
    pub fn print(mut self, unit: &str, rounds: usize) {
        let cycles = interleave(&mut self.cases, rounds, |case| {
            (case.call)(); // Untimed, to warm the caches and the branch predictor.
            let cycle = cycle();
            let time = nanoseconds(&mut case.call);
            case.samples.push(time / cycle / case.work as f64);
            cycle
        });
        for case in &self.cases {
            print_samples(&case.series, case.x, unit, &case.samples);
        }
        print_samples("cycle", None, "ns", &cycles[0]);
    }
}
