use std::process::{Command, Output};

use harness::testing::assert_refused;
use lecture_19_rayon::mandelbrot::Picture;
use lecture_19_rayon::total;

fn run(args: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_rayon-race"));
    command.args(args.split_whitespace()).output().unwrap()
}

#[test]
fn draw_prints_the_total_of_the_steps() {
    let expected = format!("{} steps\n", total::sequential(Picture::new(20, 9)));
    assert_eq!(
        run("draw rows 20 9 --workers 3").stdout,
        expected.as_bytes()
    );
}

#[test]
fn the_maximum_of_nothing_is_zero() {
    assert_eq!(run("max reduced 0").stdout, b"0\n");
}

#[test]
fn bad_arguments_are_refused_with_their_cause() {
    for (args, cause) in [
        ("", "the command is missing"),
        ("draw oils 10 10", "must be one of sequential"),
        ("draw rows 1 10", "WIDTH must be from 2 to 4000"),
        ("draw rows 10 0", "LIMIT must be from 1"),
        ("max locked", "LENGTH is missing"),
        ("max locked 100000001", "LENGTH must be from 0"),
        ("max locked 5 --workers 0", "--workers must be from 1"),
        ("cutoff 4", "unexpected argument"),
    ] {
        let output = run(args);
        assert_refused(&output, cause);
    }
}
