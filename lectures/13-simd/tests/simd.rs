//! Every version that this processor runs, against the definitions. Floats are small whole numbers,
//! so answers are exact in any order, except where rounding is the point.

use harness::Rng;
use lecture_13_simd::dispatch::{self, Find, versions};
use lecture_13_simd::inputs::{LINE, aligned, floats};
use lecture_13_simd::matmul::{self, COLS, ROWS, Shape};
use lecture_13_simd::{auto, opening, scalar, search, swar};

fn bytes(count: usize, rng: &mut Rng) -> Vec<u8> {
    (0..count).map(|_| rng.u32() as u8).collect()
}

/// Every length of tail, and both sides of each size of batch.
fn lengths() -> impl Iterator<Item = usize> {
    (0..140).chain([255, 256, 257, 1023, 1025, 4095, 4097, 8191, 8193, 20_000])
}

fn finds() -> Vec<(&'static str, Find)> {
    let mut finds: Vec<_> = versions().iter().map(|v| (v.name, v.find)).collect();
    finds.push(("tuned", search::find));
    finds
}

#[test]
fn sums_are_right_even_when_every_lane_is_full() {
    let mut rng = Rng::new(1);
    for length in lengths() {
        let random = bytes(length, &mut rng);
        let expected = random.iter().fold(0, |sum, &byte| sum + u64::from(byte));
        for version in versions() {
            let (name, full) = (version.name, vec![255; length]);
            assert_eq!((version.sum)(&random), expected, "{name}, {length}");
            assert_eq!((version.sum)(&full), 255 * length as u64, "{name}");
        }
    }
}

#[test]
fn dot_products_are_right() {
    let mut rng = Rng::new(2);
    for length in lengths() {
        let (a, b) = (floats(length, &mut rng), floats(length, &mut rng));
        let expected: u32 = (0..length).map(|i| a[i] as u32 * b[i] as u32).sum();
        let dots = versions()
            .into_iter()
            .filter_map(|v| Some((v.name, v.dot?)));
        for (name, dot) in dots.chain([("dispatch", dispatch::dot as dispatch::Dot)]) {
            assert_eq!(dot(&a, &b), expected as f32, "{name}, {length}");
        }
    }
}

#[test]
fn dot_products_of_bytes_are_right() {
    let mut rng = Rng::new(3);
    for length in lengths() {
        let (a, b) = (bytes(length, &mut rng), bytes(length, &mut rng));
        let expected = (0..length).map(|i| a[i] as u64 * b[i] as u64).sum();
        let full = vec![255; length];
        for dot in [scalar::dot_bytes, swar::dot_bytes] {
            assert_eq!(dot(&a, &b), expected, "{length}");
            assert_eq!(dot(&full, &full), 255 * 255 * length as u64);
        }
    }
}

#[test]
fn dot_products_refuse_unequal_lengths() {
    for dot in versions().into_iter().filter_map(|version| version.dot) {
        assert!(std::panic::catch_unwind(|| dot(&[1.0; 64], &[1.0; 32])).is_err());
    }
}

#[test]
fn the_order_of_additions_matters_as_the_chapter_says() {
    assert_eq!(opening::sum_floats(&[1e8, -1e8, 1.0]), 1.0);
    assert_eq!(opening::sum_floats(&[-1e8, 1.0, 1e8]), 0.0);

    // Once a total reaches 2^24, adding one changes nothing. Other lanes still count.
    let mut numbers = [1.0; 32];
    numbers[0] = 16_777_216.0;
    assert_eq!(scalar::dot(&numbers, &[1.0; 32]), 16_777_216.0);
    assert_eq!(auto::dot(&numbers, &[1.0; 32]), 16_777_246.0);
}

#[test]
fn a_search_finds_the_first_match_at_any_position() {
    let finds = finds();
    for length in (0..70).chain([127, 128, 129, 160, 161, 300]) {
        let mut haystack = vec![b'a'; length];
        for at in (0..length).rev() {
            haystack[at] = b'\n';
            for (name, find) in &finds {
                assert_eq!(find(&haystack, b'\n'), Some(at), "{name}, {length}");
            }
        }
    }
}

#[test]
fn the_tuned_search_sees_all_of_its_slice_and_no_more_at_any_alignment() {
    let mut buffer = [0; 400];
    for start in 1..=32 {
        for length in [0, 7, 8, 15, 16, 32, 33, 64, 65, 127, 128, 129, 161, 290] {
            buffer.fill(0);
            let haystack = &mut buffer[start..][..length];
            haystack.fill(1);
            assert_eq!(search::find(haystack, 0), None, "{start}, {length}");
            for at in 0..length {
                haystack[at] = 0;
                assert_eq!(search::find(haystack, 0), Some(at), "{start}, {length}");
                haystack[at] = 1;
            }
        }
    }
}

#[test]
fn a_search_finds_any_byte_among_any_others() {
    let mut rng = Rng::new(4);
    for needle in 0..=255 {
        let haystack = bytes(rng.below(600), &mut rng);
        let expected = (0..haystack.len()).find(|&at| haystack[at] == needle);
        for (name, find) in finds() {
            assert_eq!(find(&haystack, needle), expected, "{name}, {needle}");
        }
    }
}

#[test]
fn a_borrow_between_lanes_does_not_mislead_swar() {
    assert_eq!(swar::find_in_word([1, 1, 0, 1, 1, 1, 1, 1], 0), Some(2));
    assert_eq!(
        swar::find_in_word([1, 0x80, 0x81, 0xff, 1, 1, 1, 1], 0),
        None
    );
}

#[test]
fn products_are_right_across_the_edges_of_tiles_and_blocks() {
    let mut rng = Rng::new(5);
    let shapes = [
        (0, 3, 3),
        (3, 0, 3),
        (3, 3, 0),
        (1, 1, 1),
        (6, 4, 16),
        (5, 7, 15),
        (13, 9, 33),
        (7, 512, 16),
        (7, 1030, 17),
        (7, 5, 2050),
        (1, 514, 1025),
    ];
    for (m, k, n) in shapes {
        let (a, b) = (floats(m * k, &mut rng), floats(k * n, &mut rng));
        let cell = |at: usize| (0..k).map(|p| a[at / n * k + p] * b[p * n + at % n]).sum();
        let expected: Vec<f32> = (0..m * n).map(cell).collect();
        for (name, product) in matmul::VERSIONS {
            let mut c = vec![f32::NAN; m * n];
            product(Shape { m, k, n }, &a, &b, &mut c);
            assert!(c == expected, "{name}, {m} by {k} by {n}");
        }
    }
}

#[test]
fn padding_does_not_spread_an_infinity() {
    let (mut a, b) = ([1.0; 7 * 3], [1.0; 3 * 17]);
    a[3] = f32::INFINITY;
    for (name, product) in matmul::VERSIONS {
        let mut c = [0.0; 7 * 17];
        product(Shape { m: 7, k: 3, n: 17 }, &a, &b, &mut c);
        for (row, cells) in c.chunks(17).enumerate() {
            let expected = if row == 1 { f32::INFINITY } else { 3.0 };
            assert_eq!(cells, [expected; 17], "{name}, row {row}");
        }
    }
}

#[test]
fn products_refuse_lengths_that_do_not_fit() {
    for (name, product) in matmul::VERSIONS {
        for [a, b, c] in [[3, 4, 4], [4, 5, 4], [4, 4, 0]] {
            let (a, b) = (vec![0.0; a], vec![0.0; b]);
            let multiply = || product(Shape::square(2), &a, &b, &mut vec![0.0; c]);
            assert!(std::panic::catch_unwind(multiply).is_err(), "{name}");
        }
    }
}

#[test]
fn the_kernel_runs_alone_wherever_there_are_vectors() {
    let tile = matmul::tile(&[[2.0; ROWS]; 5], &[[3.0; COLS]; 5]);
    let expected = dispatch::instruction_set().map(|_| [[30.0; COLS]; ROWS]);
    assert_eq!(tile, expected);
}

#[test]
fn aligned_slices_start_on_a_line() {
    let numbers = [0.0_f32; 64];
    for skip in 0..16 {
        let slice = aligned(&numbers[skip..], 20);
        assert_eq!((slice.as_ptr().addr() % LINE, slice.len()), (0, 20));
    }
}
