use std::io::{self, Write};
use std::process::Command;

use harness::testing::assert_refused;
use lecture_17_case_studies::sequences::{
    List, build, insert_boxed, insert_halving, insert_scanning,
};
use lecture_17_case_studies::sorts::SORTS;
use lecture_17_case_studies::writes::{squares, squares_buffered};
use proptest::collection::vec;
use proptest::prelude::*;

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn every_sort_sorts(numbers in vec(prop_oneof![0..4_u32, any::<u32>()], 0..200)) {
        let mut expected = numbers.clone();
        expected.sort();
        for (name, sort) in SORTS {
            let mut sorted = numbers.clone();
            sort(&mut sorted);
            prop_assert_eq!(&sorted, &expected, "{}", name);
        }
    }

    #[test]
    fn every_sequence_keeps_its_order(keys in vec(0..50_u64, 0..80)) {
        let mut expected: Vec<[u64; 2]> = keys.iter().map(|&key| [key; 2]).collect();
        expected.sort();
        prop_assert!(build(&keys, List::insert).items().eq(&expected));
        prop_assert!(build(&keys, insert_boxed::<2>).iter().map(|it| &**it).eq(&expected));
        prop_assert_eq!(&build(&keys, insert_scanning), &expected);
        prop_assert_eq!(&build(&keys, insert_halving), &expected);
    }
}

#[test]
fn a_long_list_is_dropped_without_recursion() {
    let falling: Vec<u64> = (0..200_000).rev().collect();
    assert_eq!(build(&falling, List::<1>::insert).items().count(), 200_000);
}

/// Keeps each write apart.
#[derive(Default)]
struct Writes(Vec<Vec<u8>>);

impl Write for Writes {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.push(bytes.to_vec());
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[test]
fn a_buffer_joins_the_writes_and_keeps_the_text() {
    let (mut direct, mut buffered) = (Writes::default(), Writes::default());
    squares(&mut direct, 5).unwrap();
    squares_buffered(&mut buffered, 5, 8192).unwrap();
    assert_eq!(buffered.0, [b"0 0\n1 1\n2 4\n3 9\n4 16\n"]);
    assert_eq!(direct.0.concat(), buffered.0[0]);
    assert_eq!(direct.0.len(), 4 * 5);
}

#[test]
fn a_buffer_does_not_hide_a_full_disk() {
    let mut room = [0; 3];
    let error = squares_buffered(&mut room[..], 5, 8192).unwrap_err();
    assert_eq!(error.kind(), io::ErrorKind::WriteZero);
}

#[test]
fn bad_arguments_get_one_line_and_exit_code_2() {
    let (studies, gate) = (
        env!("CARGO_BIN_EXE_case-studies"),
        env!("CARGO_BIN_EXE_work-gate"),
    );
    for (program, args) in [
        (studies, &["sort", "bogo", "1"][..]),
        (studies, &["write", "direct", "50000001"]),
        (studies, &["lengths", "3"]),
        (gate, &[]),
        (gate, &["check", "twice"]),
    ] {
        let run = Command::new(program).args(args).output().unwrap();
        assert_refused(&run, "error: ");
    }
}
