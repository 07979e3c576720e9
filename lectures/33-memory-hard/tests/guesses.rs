use std::process::Command;

use lecture_33_memory_hard::pins::{hash, search};
use lecture_33_memory_hard::rainbow::Table;
use lecture_33_memory_hard::salsa::salsa;
use lecture_33_memory_hard::scrypt::{fill_and_wander, scrypt, thrifty};
use lecture_33_memory_hard::work::{mine, proves};

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// RFC 7914, section 8.
#[test]
fn salsa_gives_the_rfcs_vector() {
    let input = "7e879a214f3ec9867ca940e641718f26baee555b8c61c1b50df846116dcd3b1d\
                 ee24f319df9b3d8514121e4b5ac5aa3276021d2909c74829edebc68db8b8c25e";
    let word = |i: usize| {
        u32::from_str_radix(&input[8 * i..][..8], 16)
            .unwrap()
            .swap_bytes()
    };
    assert_eq!(
        hex(salsa(std::array::from_fn(word))
            .map(u32::to_le_bytes)
            .as_flattened()),
        "a41f859c6608cc993b81cacb020cef05044b2181a2fd337dfd7b1c6396682f29\
         b4393168e3c9e6bcfe6bc5b7a06d96bae424cc102c91745c24ad673dc7618f81"
    );
}

/// RFC 7914, section 12.
#[test]
fn scrypt_gives_the_rfcs_vectors() {
    let mut key = [0; 64];
    scrypt::<1>(b"", b"", 16, 1, &mut key).unwrap();
    assert_eq!(
        hex(&key),
        "77d6576238657b203b19ca42c18a0497f16b4844e3074ae8dfdffa3fede21442\
         fcd0069ded0948f8326a753a0fc81f17e8d3e0fb2e0d3628cf35e20c38d18906"
    );
    scrypt::<8>(b"password", b"NaCl", 1024, 16, &mut key).unwrap();
    assert_eq!(
        hex(&key),
        "fdbabe1c9d3472007856e7190d01e9fe7c6ad7cbc8237830e77376634b373162\
         2eaf30d92e22a3886ff109279d9830dac727afb94a83ee6d8360cbdfa2cc0640"
    );
}

#[test]
fn scrypt_refuses_bad_parameters() {
    for (n, p) in [
        (0, 1),
        (1, 1),
        (24, 1),
        (16, 0),
        (1 << 24, 1),
        (16, usize::MAX),
    ] {
        assert!(scrypt::<1>(b"", b"", n, p, &mut [0]).is_err(), "{n} {p}");
    }
}

#[test]
fn a_thinner_table_changes_only_the_work() {
    let (seed, n) = ([[[3; 16]; 2]; 2], 256);
    for stride in [1, 2, 7, 16] {
        let (block, mixes) = thrifty(seed, n, stride);
        assert_eq!(block, fill_and_wander(seed, n));
        let expected = (n * (stride + 3) / 2) as f64;
        assert!(
            (mixes as f64 / expected - 1.0).abs() < 0.1,
            "{stride}: {mixes}"
        );
    }
}

#[test]
fn a_pin_is_hashed_as_its_six_digits() {
    assert!(hex(&hash(b"", 123_456)).starts_with("8d969eef6ecad3c29a3a629280e686cf"));
    assert_eq!(search(b"salt", &hash(b"salt", 42)), Some(42));
}

#[test]
fn the_table_finds_what_its_chains_hold_and_nothing_salted() {
    let table = Table::build(100, 20);
    for pin in 0..20 {
        assert_eq!(table.look_up(&hash(b"", pin), &mut 0), Some(pin));
        assert_eq!(table.look_up(&hash(b"salt", pin), &mut 0), None);
    }
    // Beside their starts, these chains hold about a fiftieth of all PINs.
    let short = Table::build(10_000, 3);
    let found =
        (500_000..502_000).filter(|&pin| short.look_up(&hash(b"", pin), &mut 0) == Some(pin));
    assert!((20..80).contains(&found.count()));
}

#[test]
fn mining_finds_the_first_proof() {
    let nonce = mine(b"block", 10).unwrap();
    assert!(nonce > 0 && proves(b"block", nonce, 10) && !proves(b"other", nonce, 10));
    assert!((0..nonce).all(|earlier| !proves(b"block", earlier, 10)));
}

#[test]
fn the_program_runs_and_refuses_bad_arguments_in_one_line() {
    let run = |args: &str| {
        let mut program = Command::new(env!("CARGO_BIN_EXE_guesses"));
        program.args(args.split(' ')).output().unwrap()
    };
    for args in ["search 7", "scrypt 2"] {
        let output = run(args);
        assert!(
            output.status.success() && output.stderr.is_empty(),
            "{args}"
        );
    }
    for args in ["search 1000000", "scrypt 21", "sweep"] {
        harness::testing::assert_refused(&run(args), "error: ");
    }
}
