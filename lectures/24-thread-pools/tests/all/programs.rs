use std::process::{Command, Output};

use harness::testing::assert_refused;

fn pools(args: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_pools"));
    command.args(args.split(' ')).output().unwrap()
}

#[test]
fn a_deadlock_is_reported_and_ends_the_program() {
    for (args, code, text) in [
        ("burst permit-inside 4 11", 0, "finished requests: 11 of 11"),
        ("burst permit-inside 4 12", 1, "deadlock: every worker"),
        ("burst no-permit 1 50", 0, "most downloads at once: 50"),
    ] {
        let output = pools(args);
        assert_eq!(output.status.code(), Some(code), "{args}");
        assert!(
            String::from_utf8_lossy(&output.stdout).contains(text),
            "{args}"
        );
    }
}

#[test]
fn bad_arguments_are_refused_with_their_cause() {
    for (args, cause) in [
        (
            "burst permit-inside 0 5",
            "WORKERS must be from 1 to 256, not 0",
        ),
        ("burst permit-inside 4", "REQUESTS is missing"),
        ("empty staged 1000001", "REQUESTS must be from 1"),
        ("stall disk", "must be one of remote, database"),
        ("sweep mixed 3", "unexpected argument"),
    ] {
        let output = pools(args);
        assert_refused(&output, cause);
    }
}
