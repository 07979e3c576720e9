//! How a lecture's program ends when it cannot do what it was asked.

use std::fmt::Display;
use std::process::exit;
use std::thread::available_parallelism;

/// Prints a one-line cause and exits with code 2, as every lecture program does on bad input.
pub fn fail(cause: impl Display) -> ! {
    eprintln!("error: {cause}");
    exit(2)
}

/// Says why this machine cannot run the experiment, and exits with code 69, which `course measure` skips.
pub fn unavailable(why: impl Display) -> ! {
    eprintln!("{why}");
    exit(69)
}

/// Ends the program through [`unavailable`] unless it may keep two CPUs busy.
pub fn require_two_cpus() {
    if available_parallelism().map_or(1, usize::from) < 2 {
        unavailable("this experiment needs two CPUs");
    }
}
