//! The driver, through which the grader runs your code. It is not yours to edit.

// The driver compiles its own copy, so that nothing in `lib.rs` can change the machine.
mod simulator;

use std::hint::black_box;
use std::io;
use std::process::ExitCode;

use harness::Rng;
use harness::driver::{Driver, Reader, Writer, Wrong};
use lab_honest_benchmark::compare;
use lab_honest_benchmark::machine::{self, Candidate, Machine};
use simulator::{Faults, Hand, Simulator};

const SORTED: usize = 1;
const CLOCK: usize = 2;
const COLD: usize = 4;
const DRIFT: usize = 8;
const INTERRUPTED: usize = 16;

fn main() -> ExitCode {
    Driver {
        cases: &[
            ("sorted-hands", |rng, input| case(rng, input, SORTED, 400)),
            ("poor-clock", |rng, input| case(rng, input, CLOCK, 50)),
            ("drift", |rng, input| case(rng, input, DRIFT, 400)),
            ("cold-start", |rng, input| case(rng, input, COLD, 33_000)),
            ("interruptions", |rng, input| {
                case(rng, input, INTERRUPTED, 33_000)
            }),
            ("counted", |rng, input| {
                case(rng, input, SORTED | CLOCK | COLD, 400)
            }),
        ],
        run,
        judge,
    }
    .main()
}

/// Each true cost is from `least` to half as much again.
fn case(rng: &mut Rng, input: &mut Writer, faults: usize, least: usize) -> io::Result<()> {
    input.number(least + rng.below(least / 2))?;
    input.number(least + rng.below(least / 2))?;
    input.number(faults)
}

/// The true costs, and the faults of each machine to try.
fn read(input: &mut Reader) -> io::Result<([f64; 2], Vec<Faults>)> {
    let costs = [input.number()? as f64, input.number()? as f64];
    let bits = input.number()?;
    let faults = |interruptions| Faults {
        quick_when_sorted: bits & SORTED != 0,
        poor_clock: bits & CLOCK != 0,
        cold_start: bits & COLD != 0,
        drift: bits & DRIFT != 0,
        interruptions,
    };
    let machines = match bits & INTERRUPTED {
        0 => vec![faults(None)],
        // A short benchmark can slip between the interruptions of one machine, but not of twenty.
        _ => (20..40).map(Some).map(faults).collect(),
    };
    Ok((costs, machines))
}

/// Makes one real system call for each reading of the simulated clock, for Callgrind to count.
struct Counted(Simulator);

impl Machine for Counted {
    type Hand = Hand;

    fn now(&mut self) -> u64 {
        black_box(std::process::id());
        self.0.now()
    }

    fn deal(&mut self) -> Hand {
        self.0.deal()
    }

    fn sort(&mut self, candidate: Candidate, hand: &mut Hand) {
        self.0.sort(candidate, hand);
    }
}

fn run(input: &mut Reader, answer: &mut Writer) -> io::Result<()> {
    let (costs, machines) = read(input)?;
    for faults in machines {
        answer.items(&compare(&mut Counted(Simulator::new(costs, faults))))?;
    }
    Ok(())
}

fn judge(input: &mut Reader, answer: &mut Reader) -> Result<(), Wrong> {
    let (costs, machines) = read(input)?;
    for faults in machines {
        let estimates = <[f64; 2]>::try_from(answer.items()?);
        let estimates = estimates.map_err(|_| Wrong("The answer is not two times.".into()))?;
        faults.judge(costs, estimates).map_err(Wrong)?;
    }
    Ok(())
}
