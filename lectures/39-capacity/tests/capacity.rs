use std::process::{Command, Output};

use harness::testing::assert_refused;
use lecture_37_queueing::estimate::estimate;
use lecture_37_queueing::sizes::Sizes;
use lecture_37_queueing::system::System;
use lecture_39_capacity::formulas::{mg1, mmk, service_time};
use lecture_39_capacity::network::Network;
use lecture_39_capacity::open_loop::{send, start_server};
use lecture_39_capacity::trace::{Request, generate, replay};

#[track_caller]
fn assert_rounds_to(value: f64, expected: &str) {
    let decimals = expected.split_once('.').unwrap().1.len();
    assert_eq!(format!("{value:.decimals$}"), expected);
}

#[test]
fn one_server_has_its_published_values() {
    let steady = mmk(65.0, 0.010, 1).unwrap();
    assert_rounds_to(steady.response_time, "0.028571");
    assert_rounds_to(steady.queue_length, "1.2071");
    assert_rounds_to(mg1(65.0, 0.010, 1.0).unwrap().queue_length, "1.2071");
    assert_rounds_to(
        service_time(65.0, 65.0 * steady.response_time).unwrap(),
        "0.010000",
    );
}

#[test]
fn the_printers_have_theirs() {
    assert_rounds_to(mmk(0.4, 2.0, 1).unwrap().response_time, "10.0000");
    assert_rounds_to(mmk(0.4, 1.0, 1).unwrap().response_time, "1.6667");
    assert_rounds_to(mmk(0.4, 2.0, 2).unwrap().response_time, "2.3810");
    assert_rounds_to(mmk(0.4, 2.0, 2).unwrap().wait_probability, "0.22857");
}

#[test]
fn the_site_and_the_closed_pair_have_theirs() {
    let site = Network::new(&[0.168, 0.132, 0.128, 0.046]).unwrap();
    assert_rounds_to(site.saturation(), "5.952");
    assert_rounds_to(site.unloaded(), "0.474");
    assert_rounds_to(site.response_time(2.5).unwrap(), "0.727");
    assert!(
        site.response_time(6.0)
            .unwrap_err()
            .starts_with("overloaded")
    );
    for (first, users, expected) in [
        (1.5, 6, "0.5714"),
        (0.75, 6, "0.6614"),
        (1.5, 1, "0.3333"),
        (0.75, 1, "0.4444"),
    ] {
        assert_rounds_to(
            Network::new(&[first, 1.5])
                .unwrap()
                .closed_throughput(users, 0.0),
            expected,
        );
    }
    assert!(Network::new(&[]).is_err() && Network::new(&[f64::NAN]).is_err());
}

#[test]
fn the_recurrence_agrees_with_the_sum_of_factorials() {
    for servers in 1..100 {
        let offered = 0.85 * f64::from(servers);
        let term = |n: u32| offered.powi(n as i32) / (1..=n).map(f64::from).product::<f64>();
        let waiting = term(servers) / 0.15;
        let expected = waiting / (waiting + (0..servers).map(term).sum::<f64>());
        let found = mmk(offered, 1.0, servers).unwrap().wait_probability;
        assert!((found / expected - 1.0).abs() < 1e-9, "{servers}");
    }
}

/// With one square root of spare servers, the chance tends to 1 / (1 + Φ(1) / φ(1)), which is 0.2234.
#[test]
fn a_huge_pool_reaches_the_known_limit() {
    for offered in [1e5_f64, 4e6] {
        let chance = mmk(offered, 1.0, (offered + offered.sqrt()) as u32)
            .unwrap()
            .wait_probability;
        assert!((chance - 0.2234).abs() < 0.002, "{chance}");
    }
}

#[test]
fn the_simulator_agrees_with_each_formula_within_its_own_interval() {
    for (servers, sizes, jobs, precision) in [
        (1, Sizes::Light, 30_000, 0.03),
        (4, Sizes::Light, 30_000, 0.03),
        (1, Sizes::Fixed, 30_000, 0.03),
        (1, Sizes::Heavy, 100_000, 0.35),
    ] {
        let formula = match sizes {
            Sizes::Light => mmk(0.6 * f64::from(servers), 1.0, servers),
            _ => mg1(0.6, 1.0, sizes.mean_square() - 1.0),
        };
        let expected = formula.unwrap().response_time;
        let system = System::open(0.6, servers as usize, sizes);
        let found = estimate(&system, jobs, |run| run.response_time).unwrap();
        assert!(
            found.covers(expected) && found.margin < precision * expected,
            "{found:?} {expected}"
        );
    }
}

#[test]
fn a_replay_gives_each_request_the_first_free_worker() {
    let trace = [(0.0, 5.0), (1.0, 1.0), (1.5, 1.0), (9.0, 1.0)]
        .map(|(due, service)| Request { due, service });
    assert_eq!(replay(&trace, 2, 0.0), [5.0, 1.0, 1.5, 1.0]);
    assert_eq!(replay(&trace, 1, 1.0), [6.0, 7.0, 8.5, 3.0]);
}

/// Only a lower bound, which no busy machine can break.
#[test]
fn the_real_server_is_never_faster_than_the_ideal_one() {
    let (server, trace) = (start_server(1).unwrap(), generate(40, 2000.0, 0.001, 0));
    let times = send(&trace, server.address()).unwrap();
    assert_eq!(times.len(), 40);
    for (real, ideal) in times.iter().zip(replay(&trace, 1, -1e-6)) {
        assert!(*real >= ideal, "{real} {ideal}");
    }
}

fn capacity(args: &str) -> Output {
    Command::new(env!("CARGO_BIN_EXE_capacity"))
        .args(args.split(' '))
        .output()
        .unwrap()
}

#[test]
fn the_program_prints_json() {
    let output = capacity("mmk --arrival-rate 0.4 --service-time 2 --servers 2 --json");
    let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    for (field, expected) in [
        ("utilization", "0.4000"),
        ("wait_probability", "0.22857"),
        ("response_time", "2.3810"),
        ("queue_length", "0.15238"),
    ] {
        assert_rounds_to(report[field].as_f64().unwrap(), expected);
    }
}

#[test]
fn the_program_refuses_nonsense_in_one_line_with_the_reason() {
    for (args, reason) in [
        (
            "mmk --arrival-rate 100 --service-time 0.01 --servers 1",
            "overloaded",
        ),
        (
            "mmk --arrival-rate 0.3 --service-time 10 --servers 3",
            "overloaded",
        ),
        (
            "mmk --arrival-rate -1 --service-time 1 --servers 1",
            "the arrival rate",
        ),
        (
            "mmk --arrival-rate NaN --service-time 1 --servers 1",
            "the arrival rate",
        ),
        (
            "mmk --arrival-rate 1 --service-time 0 --servers 1",
            "the service time",
        ),
        (
            "mmk --arrival-rate 1 --service-time 1 --servers 0",
            "from 1 to",
        ),
        (
            "mmk --arrival-rate 1 --service-time 1 --servers 2.5",
            "not a valid number",
        ),
        (
            "mmk --arrival-rate 1 --service-time 1 --servers 4000000000",
            "from 1 to",
        ),
        ("mmk --arrival-rate 1 --service-time 1", "takes --servers"),
        ("mmk --servers 1", "--arrival-rate is missing"),
        (
            "mg1 --arrival-rate 0.5 --service-time 1 --variability inf",
            "the variability",
        ),
    ] {
        let output = capacity(&format!("{args} --json"));
        assert_refused(&output, reason);
    }
}
