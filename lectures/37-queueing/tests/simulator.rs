//! The simulator against laws and published values. `lectures/39-capacity` holds it to the formulas.

use std::process::Command;

use harness::Rng;
use harness::testing::assert_refused;
use lecture_37_queueing::dispatch::Policy;
use lecture_37_queueing::engine::simulate;
use lecture_37_queueing::estimate::{Estimate, estimate};
use lecture_37_queueing::sizes::Sizes;
use lecture_37_queueing::system::{Arrivals, System};

fn is_near(a: f64, b: f64, share: f64) -> bool {
    (a / b - 1.0).abs() <= share
}

#[test]
fn sizes_have_the_moments_and_cutoffs_that_they_state() {
    for (name, sizes) in Sizes::ALL {
        let (draw, mut rng) = (sizes.source(), Rng::new(1));
        let all = Vec::from_iter((0..1_000_000).map(|_| draw(&mut rng)));
        let mean = |of: &dyn Fn(f64) -> f64| all.iter().map(|&x| of(x)).sum::<f64>() / 1e6;
        assert!(is_near(mean(&|x| x), 1.0, 0.03), "{name}");
        assert!(
            is_near(mean(&|x| x * x), sizes.mean_square(), 0.25),
            "{name}"
        );
        let cutoffs = sizes
            .cutoffs(4)
            .into_iter()
            .filter(|_| sizes != Sizes::Fixed);
        for (cutoff, share) in cutoffs.zip([0.25, 0.5, 0.75]) {
            assert!(
                is_near(mean(&|x| if x <= cutoff { x } else { 0.0 }), share, 0.01),
                "{name}"
            );
        }
    }
}

#[test]
fn every_policy_obeys_littles_law_and_does_all_the_work() {
    for (name, policy) in Policy::ALL {
        let system = System {
            policy,
            ..System::open(0.7, 3, Sizes::Light)
        };
        let run = simulate(&system, 50_000, 7).unwrap();
        assert!(
            is_near(run.jobs_inside, run.throughput * run.response_time, 0.002),
            "{name}"
        );
        assert!(is_near(run.throughput, 2.1, 0.02), "{name}");
        assert!(is_near(run.utilisation, 0.7, 0.03), "{name}");
    }
}

#[test]
fn closed_users_are_always_thinking_or_waiting() {
    let arrivals = Arrivals::Closed {
        users: 12,
        think: 10.0,
    };
    let run = simulate(
        &System {
            arrivals,
            ..System::open(0.5, 1, Sizes::Light)
        },
        50_000,
        7,
    )
    .unwrap();
    assert!(is_near(
        run.throughput * (run.response_time + 10.0),
        12.0,
        0.01
    ));
}

#[test]
fn a_crowd_of_users_is_warmed_up_however_short_the_run() {
    let arrivals = Arrivals::Closed {
        users: 10_000,
        think: 0.0,
    };
    let run = simulate(
        &System {
            arrivals,
            ..System::open(0.5, 1, Sizes::Light)
        },
        1000,
        7,
    )
    .unwrap();
    assert!(is_near(run.response_time, 10_000.0, 0.05), "{run:?}");
}

#[test]
fn rounding_does_not_hide_a_full_load() {
    let system = System {
        speeds: vec![0.1, 0.2],
        ..System::open(0.15, 2, Sizes::Light)
    };
    assert!(system.check().is_err());
}

#[test]
fn the_closed_pair_has_its_published_throughputs() {
    for (users, speed, expected) in [
        (6, 1.0, 0.5714),
        (6, 2.0, 0.6614),
        (1, 1.0, 0.3333),
        (1, 2.0, 0.4444),
    ] {
        let system = System {
            arrivals: Arrivals::Closed { users, think: 0.0 },
            sizes: Sizes::Light,
            speeds: vec![speed / 3.0, 1.0 / 3.0],
            policy: Policy::Random,
        };
        let found = estimate(&system, 5000, |run| run.throughput).unwrap();
        assert!(
            found.covers(expected) && found.margin < 0.02 * expected,
            "{found:?}"
        );
    }
}

#[test]
fn least_work_left_is_the_central_queue_in_disguise() {
    let [central, least] = [Policy::Central, Policy::LeastWorkLeft].map(|policy| {
        let system = System {
            policy,
            ..System::open(0.7, 4, Sizes::Heavy)
        };
        simulate(&system, 20_000, 3).unwrap().response_time
    });
    assert!(is_near(central, least, 1e-9), "{central} {least}");
}

#[test]
fn a_seed_decides_the_run() {
    let run = |seed| simulate(&System::open(0.5, 2, Sizes::Light), 1000, seed);
    assert_eq!(run(1), run(1));
    assert_ne!(run(1), run(2));
}

#[test]
fn an_interval_follows_from_the_spread() {
    let found = Estimate::of(std::array::from_fn(|n| [4.0, 6.0][n % 2]));
    assert!(found.mean == 5.0 && is_near(found.margin, 2.861 / 19_f64.sqrt(), 1e-9));
    assert!(found.covers(5.6) && !found.covers(5.7));
}

#[test]
fn equal_shares_overload_a_slow_server() {
    let system = System {
        speeds: vec![0.5, 1.5],
        ..System::open(0.6, 2, Sizes::Light)
    };
    assert_eq!(system.check(), Ok(()));
    let why = System {
        policy: Policy::RoundRobin,
        ..system
    }
    .check()
    .unwrap_err();
    assert!(why.starts_with("overloaded"), "{why}");
}

#[test]
fn the_program_refuses_nonsense_in_one_line_with_the_reason() {
    for (args, reason) in [
        ("run central light --load 1", "overloaded"),
        ("run central light --load NaN", "arrival rate"),
        ("run central light --load -0.5", "arrival rate"),
        ("run central light --servers 0", "servers"),
        ("run central light --servers 99999999999", "servers"),
        ("run central light --users 0", "users"),
        ("run central light --users 2 --think inf", "think"),
        ("run central light --users 2 --load 0.5", "closed"),
        ("run central light --jobs 99999999999", "jobs"),
        ("run central light --load 1e-6 --jobs 100000000", "rounding"),
        ("run size-interval fixed", "one size"),
        ("run best light", "POLICY"),
    ] {
        let output = Command::new(env!("CARGO_BIN_EXE_queues"))
            .args(args.split(' '))
            .output()
            .unwrap();
        assert_refused(&output, reason);
    }
}
