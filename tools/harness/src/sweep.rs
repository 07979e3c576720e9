//! Timing for work that is too fine to measure as a whole process.
//!
//! Every round visits every case once, in a new order, so that a slow moment of the machine is
//! spread over all of them. A sample is one untimed call, to bring the case's data back into the
//! caches, and then enough timed calls to dwarf the clock's resolution. It is taken again if a
//! control shows that the core was shared just then.

use std::hint::black_box;
use std::time::{Duration, Instant};

use crate::samples::{median, print_samples};
use crate::{control, interleave};

const SHORTEST_SAMPLE: Duration = Duration::from_millis(5);

struct Case<'a> {
    series: String,
    x: Option<usize>,
    work: usize,
    call: Box<dyn FnMut() + 'a>,
    calls_per_sample: u32,
    samples: Vec<f64>,
}

impl Case<'_> {
    fn time(&mut self) -> Duration {
        let start = Instant::now();
        for _ in 0..self.calls_per_sample {
            (self.call)();
        }
        start.elapsed()
    }

    fn calibrate(&mut self) {
        (self.call)();
        while self.time() < SHORTEST_SAMPLE {
            self.calls_per_sample *= 2;
        }
    }

    fn nanoseconds_per_work(&mut self) -> f64 {
        (self.call)();
        let work = self.work as f64 * f64::from(self.calls_per_sample);
        self.time().as_nanos() as f64 / work
    }
}

/// A set of closures that are timed in turn, round after round.
///
/// ```
/// let numbers = vec![1_u64; 1000];
/// let mut sweep = harness::Sweep::nanoseconds("ns per number").rounds(3);
/// sweep.case("sum", numbers.len(), || std::hint::black_box(&numbers).iter().sum::<u64>());
/// sweep.print();
/// ```
pub struct Sweep<'a> {
    unit: &'static str,
    from_nanoseconds: fn(f64) -> f64,
    rounds: usize,
    cases: Vec<Case<'a>>,
}

impl<'a> Sweep<'a> {
    /// Samples are nanoseconds per unit of work.
    pub fn nanoseconds(unit: &'static str) -> Self {
        Self::new(unit, |ns| ns)
    }

    /// Samples are units of work per second.
    pub fn per_second(unit: &'static str) -> Self {
        Self::new(unit, |ns| 1e9 / ns)
    }

    /// Samples are billions of units of work per second, as in GB/s or GFLOP/s.
    pub fn billions_per_second(unit: &'static str) -> Self {
        Self::new(unit, |ns| 1.0 / ns)
    }

    fn new(unit: &'static str, from_nanoseconds: fn(f64) -> f64) -> Self {
        Self {
            unit,
            from_nanoseconds,
            rounds: 15,
            cases: Vec::new(),
        }
    }

    /// How many samples each case gets; 15 unless set.
    pub fn rounds(mut self, rounds: usize) -> Self {
        assert!(rounds > 0, "a sweep needs at least one round");
        self.rounds = rounds;
        self
    }

    /// Adds a series of one case. Each `call` does `work` units of work; its result is kept from
    /// the optimiser.
    pub fn case<R>(&mut self, series: &str, work: usize, call: impl FnMut() -> R + 'a) {
        self.add(series, None, work, call);
    }

    /// Adds the point at `x` of a series.
    pub fn point<R>(&mut self, series: &str, x: usize, work: usize, call: impl FnMut() -> R + 'a) {
        self.add(series, Some(x), work, call);
    }

    fn add<R>(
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
            calls_per_sample: 1,
            samples: Vec::new(),
        });
    }

    /// Measures every case and returns its median, in the order in which the cases were added.
    pub fn medians(mut self) -> Vec<f64> {
        self.measure();
        self.cases.iter().map(|c| median(&c.samples)).collect()
    }

    /// Measures every case and prints the results.
    pub fn print(mut self) {
        self.measure();
        for case in &self.cases {
            print_samples(&case.series, case.x, self.unit, &case.samples);
        }
    }

    fn measure(&mut self) {
        self.cases.iter_mut().for_each(Case::calibrate);
        let mut control = control::of_this_core();
        interleave(&mut self.cases, self.rounds, |case| {
            let time = control.calmly(|| case.nanoseconds_per_work());
            case.samples.push((self.from_nanoseconds)(time));
        });
    }
}
