use std::process::{Command, Output};

use harness::testing::assert_refused;

fn typeset(args: &[&str]) -> Output {
    let program = env!("CARGO_BIN_EXE_typeset");
    Command::new(program).args(args).output().unwrap()
}

#[test]
fn the_saved_file_has_the_bytes_that_were_reported() {
    let dir = tempfile::tempdir().unwrap();
    let file = dir.path().join("novel.txt");
    let run = typeset(&["both", "1", "--save", file.to_str().unwrap(), "--time"]);
    let printed = String::from_utf8(run.stdout).unwrap();
    let bytes = file.metadata().unwrap().len();
    assert!(bytes > 0 && printed.contains(&format!(" {bytes} bytes")));
    assert!(printed.contains("\nelapsed: "));
}

#[test]
fn bad_arguments_get_one_line_and_code_2() {
    for (args, cause) in [
        (&["fastest", "1"][..], "must be one of plain"),
        (&["plain"], "CHAPTERS is missing"),
        (&["plain", "2001"], "at most 2000"),
        (&["both", "0", "--save", "absent/novel.txt"], "absent"),
    ] {
        let run = typeset(args);
        assert_refused(&run, cause);
    }
}
