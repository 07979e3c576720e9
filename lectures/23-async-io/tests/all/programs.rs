use std::process::{Command, Output};

use harness::testing::assert_refused;
use lecture_23_async_io::{Design, Reply, Server};

const PROGRAM: &str = env!("CARGO_BIN_EXE_async-io");

fn run(args: &str) -> Output {
    Command::new(PROGRAM)
        .args(args.split(' '))
        .output()
        .unwrap()
}

fn printed(output: Output) -> String {
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{errors}");
    String::from_utf8(output.stdout).unwrap()
}

/// The last sample of a series at `x`.
fn sample(text: &str, series: &str, x: usize) -> f64 {
    let start = format!("{series}\t{x}\t");
    let line = text.lines().find(|line| line.starts_with(&start)).unwrap();
    line.rsplit('\t').next().unwrap().parse().unwrap()
}

/// Runs a client with every proxy variable naming a server that refuses all requests.
fn assert_ignores_proxies(program: &str, args: &str, series: &str) {
    let proxy = Server::start(Design::Mio, |_| Reply::new(502, "")).unwrap();
    let names = ["http_proxy", "HTTP_PROXY", "all_proxy", "ALL_PROXY"];
    let output = Command::new(program)
        .args(args.split(' '))
        .envs(names.map(|name| (name, proxy.url(""))))
        .env_remove("no_proxy")
        .env_remove("NO_PROXY")
        .output();
    assert!(sample(&printed(output.unwrap()), series, 1) >= 0.005);
}

#[test]
fn reqwest_ignores_proxy_variables() {
    assert_ignores_proxies(PROGRAM, "fetch --pages 1", "reqwest");
}

#[cfg(feature = "curl")]
#[test]
fn libcurl_ignores_proxy_variables() {
    assert_ignores_proxies(env!("CARGO_BIN_EXE_async-io-curl"), "--pages 1", "easy");
}

#[cfg(unix)]
#[test]
fn the_load_generator_cannot_beat_the_delay() {
    let text = printed(run("load --most 1 --rounds 1"));
    for (name, _) in Design::ALL {
        let slow = |what| sample(&text, &format!("{name}-slow-{what}"), 1);
        assert!(slow("median") >= 0.01 && slow("rate") <= 100.0, "{text}");
        assert_eq!(slow("served"), 1.0);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn each_thread_reserves_a_stack() {
    let text = printed(run("hold threads 100"));
    let bytes = |what| sample(&text, &format!("threads-{what}"), 100);
    assert!(bytes("reserved") > 200e6, "{text}");
    assert!((400e3..100e6).contains(&bytes("resident")), "{text}");
}

#[cfg(target_os = "linux")]
#[test]
fn too_low_a_limit_on_files_comes_with_its_fix() {
    let output = Command::new("sh")
        .args(["-c", "ulimit -n 64 && exec \"$0\" memory", PROGRAM])
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(69));
    let error = String::from_utf8(output.stderr).unwrap();
    assert_eq!(error.lines().count(), 1);
    assert!(error.contains("the limit is 64; run `sudo prlimit --pid $$ --nofile=10100`"));
}

#[test]
fn every_task_has_its_nap() {
    for way in ["awaiting", "offloading"] {
        assert_eq!(printed(run(&format!("naps {way}"))), "50 tasks finished\n");
    }
}

#[test]
fn bad_arguments_are_refused_with_their_cause() {
    for (args, cause) in [
        ("dance", "must be one of serve"),
        ("serve forks", "must be one of threads, pool, mio, tokio"),
        ("hold pool 65", "from 1 to 64 for pool, not 65"),
        ("hold mio 0", "from 1 to 10000 for mio, not 0"),
        ("load --most 0", "at least 1"),
        ("load --rounds 0", "at least 1"),
        ("fetch --pages 0", "from 1 to 256, not 0"),
        ("naps", "WAY is missing"),
        ("polls twice", "unexpected argument"),
    ] {
        let output = run(args);
        assert_refused(&output, cause);
    }
}
