use std::process::{Command, Output};

use harness::testing::assert_refused;

fn lies(line: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_lies"));
    command.args(line.split_whitespace()).output().unwrap()
}

#[test]
fn both_versions_write_nine_invoices_for_ten_orders() {
    let [list, set] = ["invoice list 200", "invoice set 200"].map(|line| lies(line).stdout);
    assert!(list.starts_with(b"180 invoices, "));
    assert_eq!(list, set);
}

#[test]
fn the_two_directions_are_different_computations() {
    let [up, down] = ["context up 1000", "context down 1000"].map(|line| lies(line).stdout);
    assert!(up.starts_with(b"checksum ") && down.starts_with(b"checksum "));
    assert_ne!(up, down);
}

#[test]
fn bad_arguments_get_one_line_and_code_2() {
    for (line, cause) in [
        ("", "the command is missing"),
        ("context sideways 10", "must be one of up, down"),
        ("look-up plain many", "not a valid number"),
        ("ticks 0", "HERTZ must be from 1 to 10000"),
        ("invoice list 1000001", "ORDERS must be from 0"),
        ("serve plain 7", "unexpected argument"),
    ] {
        let run = lies(line);
        assert_refused(&run, cause);
    }
}
