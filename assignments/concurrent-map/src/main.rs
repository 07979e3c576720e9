//! The driver, through which the grader runs your code. It is not yours to edit.

mod driver {
    pub mod backlog;
    pub mod cases;
    pub mod lines;
    pub mod overtaken;
    pub mod races;
    pub mod relays;
    pub mod stress;
}

use std::process::ExitCode;

use harness::driver::Driver;

use crate::driver::{backlog, cases, lines, overtaken, races, relays, stress};

#[global_allocator]
static HEAP: watched::heap::Quarantine = watched::heap::Quarantine;

fn main() -> ExitCode {
    let driver = Driver {
        cases: cases::ALL,
        run: cases::run,
        judge: cases::judge,
    };
    driver.main_with(&[
        ("writers", |_| lines::writers()),
        ("silent", |_| lines::silent()),
        ("short", |_| lines::short()),
        ("slow-reader", |_| backlog::slow_reader()),
        ("every-key", |_| overtaken::every_key()),
        ("races", |_| races::all()),
        ("relays", |_| relays::all()),
        ("real-threads", stress::real_threads),
        ("steady", |_| backlog::steady()),
        ("leavers", |_| backlog::leavers()),
        ("sleepers", |_| backlog::sleepers()),
    ])
}
