//! The driver, through which the grader runs your code. It is not yours to edit.

use std::io;
use std::process::ExitCode;

use harness::Rng;
use harness::driver::{Driver, Reader, Writer, Wrong};

use new_crate::visitors;

fn main() -> ExitCode {
    Driver {
        cases: &[
            ("short", |rng, input| log(rng, input, 50)),
            ("long", |rng, input| log(rng, input, 8_000)),
        ],
        run,
        judge,
    }
    .main()
}

fn log(rng: &mut Rng, input: &mut Writer, requests: u32) -> io::Result<()> {
    let ids: Vec<u32> = (0..requests).map(|_| rng.u32() % requests).collect();
    input.items(&ids)
}

fn run(input: &mut Reader, answer: &mut Writer) -> io::Result<()> {
    answer.number(visitors(&input.items()?))
}

/// Here `visitors` is the baseline's.
fn judge(input: &mut Reader, answer: &mut Reader) -> Result<(), Wrong> {
    let (expected, given) = (visitors(&input.items()?), answer.number()?);
    match given == expected {
        true => Ok(()),
        false => Err(Wrong(format!("It is {given}, and should be {expected}."))),
    }
}
