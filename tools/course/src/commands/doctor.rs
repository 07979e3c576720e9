//! `course doctor`

use anstream::println;
use anyhow::Result;
use catalog::Course;
use instruments::{Hyperfine, Machine, Perf, Valgrind};
use runner::Sandbox;
use toolchain::Compiler;

use crate::exit::Exit;
use crate::terminal::{GOOD, UNDECIDED};

pub fn run(course: &Course) -> Result<Exit> {
    println!("{}\n", Machine::this());
    let compiler =
        Compiler::find(&course.root).map(|compiler| format!("rustc {}", compiler.version));
    show(
        "tests and answers",
        compiler.map_err(|error| format!("{error:#}")),
    );

    let valgrind = Valgrind::find().map_err(|why| why.0);
    for (purpose, tool) in [
        ("counts", "callgrind"),
        ("heap use", "dhat"),
        ("memory errors", "memcheck"),
    ] {
        let tried = valgrind.clone().and_then(|valgrind| {
            valgrind.try_tool(tool).map_err(|why| why.0)?;
            Ok(format!("Valgrind {}, {tool}", valgrind.version))
        });
        show(purpose, tried);
    }
    let official = grader::counts_are_official().then(|| "x86-64 Linux with AVX2".to_owned());
    let elsewhere =
        "Counts here may differ from a class's. The autograde workflow gives official ones.";
    show("official counts", official.ok_or(elsewhere.into()));

    let cores = instruments::cores();
    let clock = (cores >= 2).then(|| format!("{cores} cores"));
    show(
        "two-core checks",
        clock.ok_or("This machine has one core.".into()),
    );

    let hyperfine = Hyperfine::find().map(|hyperfine| format!("hyperfine {}", hyperfine.version));
    show("lecture timings", hyperfine.map_err(|why| why.0));
    let perf = Perf::find_by_name().map(|perf| match perf.has_hardware_counters() {
        true => format!("perf {}, with hardware counters", perf.version),
        false => format!("perf {}, without hardware counters", perf.version),
    });
    show("profiles", perf.map_err(|why| why.0));
    show(
        "sandbox (optional)",
        Sandbox::detect(&course.root).map(|_| "bubblewrap".into()),
    );
    Ok(Exit::Success)
}

fn show(purpose: &str, state: Result<String, String>) {
    let (style, mark, text) = match state {
        Ok(text) => (GOOD, "yes", text),
        Err(text) => (UNDECIDED, "no", text),
    };
    let text = text.replace('\n', &format!("\n{:25}", ""));
    println!("{purpose:19} {style}{mark:4}{style:#} {text}");
}
