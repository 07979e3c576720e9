use std::process::Command;
use std::time::Duration;

use harness::Rng;
use lecture_40_operations::alert::{RULES, first_alert};
use lecture_40_operations::guard::Verdict;
use lecture_40_operations::histogram::Histogram;
use lecture_40_operations::metrics::{Metrics, render};
use lecture_40_operations::rollout::{
    MOST_REQUESTS, Outcome, Stage, Version, is_promoted, roll_out, route,
};
use lecture_40_operations::service::{self, Faults};
use proptest::test_runner::{Config, RngSeed, TestRunner};

fn ms(time: f64) -> Outcome {
    Some(Duration::from_secs_f64(time / 1e3))
}

/// The host's speed changes tenfold now and then, and each request has a little noise of its own.
fn simulate(seed: u64, errors: f64, slowdown: f64) -> Vec<Stage> {
    let (mut dice, mut host) = (Rng::new(99 + seed), 1.0);
    roll_out(&mut Rng::new(seed), |version| {
        host = if dice.below(100) == 0 {
            11.0 - host
        } else {
            host
        };
        let time = host * (1.0 + 0.2 * dice.f64());
        match version {
            Version::Stable => ms(time),
            Version::Canary => ms(time * slowdown).filter(|_| dice.f64() >= errors),
        }
    })
}

#[test]
fn a_good_canary_passes_every_stage_on_an_unsteady_host() {
    for seed in 0..10 {
        let stages = simulate(seed, 0.002, 1.0);
        assert!(is_promoted(&stages) && stages.len() == 3, "{stages:?}");
    }
}

#[test]
fn a_failing_or_slow_canary_gets_no_further_than_the_first_stage() {
    for seed in 0..10 {
        let (failing, slow) = (simulate(seed, 0.05, 1.0), simulate(seed, 0.0, 1.5));
        assert_eq!(
            (failing.len(), failing[0].errors.verdict()),
            (1, Verdict::Fail)
        );
        assert_eq!((slow.len(), slow[0].slower.verdict()), (1, Verdict::Fail));
        assert!(!is_promoted(&failing) && !is_promoted(&slow));
    }
}

#[test]
fn with_nothing_to_compare_with_the_rollout_stops_undecided() {
    let stages = roll_out(&mut Rng::new(0), |version| {
        ms(1.0).filter(|_| version == Version::Canary)
    });
    assert_eq!(
        (stages[0].verdict(), stages[0].errors.events),
        (Verdict::Undecided, MOST_REQUESTS)
    );
    assert!(!is_promoted(&stages));
}

#[test]
fn the_canary_gets_its_share_and_keeps_its_users() {
    let early = Vec::from_iter((0..10_000).filter(|&user| route(user, 5) == Version::Canary));
    assert!((430..570).contains(&early.len()));
    assert!(early.iter().all(|&user| route(user, 25) == Version::Canary));
}

#[test]
fn real_servers_answer_and_fail_as_they_are_told_to() {
    let extra_time = Duration::from_millis(5);
    let slow = service::start(Faults {
        errors: 0.0,
        extra_time,
    })
    .unwrap();
    assert!(service::ask(&slow).unwrap() >= extra_time);
    let broken = service::start(Faults {
        errors: 1.0,
        extra_time,
    })
    .unwrap();
    assert_eq!(service::ask(&broken), None);
}

#[test]
fn buckets_are_cumulative_and_include_their_limit() {
    let mut metrics = Metrics::default();
    [ms(1.0), ms(3.0), ms(60.0), None]
        .into_iter()
        .for_each(|it| metrics.record(it));
    let text = render(&[("v1", &metrics)]);
    let values = text.lines().filter(|line| !line.starts_with('#'));
    let values = Vec::from_iter(values.map(|line| line.rsplit_once(' ').unwrap().1));
    assert_eq!(values, ["3", "1", "0", "1", "1", "2", "3", "0.064000", "3"]);
    assert!(text.contains("\nreply_seconds_bucket{version=\"v1\",le=\"+Inf\"} 3\n"));
}

#[test]
fn histograms_add_up_and_give_a_quantile_inside_its_bucket() {
    let of = |times: &[f64]| {
        let mut histogram = Histogram::doubling(1.0, 3);
        times.iter().for_each(|&time| histogram.record(time));
        histogram
    };
    let mut sum = of(&[0.5, 3.0]);
    sum.add(&of(&[2.5, 100.0]));
    assert_eq!(sum, of(&[0.5, 3.0, 2.5, 100.0]));
    let quantiles = [0.125, 0.25, 0.5, 0.75, 0.99].map(|share| sum.quantile(share));
    assert_eq!(quantiles, [0.5, 1.0, 3.0, 4.0, 4.0]);
}

#[test]
fn the_metrics_are_served_at_their_path_and_nowhere_else() {
    let server = service::export(|| "up 1\n".into()).unwrap();
    assert_eq!(
        service::fetch(&server, "/metrics").as_deref(),
        Some("up 1\n")
    );
    assert_eq!(service::fetch(&server, "/"), None);
}

#[test]
fn no_name_can_break_out_of_its_label() {
    let config = Config {
        rng_seed: RngSeed::Fixed(40),
        failure_persistence: None,
        ..Config::default()
    };
    let letters = proptest::sample::select(vec!['a', 'n', '"', '\\', '\n', '}', 'é']);
    let check = |name: Vec<char>| {
        let text = render(&[(&String::from_iter(&name), &Metrics::default())]);
        let mut rest = text
            .lines()
            .nth(2)
            .unwrap()
            .split_once('"')
            .unwrap()
            .1
            .chars();
        let next = || match rest.next()? {
            '"' => None,
            '\\' => rest.next().map(|c| if c == 'n' { '\n' } else { c }),
            c => Some(c),
        };
        assert_eq!(Vec::from_iter(std::iter::from_fn(next)), name);
        assert_eq!(rest.as_str(), ",outcome=\"good\"} 0");
        Ok(())
    };
    TestRunner::new(config)
        .run(&proptest::collection::vec(letters, 0..8), check)
        .unwrap();
}

#[test]
fn the_rules_fire_when_the_arithmetic_says() {
    let alerts = |minutes: &[f64]| RULES.map(|(_, rule)| first_alert(rule, minutes));
    assert_eq!(alerts(&[0.0005; 600]), [None; 3]);
    assert_eq!(alerts(&[1.0; 60]), [Some(1), Some(30), Some(1)]);
    // Six hours at six times the budget are 308.6 minutes at seven times.
    assert_eq!(alerts(&[0.007; 600]), [Some(1), Some(30), Some(309)]);
}

#[test]
fn the_program_rolls_a_broken_canary_back_and_refuses_bad_arguments() {
    let run = |args: &str| {
        let mut program = Command::new(env!("CARGO_BIN_EXE_rollout"));
        program.args(args.split(' ')).output().unwrap()
    };
    let broken = run("run --errors 1");
    assert_eq!((broken.status.code(), broken.stderr.len()), (Some(1), 0));
    for args in ["run --errors 2", "run --errors NaN", "run --extra-ms -1"] {
        harness::testing::assert_refused(&run(args), "must be from 0");
    }
}
