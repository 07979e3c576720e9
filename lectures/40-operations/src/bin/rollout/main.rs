//! Rolls a version out between two local servers, or prints one of the chapter's experiments.

mod simulated;

use std::process::ExitCode;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use harness::{Args, Rng, fail};
use lecture_40_operations::metrics::{Metrics, render};
use lecture_40_operations::rollout::{Stage, is_promoted, roll_out};
use lecture_40_operations::service::{self, Faults};

const USAGE: &str = "rollout run [--errors SHARE] [--extra-ms N] [--metrics] | decisions | percentiles | alerts | delays";

fn main() -> ExitCode {
    type Experiment = fn();
    let commands: [(&str, Option<Experiment>); 5] = [
        ("run", None),
        ("decisions", Some(simulated::decisions)),
        ("percentiles", Some(simulated::percentiles)),
        ("alerts", Some(simulated::alerts)),
        ("delays", Some(simulated::delays)),
    ];
    let mut args = Args::new(USAGE);
    let Some(experiment) = args.choice("the command", &commands) else {
        return run(args);
    };
    args.finish();
    experiment();
    ExitCode::SUCCESS
}

/// Exits with 0 if the canary is promoted, and with 1 if it is rolled back.
fn run(mut args: Args) -> ExitCode {
    let errors = args.option("--errors").unwrap_or(0.0);
    let extra_ms = args.option("--extra-ms").unwrap_or(0.0);
    let wants_metrics = args.flag("--metrics");
    args.finish();
    if !(0.0..=1.0).contains(&errors) || !(0.0..=1000.0).contains(&extra_ms) {
        fail("--errors must be from 0 to 1, and --extra-ms from 0 to 1000");
    }
    let extra_time = Duration::from_secs_f64(extra_ms / 1e3);
    let metrics = Arc::new(Mutex::new(<[Metrics; 2]>::default()));
    let exported = metrics.clone();
    let [stable, canary, exporter] = [
        service::start(Faults::default()),
        service::start(Faults { errors, extra_time }),
        service::export(move || {
            let [stable, canary] = &*exported.lock().unwrap();
            render(&[("stable", stable), ("canary", canary)])
        }),
    ]
    .map(|server| server.unwrap_or_else(|why| fail(format!("cannot start a server: {why}"))));
    if wants_metrics {
        println!(
            "# Until the verdict, these are at {}",
            exporter.url("/metrics")
        );
    }

    let stages = roll_out(&mut Rng::new(0), |version| {
        let outcome = service::ask([&stable, &canary][version as usize]);
        metrics.lock().unwrap()[version as usize].record(outcome);
        outcome
    });
    if wants_metrics {
        let text = service::fetch(&exporter, "/metrics");
        print!(
            "{}",
            text.unwrap_or_else(|| fail("cannot fetch the metrics"))
        );
    } else {
        report(&stages);
    }
    ExitCode::from(u8::from(!is_promoted(&stages)))
}

fn report(stages: &[Stage]) {
    println!("users  requests  to canary  failed  slower  verdict");
    for stage @ Stage {
        percent,
        spared,
        errors,
        slower,
    } in stages
    {
        let (all, verdict) = (spared + errors.events, stage.verdict());
        println!(
            "{percent:4}% {all:9} {:10} {:7} {:7}  {verdict:?}",
            errors.events, errors.bad, slower.bad
        );
    }
    println!(
        "The canary is {}.",
        if is_promoted(stages) {
            "promoted"
        } else {
            "rolled back"
        }
    );
}
