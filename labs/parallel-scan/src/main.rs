//! The driver, through which the grader runs your code. It is not yours to edit.
//!
//! A state and a move are both matrices of wrapping integers, so that every grouping of the moves
//! gives exactly the same states.

mod probes;

use std::io;
use std::process::ExitCode;

use harness::Rng;
use harness::driver::{Driver, Reader, Writer, Wrong};
use lab_parallel_scan::replay;

/// Large enough that the products take longer than starting the threads.
const SIDE: usize = 20;
type Matrix = [[u64; SIDE]; SIDE];

fn main() -> ExitCode {
    Driver {
        cases: &[
            ("short", |rng, input| log(rng, input, 5, 8)),
            ("uneven", |rng, input| log(rng, input, 101, 7)),
            ("long", |rng, input| log(rng, input, 1_024, 16)),
        ],
        run,
        judge,
    }
    .main_with(&[
        ("sixteen-workers", |_| probes::finishes_soon(64, 16)),
        ("six-workers", |_| probes::finishes_soon(96, 6)),
    ])
}

/// The start, and then the moves.
fn log(rng: &mut Rng, input: &mut Writer, moves: usize, workers: usize) -> io::Result<()> {
    let matrix = |_| [(); SIDE].map(|()| [(); SIDE].map(|()| rng.u64()));
    input.number(workers)?;
    input.items(&(0..=moves).map(matrix).collect::<Vec<Matrix>>())
}

#[inline(never)]
fn product(a: &Matrix, b: &Matrix) -> Matrix {
    let mut product = [[0_u64; SIDE]; SIDE];
    for (row, factors) in product.iter_mut().zip(a) {
        for (factor, other) in factors.iter().zip(b) {
            for (sum, item) in row.iter_mut().zip(other) {
                *sum = sum.wrapping_add(factor.wrapping_mul(*item));
            }
        }
    }
    product
}

fn run(input: &mut Reader, answer: &mut Writer) -> io::Result<()> {
    let (workers, log) = (input.number()?, input.items::<Matrix>()?);
    answer.items(&replay(&log[0], &log[1..], workers, product, product))
}

fn judge(input: &mut Reader, answer: &mut Reader) -> Result<(), Wrong> {
    input.number()?;
    let (log, states) = (input.items::<Matrix>()?, answer.items::<Matrix>()?);
    let (mut state, moves) = (log[0], &log[1..]);
    if states.len() != moves.len() {
        let (got, wanted) = (states.len(), moves.len());
        return Err(Wrong(format!(
            "Your answer has {got} states for {wanted} moves."
        )));
    }
    for (index, (next, answered)) in moves.iter().zip(&states).enumerate() {
        state = product(&state, next);
        if *answered != state {
            return Err(Wrong(format!("The first wrong state is at index {index}.")));
        }
    }
    Ok(())
}
