//! The sound code. The wrong programs are checked by the transcripts of `lecture.toml`.

use std::ffi::CString;
use std::process::Command;

use lecture_04_unsafe::powers::{bits_of, leading_number, split};
use lecture_04_unsafe::route::{Route, sum, sum_unchecked};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn split_agrees_with_the_library(mut items in vec(any::<u32>(), 0..9), at in 0..9_usize) {
        let middle = at.min(items.len());
        let mut copy = items.clone();
        prop_assert_eq!(split(&mut items, middle), copy.split_at_mut(middle));
    }

    #[test]
    fn bits_agree_with_the_library(float in any::<f32>()) {
        prop_assert_eq!(bits_of(float), float.to_bits());
    }

    #[test]
    fn c_reads_what_rust_writes(number in -1e9..1e9_f64) {
        let text = CString::new(format!("{number} km")).unwrap();
        prop_assert_eq!(leading_number(&text), (number, number.to_string().len()));
    }

    #[test]
    fn unchecked_loops_agree(tolls in vec(any::<u32>(), 20), stops in vec(0..20_u32, 0..50)) {
        let expected: u64 = stops.iter().map(|&stop| u64::from(tolls[stop as usize])).sum();
        let route = Route::new(stops, 20).unwrap();
        prop_assert_eq!((route.toll(&tolls), route.toll_unchecked(&tolls)), (expected, expected));
        let all: u64 = tolls.iter().copied().map(u64::from).sum();
        prop_assert_eq!((sum(&tolls), sum_unchecked(&tolls)), (all, all));
    }
}

#[test]
#[should_panic(expected = "past the end")]
fn split_refuses_a_middle_past_the_end() {
    split(&mut [1, 2], 3);
}

#[test]
fn text_without_a_number_takes_no_bytes() {
    assert_eq!(leading_number(c"km"), (0.0, 0));
    assert_eq!(leading_number(c""), (0.0, 0));
}

#[test]
fn a_route_stays_on_its_map() {
    assert!(Route::new(vec![0, 2], 3).is_some());
    assert!(Route::new(vec![0, 3], 3).is_none());
}

#[test]
#[should_panic(expected = "one toll for each place")]
fn too_few_tolls_are_refused_before_any_is_read() {
    Route::new(vec![2], 3).unwrap().toll_unchecked(&[1, 1]);
}

#[test]
fn a_bad_argument_gets_one_line() {
    for program in [
        env!("CARGO_BIN_EXE_unsafe-cost"),
        env!("CARGO_BIN_EXE_unsafe-faults"),
    ] {
        let output = Command::new(program).arg("other").output().unwrap();
        harness::testing::assert_refused(&output, "must be one of");
    }
}
