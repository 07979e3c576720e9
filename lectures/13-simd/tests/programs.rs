//! The program that the chapter measures.

use std::process::{Command, Output};

use harness::Rng;
use harness::testing::assert_refused;
use lecture_13_simd::dispatch::versions;
use lecture_13_simd::inputs::floats;

fn simd(args: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_simd"));
    command.args(args.split_whitespace()).output().unwrap()
}

#[test]
fn the_measured_commands_do_their_work() {
    let total = 3.0 * floats(4096, &mut Rng::new(1)).iter().sum::<f32>();
    for args in ["total integers 3", "total floats 3"] {
        assert_eq!(simd(args).stdout, format!("total {total}\n").as_bytes());
    }
    for name in versions().iter().map(|it| it.name).chain(["tuned"]) {
        assert_eq!(simd(&format!("find {name} 2")).stdout, b"found 2 times\n");
    }
}

#[test]
fn bad_arguments_get_one_line_and_exit_code_2() {
    for args in ["", "sum", "total doubles 1", "find swar -1", "sizes 3"] {
        let output = simd(args);
        assert_refused(&output, "error: ");
    }
}
