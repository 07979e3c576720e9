//! The experiments that need no real server, and so repeat exactly.

use std::time::Duration;

use harness::{Rng, print_samples};
use lecture_40_operations::alert::{BUDGET, RULES, first_alert};
use lecture_40_operations::histogram::Histogram;
use lecture_40_operations::rollout::{Stage, Version, is_promoted, roll_out};

/// In minutes.
const MONTH: f64 = 30.0 * 24.0 * 60.0;

/// The same controller, on simulated servers of equal speed: 100 rollouts for each share of errors.
pub fn decisions() {
    for per_mille in [0, 1, 2, 5, 10, 15, 20, 30, 50, 100, 200, 500, 1000] {
        let rollout = |seed| {
            let mut dice = Rng::new(1000 + seed);
            roll_out(&mut Rng::new(seed), |version| {
                let fails = version == Version::Canary && dice.below(1000) < per_mille;
                (!fails).then_some(Duration::from_millis(1))
            })
        };
        let all = Vec::from_iter((0..100).map(rollout));
        let each = |what: fn(&Stage) -> u64| {
            Vec::from_iter(
                all.iter()
                    .map(|stages| stages.iter().map(what).sum::<u64>() as f64),
            )
        };
        let promoted = all.iter().filter(|stages| is_promoted(stages)).count() as f64 / 100.0;
        print_samples("promoted", Some(per_mille), "share", &[promoted]);
        let (requests, failed) = (each(|it| it.errors.events), each(|it| it.errors.bad));
        for (name, samples) in [("requests", requests), ("failed", failed)] {
            print_samples(name, Some(per_mille), "requests", &samples);
            // Again for the figure, whose logarithmic axes have no zero.
            if per_mille > 0 && stats::quantile(&samples, 0.1) > Some(0.0) {
                print_samples(
                    &format!("{name}-each"),
                    Some(per_mille),
                    "requests",
                    &samples,
                );
            }
        }
    }
}

/// Four bad days, each as the share of errors in a minute of its number.
pub fn alerts() {
    type Day = fn(usize) -> f64;
    let days: [(&str, Day); 4] = [
        ("a blip: 1% for 2 minutes", |minute| {
            if minute < 2 { 0.01 } else { 0.0 }
        }),
        ("an outage: 100% for an hour", |minute| {
            if minute < 60 { 1.0 } else { 0.0 }
        }),
        ("flapping: 20% in 5 minutes of 10", |minute| {
            if minute % 10 < 5 { 0.2 } else { 0.0 }
        }),
        ("a leak: 1% all day", |_| 0.01),
    ];
    print!("{:33}  budget", "minutes until the alert");
    RULES.iter().for_each(|(name, _)| print!("{name:>9}"));
    for (name, day) in days {
        let minutes = Vec::from_iter((0..24 * 60).map(day));
        let spent = minutes.iter().sum::<f64>() / BUDGET / MONTH;
        print!("\n{name:33} {:6.2}%", 100.0 * spent);
        for (_, rule) in RULES {
            print!(
                "{:>9}",
                first_alert(rule, &minutes).map_or("never".into(), |at| at.to_string())
            );
        }
    }
    println!();
}

/// Errors begin, and stay at so many in ten thousand. A rule that never fires has no point.
pub fn delays() {
    for errors in [
        12, 20, 40, 65, 80, 100, 140, 200, 500, 1000, 2000, 5000, 10_000,
    ] {
        let share = errors as f64 / 1e4;
        for (name, rule) in RULES {
            if let Some(minutes) = first_alert(rule, &[share; 24 * 60]) {
                let spent = 100.0 * minutes as f64 * share / BUDGET / MONTH;
                print_samples(name, Some(errors), "% of the budget", &[spent]);
            }
        }
    }
}

/// Ten servers take 10 ms on average, with exponential times. Then one becomes so many times slower.
pub fn percentiles() {
    const SERVERS: usize = 10;
    let p99 = |times: &[f64]| stats::quantile(times, 0.99).expect("there are times");
    let empty = || Histogram::doubling(1.0, 14);
    for slowdown in [1, 2, 4, 8, 16, 32, 64] {
        let (mut rng, mut all, mut sum, mut mean) = (Rng::new(40), Vec::new(), empty(), 0.0);
        for server in 0..SERVERS {
            let typical = if server == 0 { 10 * slowdown } else { 10 } as f64;
            let times = Vec::from_iter((0..10_000).map(|_| -typical * (1.0 - rng.f64()).ln()));
            let mut own = empty();
            times.iter().for_each(|&time| own.record(time));
            sum.add(&own);
            mean += p99(&times) / SERVERS as f64;
            all.extend(times);
        }
        for (name, ms) in [
            ("true", p99(&all)),
            ("mean", mean),
            ("buckets", sum.quantile(0.99)),
        ] {
            print_samples(name, Some(slowdown), "ms", &[ms]);
        }
    }
}
