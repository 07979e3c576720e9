use std::process::{Command, Output};

use harness::Rng;
use harness::testing::assert_refused;
use lecture_08_memory_profiling::arena::Arena;
use lecture_08_memory_profiling::boxed::Tree;
use lecture_08_memory_profiling::versions::VERSIONS;
use lecture_08_memory_profiling::{cost, holes, sample};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const FORMULAS: &str = env!("CARGO_BIN_EXE_formulas");
const ALLOCATOR: &str = env!("CARGO_BIN_EXE_allocator");

fn run(program: &str, args: &[&str]) -> Output {
    Command::new(program).args(args).output().unwrap()
}

/// Works a formula out on a stack of numbers, with no tree.
fn reference(formula: &str, x: u64) -> Option<u64> {
    let mut stack: Vec<u64> = Vec::new();
    for symbol in formula.chars() {
        let value = match symbol {
            '+' => stack.pop()?.wrapping_add(stack.pop()?),
            '*' => stack.pop()?.wrapping_mul(stack.pop()?),
            'x' => x,
            digit => digit.to_digit(10)?.into(),
        };
        stack.push(value);
    }
    (stack.len() == 1).then(|| stack[0])
}

fn reference_sum(text: &str, x: u64) -> Option<u64> {
    let add = |sum: u64, line| Some(sum.wrapping_add(reference(line, x)?));
    text.lines().try_fold(0, add)
}

#[test]
fn every_version_adds_up_formulas_and_refuses_malformed_ones() {
    for (name, version) in VERSIONS {
        assert_eq!(version("3x*4+\nxx*\n", 5), Some(19 + 25), "{name}");
        assert_eq!(version("", 5), Some(0), "{name}");
        for malformed in ["\n", "1+", "12", "1y+", "1\n2+"] {
            assert_eq!(version(malformed, 5), None, "{name}: {malformed:?}");
        }
    }
}

#[test]
fn an_arena_recovers_from_a_malformed_formula() {
    let mut arena = Arena::default();
    assert!(arena.parse("12?").is_none());
    let root = arena.parse("7").unwrap();
    assert_eq!(arena.value(root, 0), 7);
}

/// The chapter's last question.
#[test]
fn an_id_from_before_a_clear_names_another_node() {
    let mut arena = Arena::default();
    let old = arena.parse("12+").unwrap();
    arena.clear();
    arena.parse("45*6+").unwrap();
    assert_eq!(arena.value(old, 0), 20);
}

#[test]
#[cfg(target_pointer_width = "64")]
fn the_sizes_in_the_chapter_are_right() {
    assert_eq!(size_of::<Tree>(), 24);
    assert_eq!(size_of::<lecture_08_memory_profiling::arena::Node>(), 12);
}

#[test]
fn a_sample_has_the_lines_asked_for() {
    for lines in [0, 1, 1000, 2345] {
        let text = sample::formulas(lines, &mut Rng::new(1));
        assert_eq!(text.lines().count(), lines);
        assert!(text.lines().all(|line| line.len() == 31));
        assert!(reference_sum(&text, 3).is_some());
    }
}

#[test]
fn touching_writes_the_first_byte_of_each_page_and_no_other() {
    let mut buffer = vec![0; 3 * 4096];
    buffer.clear();
    cost::touch(&mut buffer);
    // SAFETY: `vec!` initialised this many bytes, and the block has not moved since.
    unsafe { buffer.set_len(3 * 4096) };
    let written = (0..buffer.len()).filter(|&at| buffer[at] != 0);
    assert_eq!(Vec::from_iter(written), [0, 4096, 8192]);
}

#[test]
fn thinning_out_leaves_the_survivors_and_the_list() {
    let mut blocks = holes::allocate(32);
    holes::thin_out(&mut blocks, |at| at % 16 == 0);
    assert!(blocks[16].is_some() && blocks[17].is_none());
    let list = 32 * size_of::<usize>();
    assert_eq!(holes::live_bytes(&blocks), 2 * holes::BLOCK + list);
}

#[test]
fn the_resident_size_is_read_from_its_own_line() {
    let status = "VmHWM:\t  900 kB\nVmRSS:\t   12 kB\nRssAnon:\t 4 kB\n";
    assert_eq!(holes::resident_bytes(status), Some(12 * 1024));
    assert_eq!(holes::resident_bytes("VmHWM:\t 900 kB\n"), None);
}

#[test]
fn the_program_prints_the_sum_in_every_version() {
    let sum = reference_sum(&sample::formulas(40, &mut Rng::new(8)), 3).unwrap();
    for (name, _) in VERSIONS {
        let printed = run(FORMULAS, &[name, "40"]).stdout;
        assert_eq!(printed, format!("sum {sum}\n").as_bytes(), "{name}");
    }
}

#[test]
fn bad_arguments_are_refused_with_their_cause() {
    for (program, args, cause) in [
        (FORMULAS, &["boxed-all", "1000001"][..], "at most 1000000"),
        (FORMULAS, &["boxed-all"], "LINES is missing"),
        (FORMULAS, &["quick", "8"], "must be one of boxed-all"),
        (ALLOCATOR, &["price"], "must be one of cost"),
    ] {
        let output = run(program, args);
        assert_refused(&output, cause);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn every_version_agrees_with_the_reference(seed: u64, x: u64, noise in "[0-9x+*\né]{0,7}") {
        let sample = sample::formulas(3, &mut Rng::new(seed));
        for text in [format!("{sample}{noise}"), sample] {
            for (name, version) in VERSIONS {
                prop_assert_eq!(version(&text, x), reference_sum(&text, x), "{}", name);
            }
        }
    }
}
