use std::iter::repeat_with;
use std::process::Command;

use harness::Rng;
use harness::testing::assert_refused;
use lecture_37_queueing::estimate::estimate;
use lecture_37_queueing::sizes::Sizes;
use lecture_37_queueing::system::System;
use lecture_38_simulation::averages::{ensemble_averages, time_average};
use lecture_38_simulation::coins::{binomial, geometric, pareto, poisson_chance};
use lecture_38_simulation::intervals::{batch_means, naive, replications};
use lecture_38_simulation::waits::{LUCKY, UNLUCKY, lottery, queue, retries, true_mean};

fn is_near(a: f64, b: f64, share: f64) -> bool {
    (a / b - 1.0).abs() <= share
}

#[test]
fn the_draws_have_their_textbook_means() {
    let mean = |draw: fn(&mut Rng) -> f64| {
        let mut rng = Rng::new(0);
        time_average(repeat_with(|| draw(&mut rng)), 50_000)
    };
    assert!(is_near(
        mean(|rng| binomial(10, 0.3, rng) as f64),
        3.0,
        0.01
    ));
    assert!(is_near(mean(|rng| geometric(0.2, rng) as f64), 5.0, 0.02));
    assert!(is_near(mean(|rng| pareto(4.0, rng)), 4.0 / 3.0, 0.01));
}

#[test]
fn poissons_chances_add_up_even_for_a_large_mean() {
    assert!(is_near(poisson_chance(3.0, 2), 4.5 * (-3_f64).exp(), 1e-12));
    assert!(is_near(
        (800..1200).map(|k| poisson_chance(1000.0, k)).sum(),
        1.0,
        1e-6
    ));
}

#[test]
fn the_two_averages_go_along_and_across() {
    let history = |seed: u64| (0..).map(move |n| f64::from(n) + 10.0 * seed as f64);
    assert_eq!(time_average(history(1), 3), 11.0);
    assert_eq!(ensemble_averages(history, 2, 3), [5.0, 6.0, 7.0]);
}

#[test]
fn both_averages_of_a_queue_agree_with_theory_and_with_the_event_simulator() {
    let along = batch_means(queue(0.5, 0.0, 1), 200_000);
    assert!(
        along.covers(true_mean(0.5)) && along.margin < 0.05,
        "{along:?}"
    );
    assert!(is_near(
        ensemble_averages(|seed| queue(0.5, 0.0, seed), 10_000, 40)[39],
        1.0,
        0.05
    ));
    let events = estimate(&System::open(0.5, 1, Sizes::Light), 5000, |run| {
        run.response_time - 1.0
    });
    assert!(events.unwrap().covers(true_mean(0.5)));
}

#[test]
fn the_naive_interval_is_right_only_for_independent_values() {
    let mut rng = Rng::new(0);
    let margin = naive(repeat_with(|| rng.f64()), 10_000).margin;
    assert!(is_near(margin, 2.576 / (12.0 * 10_000_f64).sqrt(), 0.02));
    let mut seeds = 0..;
    let honest = replications(|| queue(0.8, 0.0, seeds.next().unwrap()), 100_000);
    assert!(honest.margin > 4.0 * naive(queue(0.8, 0.0, 0), 100_000).margin);
}

#[test]
fn no_history_of_the_lottery_has_the_ensembles_mean() {
    let means = Vec::from_iter((0..6).map(|seed| time_average(lottery(seed), 100_000)));
    let near = |load| {
        means
            .iter()
            .filter(|&&mean| is_near(mean, true_mean(load), 0.15))
            .count()
    };
    assert!(
        near(LUCKY) > 0 && near(UNLUCKY) > 0 && near(LUCKY) + near(UNLUCKY) == 6,
        "{means:?}"
    );
}

#[test]
fn retries_keep_a_queue_overloaded() {
    assert!(
        retries(0.8, f64::INFINITY, 0)
            .take(100)
            .eq(queue(0.8, 0.0, 0).take(100))
    );
    assert!(retries(0.8, 5.0, 0).nth(10_000).unwrap() > 5000.0);
}

#[test]
fn the_program_refuses_nonsense_in_one_line_with_the_reason() {
    for (args, reason) in [
        ("wait 1 1 --load 1", "overloaded"),
        ("wait 1 1 --load NaN", "above 0"),
        ("wait 0 1", "RUNS times JOBS"),
        ("wait 99999999999 99999999999", "RUNS times JOBS"),
        ("sweep everything", "NAME"),
    ] {
        let output = Command::new(env!("CARGO_BIN_EXE_averages"))
            .args(args.split(' '))
            .output()
            .unwrap();
        assert_refused(&output, reason);
    }
}
