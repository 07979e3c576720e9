//! The lecture's sweeps, on the global pool.

use std::hint::black_box;

use harness::{Sweep, print_samples};
use lecture_19_rayon::mandelbrot::Picture;
use lecture_19_rayon::{distinct, joins, maximum, total};
use rayon::prelude::*;

use crate::{pool, random_values};

const MANY: usize = 1 << 22;
const FEWER: usize = 1 << 20;

pub fn maximum() {
    let values = &random_values(MANY);
    let mut sweep = Sweep::nanoseconds("ns per value").rounds(9);
    for (name, version) in maximum::VERSIONS {
        sweep.case(name, MANY, move || version(black_box(values)));
    }
    sweep.print();
}

/// A higher limit makes a pixel dearer, so the dearest picture is smaller, to keep a sample short.
pub fn weight() {
    let mut sweep = Sweep::nanoseconds("ns per pixel");
    for limit in [1, 8, 64, 512, 4096] {
        let picture = Picture::new(if limit < 4096 { 256 } else { 128 }, limit);
        for (name, version) in total::VERSIONS {
            let call = move || version(black_box(picture));
            sweep.point(name, limit as usize, picture.pixels(), call);
        }
    }
    sweep.print();
}

pub fn length() {
    let values = random_values(MANY);
    let mut sweep = Sweep::nanoseconds("ns per call");
    for length in (6..=22).step_by(2).map(|power| 1 << power) {
        let values = &values[..length];
        sweep.point("sequential", length, 1, move || {
            maximum::sequential(black_box(values))
        });
        sweep.point("reduced", length, 1, move || {
            maximum::reduced(black_box(values))
        });
        sweep.point("coarse", length, 1, move || {
            maximum::coarse(black_box(values), 65_536)
        });
    }
    sweep.print();
}

pub fn cutoff() {
    let (values, one, two) = (&random_values(FEWER), pool(1), pool(2));
    let mut sweep = Sweep::nanoseconds("ns per value");
    for cutoff in [1, 16, 256, 4096, 65_536, FEWER] {
        for (name, pool) in [("one", &one), ("two", &two)] {
            let call = move || pool.install(|| joins::largest(black_box(values), cutoff));
            sweep.point(name, cutoff, FEWER, call);
        }
    }
    sweep.print();
}

/// There are 1,024 different values.
pub fn distinct() {
    let values: &[u32] = &Vec::from_iter(random_values(FEWER).iter().map(|value| value % 1024));
    let mut sweep = Sweep::nanoseconds("ns per value");
    for (name, version) in distinct::VERSIONS {
        sweep.case(name, FEWER, move || version(black_box(values)));
    }
    sweep.print();

    // A fold makes one result for each piece.
    let pieces = |_| {
        let largest = values.par_iter().fold(|| 0, |most, &v| v.max(most));
        largest.map(black_box).count() as f64
    };
    let samples: Vec<f64> = (0..101).map(pieces).collect();
    print_samples("pieces", None, "pieces", &samples);
}

/// Each call sorts a fresh copy.
pub fn sort() {
    type Sort = fn(&mut [u32]);
    let sorts: [(&str, Sort); 3] = [
        ("sequential", <[u32]>::sort_unstable),
        ("joined", joins::quicksort),
        ("library", <[u32]>::par_sort_unstable),
    ];
    let values = &random_values(FEWER);
    let mut sweep = Sweep::nanoseconds("ns per value").rounds(31);
    for (name, sort) in sorts {
        let mut copy = values.clone();
        sweep.case(name, FEWER, move || {
            copy.copy_from_slice(values);
            sort(black_box(&mut copy));
        });
    }
    sweep.print();
}
