//! The chapter's experiments, and workloads to watch with your own tools.

#[cfg(target_os = "linux")]
mod resources;
mod service;

use harness::{Args, fail};

type Outcome = Result<(), Box<dyn std::error::Error>>;

#[cfg(not(target_os = "linux"))]
mod resources {
    pub fn run() -> super::Outcome {
        harness::unavailable("this experiment reads Linux's counters")
    }
    pub use {run as clients, run as load, run as mystery, run as signatures};
}

fn main() {
    type Trial = fn() -> Outcome;
    let trials: [(&str, Trial); 8] = [
        ("signatures", resources::signatures),
        ("clients", resources::clients),
        ("load", resources::load),
        ("mystery", resources::mystery),
        ("decay", service::decay),
        ("plans", service::plans),
        ("scanning", || service::fill(false)),
        ("indexed", || service::fill(true)),
    ];
    let mut args =
        Args::new("bottlenecks signatures|clients|load|mystery|decay|plans|scanning|indexed");
    let trial = args.choice("the experiment", &trials);
    args.finish();
    trial().unwrap_or_else(|why| fail(why));
}
