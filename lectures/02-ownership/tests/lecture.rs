use std::process::Command;
use std::rc::Rc;

use harness::Rng;
use harness::testing::assert_refused;
use lecture_02_ownership::handover::{Things, WAYS};
use lecture_02_ownership::tally::{Tally, tally};
use lecture_02_ownership::{borrows, concordance, cycles, errors, sample};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

#[test]
fn lending_allocates_nothing() {
    let names = sample::names(10);
    assert_eq!(tally(|| borrows::before(&names[3], " ")).allocations, 0);
    assert_eq!(tally(|| names.clone()).allocations, 11);
}

#[test]
fn the_tally_sees_zeroed_blocks_and_resizing() {
    let used = tally(|| {
        let mut bytes = std::hint::black_box(vec![0_u8; 100]);
        bytes.reserve_exact(50);
        bytes
    });
    let expected = Tally {
        allocations: 2,
        bytes: 250,
        frees: 2,
    };
    assert_eq!(used, expected);
}

#[test]
fn each_way_allocates_what_the_chapter_says_and_frees_it() {
    let mut things = Things::new(5);
    for (name, way) in WAYS {
        let blocks = match name {
            "box" | "numbers" => 1,
            "names" => 6,
            _ => 0,
        };
        let used = tally(|| way(&mut things, 3));
        assert_eq!(used.allocations, 3 * blocks, "{name}");
        assert_eq!(used.frees, used.allocations, "{name}");
    }
}

#[test]
fn pointers_have_the_sizes_in_the_diagrams() {
    let word = size_of::<usize>();
    assert_eq!(size_of::<String>(), 3 * word);
    assert_eq!(size_of::<&str>(), 2 * word);
    assert_eq!(size_of::<Option<Box<u64>>>(), word);
    assert_eq!(size_of::<Rc<u64>>(), word);
    assert_eq!(tally(|| Rc::new(0_usize)).bytes, 3 * word as u64);
}

#[test]
fn splitting_moves_the_names() {
    let names = vec!["Ada".to_owned(), "Barbara".to_owned(), "Al".to_owned()];
    let address = names[1].as_ptr();
    let (short, long) = borrows::short_and_long(names, 3);
    assert_eq!(short, ["Ada", "Al"]);
    assert_eq!(long, ["Barbara"]);
    assert_eq!(long[0].as_ptr(), address);
}

#[test]
fn the_front_of_a_line_outlives_the_mark() {
    let front = borrows::before("key: value: more", &String::from(": "));
    assert_eq!(front, "key");
    assert_eq!(borrows::before("key", ": "), "key");
}

#[test]
fn two_items_of_one_slice_are_joined() {
    let mut names = ["a", "b", "c"].map(String::from);
    borrows::join_first_two(&mut names);
    assert_eq!(names, ["ab", "b", "c"]);
}

#[test]
fn a_cycle_leaks_unless_one_link_is_weak() {
    let (couple, family) = (tally(cycles::couple), tally(cycles::family));
    assert_eq!((couple.allocations, couple.frees), (2, 0));
    assert_eq!((family.allocations, family.frees), (2, 2));
}

#[test]
fn the_sample_has_the_stated_shape() {
    assert!(sample::names(20).iter().all(|name| name.len() == 16));
    let text = sample::text(30, &mut Rng::new(1));
    let words: Vec<usize> = text.lines().map(|line| line.split(' ').count()).collect();
    assert_eq!(words, [sample::WORDS_PER_LINE; 30]);
}

#[test]
fn a_concordance_is_in_order_of_word_and_then_of_line() {
    let entries = concordance::borrowed("to be\nor not to");
    let pairs: Vec<_> = entries.iter().map(|it| (it.word, it.line)).collect();
    let (first, second) = ("to be", "or not to");
    let expected = [
        ("be", first),
        ("not", second),
        ("or", second),
        ("to", first),
        ("to", second),
    ];
    assert_eq!(pairs, expected);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48,
        rng_seed: RngSeed::Fixed(2),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_concordances_agree(text in "[abé \n]{0,200}") {
        let borrowed = concordance::borrowed(&text);
        let expected: Vec<_> = borrowed.iter().map(|it| (it.word, it.line)).collect();
        for entries in [concordance::cloned(&text), concordance::owned(&text)] {
            let pairs: Vec<_> = entries.iter().map(|it| (&*it.word, &*it.line)).collect();
            prop_assert_eq!(&pairs, &expected);
        }
        let shared = concordance::shared(&text);
        let pairs: Vec<_> = shared.iter().map(|it| (&*it.word, &*it.line)).collect();
        prop_assert_eq!(pairs, expected);
    }

    #[test]
    fn the_three_reports_agree(setting in "[aé =]{0,6}") {
        let plain = errors::plain(&setting);
        prop_assert_eq!(plain.is_ok(), setting.contains('='));
        let worded = plain.map_err(|error| format!("no = in {:?}", error.0));
        prop_assert_eq!(&errors::eager(&setting), &worded);
        prop_assert_eq!(&errors::lazy(&setting), &worded);
    }
}

#[test]
fn bad_arguments_get_one_line_and_exit_code_2() {
    for args in [
        &[][..],
        &["drops", "now"],
        &["concordance", "stolen", "1"],
        &["concordance", "owned", "500001"],
    ] {
        let program = env!("CARGO_BIN_EXE_ownership");
        let run = Command::new(program).args(args).output().unwrap();
        assert_refused(&run, "error: ");
    }
}
