//! Every kernel against the format's definition.

mod common;

use common::{codecs, lengths, lists, model_decode, model_encode, seeded, values};
use lecture_14_stream_vbyte::{Codec, Error, Kernel, inputs, max_encoded_len};
use proptest::prelude::*;

fn assert_round_trip(values: &[u32], delta: bool) {
    let stream = model_encode(values, delta);
    for codec in codecs(delta) {
        let count = values.len();
        assert_eq!(codec.encode(values), stream, "{codec:?}, {count} integers");
        let expected = Ok((values.to_vec(), stream.len()));
        assert_eq!(codec.decode(&stream, count), expected, "{codec:?}");
    }
}

#[test]
fn the_published_example() {
    let values = [0, 100, 200, 300, 400, 500, 600, 700];
    let stream = [
        0x40, 0x55, 0x00, 0x64, 0xc8, 0x2c, 0x01, 0x90, 0x01, 0xf4, 0x01, 0x58, 0x02, 0xbc, 0x02,
    ];
    assert_eq!(model_encode(&values, false), stream);
    assert_round_trip(&values, false);
}

/// Without this, a broken check for the instructions would leave the vector code untested.
#[test]
fn the_kernels_that_this_processor_has_are_offered() {
    #[cfg(target_arch = "x86_64")]
    let count = 1
        + usize::from(is_x86_feature_detected!("ssse3"))
        + usize::from(is_x86_feature_detected!("avx2"));
    #[cfg(not(target_arch = "x86_64"))]
    let count = if cfg!(all(target_arch = "aarch64", target_endian = "little")) {
        3
    } else {
        1
    };
    assert_eq!(codecs(false).count(), count);
    assert_eq!(Kernel::fastest(), Kernel::ALL[count - 1]);
}

#[test]
fn every_length_of_every_list() {
    for (delta, values) in lengths(140).flat_map(lists) {
        assert_round_trip(&values, delta);
    }
}

#[test]
fn every_control_byte_in_every_place_of_a_block() {
    for skip in 0..8 {
        let controls = (0..skip).chain(0..256).chain(0..16);
        let value = |control: u32, lane: u32| {
            (0x8443_2211 + lane) >> (24 - 8 * (control >> (2 * lane) & 3))
        };
        let stored: Vec<u32> = controls
            .flat_map(|c| [0, 1, 2, 3].map(|l| value(c, l)))
            .collect();
        assert_round_trip(&stored, false);
        assert_round_trip(&inputs::totals(&stored), true);
    }
}

/// The tuned encoder has a short cut for a batch of one-byte integers.
#[test]
fn one_long_integer_among_short_ones() {
    for at in [0, 31, 32, 1023, 1024, 2047, 2048, 2100] {
        let mut stored: Vec<u32> = (0..2101).map(|i| i % 256).collect();
        stored[at] = 256;
        assert_round_trip(&stored, false);
        assert_round_trip(&inputs::totals(&stored), true);
    }
}

/// From 32 MiB on, the tuned decoder stores past the caches, if the output is aligned for that.
#[test]
fn a_huge_list_decodes_into_a_buffer_at_any_alignment() {
    // Groups of 1, 300, 70,000 and 2²⁴, and a last one that is not full.
    let (group, groups) = ([1, 300, 70_000, 1 << 24], (2 << 20) + 9);
    let data = &model_encode(&group, false)[1..];
    let stream = [vec![0b1110_0100; groups], data.repeat(groups)].concat();
    let count = 4 * groups - 1;
    let mut buffer = vec![0_u32; count + 4];
    let aligned = buffer.as_ptr().align_offset(16);
    for start in [aligned, aligned + 1] {
        let out = &mut buffer[start..][..count];
        assert!(Codec::plain().decode_into(&stream, out).is_ok());
        assert!(*out == group.repeat(groups)[..count]);
    }
}

#[test]
fn an_absurd_count_is_refused_before_allocating() {
    for count in [1 << 30, usize::MAX / 4, usize::MAX] {
        let refusal = Err(Error::Truncated { length: 64, count });
        assert_eq!(Codec::plain().decode(&[0; 64], count), refusal);
    }
    assert_eq!(max_encoded_len(usize::MAX), usize::MAX);
}

#[test]
fn a_small_output_buffer_is_refused() {
    let refusal = Err(Error::NoRoom {
        length: 21,
        needed: 22,
    });
    assert_eq!(Codec::plain().encode_into(&[1; 5], &mut [0; 21]), refusal);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_list_comes_back(values in values(), delta: bool) {
        assert_round_trip(&values, delta);
    }

    #[test]
    fn a_used_buffer_does_no_harm(values in values(), delta: bool, old: u8) {
        let stream = model_encode(&values, delta);
        let needed = max_encoded_len(values.len());
        for codec in codecs(delta) {
            let mut bytes = vec![old; needed + 40];
            prop_assert_eq!(codec.encode_into(&values, &mut bytes), Ok(stream.len()));
            prop_assert!(bytes.starts_with(&stream));
            prop_assert_eq!(&bytes[needed..], [old; 40]);

            let mut out = vec![u32::from(old); values.len()];
            prop_assert_eq!(codec.decode_into(&bytes, &mut out), Ok(stream.len()));
            prop_assert_eq!(&out, &values);
        }
    }

    #[test]
    fn a_stream_cut_short_is_refused(values in values(), delta: bool, cut in 1..40_usize) {
        prop_assume!(!values.is_empty());
        let stream = model_encode(&values, delta);
        let (length, count) = (stream.len().saturating_sub(cut), values.len());
        for codec in codecs(delta) {
            let refusal = Err(Error::Truncated { length, count });
            prop_assert_eq!(codec.decode(&stream[..length], count), refusal);
        }
    }

    #[test]
    fn random_bytes_mean_what_the_format_says(
        bytes in prop::collection::vec(any::<u8>(), 0..600),
        count in 0..200_usize,
        delta: bool,
    ) {
        for codec in codecs(delta) {
            prop_assert_eq!(codec.decode(&bytes, count).ok(), model_decode(&bytes, count, delta));
        }
    }
}
