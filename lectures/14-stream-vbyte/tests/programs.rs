//! The two programs, run as a user runs them.

mod common;

use common::{lists, model_encode};
use harness::testing::assert_refused;
use lecture_14_stream_vbyte::{Kernel, inputs};
use std::io::Write;
use std::process::{Child, Command, Output, Stdio};

const STREAM_VBYTE: &str = env!("CARGO_BIN_EXE_stream-vbyte");
const EXPERIMENTS: &str = env!("CARGO_BIN_EXE_vbyte-experiments");

fn start(program: &str, args: &str, stdout: impl Into<Stdio>) -> Child {
    let mut command = Command::new(program);
    command.args(args.split_whitespace()).stdout(stdout);
    command.stdin(Stdio::piped()).stderr(Stdio::piped());
    command.spawn().unwrap()
}

fn feed(mut child: Child, input: &[u8]) -> Output {
    // A program that refuses its arguments may be gone before it is fed.
    let _ = child.stdin.take().unwrap().write_all(input);
    child.wait_with_output().unwrap()
}

fn succeeds(program: &str, args: &str, input: &[u8]) -> Vec<u8> {
    let output = feed(start(program, args, Stdio::piped()), input);
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    assert!(output.status.success(), "{args}");
    output.stdout
}

fn assert_refuses(args: &str, input: &[u8], cause: &str) {
    assert_refused(
        &feed(start(STREAM_VBYTE, args, Stdio::piped()), input),
        cause,
    );
}

#[test]
fn integers_become_a_bare_stream_and_come_back() {
    for (delta, values) in [0, 1, 7, 30_001].into_iter().flat_map(lists) {
        let flag = if delta { "--delta" } else { "" };
        let raw: Vec<u8> = values.iter().flat_map(|v| v.to_le_bytes()).collect();
        let stream = succeeds(STREAM_VBYTE, &format!("encode {flag}"), &raw);
        assert_eq!(stream, model_encode(&values, delta));
        let args = format!("decode --count {} {flag}", values.len());
        assert_eq!(succeeds(STREAM_VBYTE, &args, &stream), raw);
    }
}

#[test]
fn bad_arguments_are_refused() {
    assert_refuses("", &[], "the command is missing");
    assert_refuses("squash", &[], "must be one of encode, decode");
    assert_refuses("encode --fast", &[], "unexpected argument");
    assert_refuses("encode --count 1", &[], "takes no --count");
    assert_refuses("decode", &[], "needs --count");
    assert_refuses("decode --count", &[], "needs a number");
    assert_refuses("decode --count -1", &[], "not a valid number");
    assert_refuses(
        "decode --count 99999999999999999999",
        &[],
        "not a valid number",
    );
}

#[test]
fn bad_input_is_refused() {
    assert_refuses("encode", &[1; 7], "byte 7, which is not a multiple of 4");
    assert_refuses("decode --count 1", &[], "ends at byte 0");
    assert_refuses("decode --count 2", &[0b0100, 1, 2], "ends at byte 3");
    assert_refuses("decode --count 268435456", &[0; 9], "ends at byte 9");
    assert_refuses("decode --count 2", &[0, 1, 2, 3], "past byte 3");
    assert_refuses("decode --count 0", &[0], "past byte 0");
}

#[test]
fn a_count_over_the_limit_is_refused_without_waiting_for_input() {
    let mut child = start(STREAM_VBYTE, "decode --count 268435457", Stdio::piped());
    let _still_open = child.stdin.take();
    assert_refused(&child.wait_with_output().unwrap(), "limit of 268435456");
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let mut child = start(STREAM_VBYTE, "encode", Stdio::piped());
    drop(child.stdout.take());
    let output = feed(child, &[0xff; 1 << 20]);
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    assert!(output.status.success());
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_reported() {
    let full = std::fs::File::options().write(true).open("/dev/full");
    let child = start(STREAM_VBYTE, "encode", full.unwrap());
    assert_refused(&feed(child, &[1; 8]), "standard output");
}

#[test]
fn each_measured_decoder_really_decodes() {
    let sum: u32 = inputs::one_or_two_bytes(250_000, 50).iter().sum();
    let kernels = Kernel::ALL.into_iter().filter(|k| k.is_available());
    for name in kernels.map(Kernel::name).chain(["vbyte"]) {
        let printed = succeeds(EXPERIMENTS, &format!("decode {name} 50 1"), &[]);
        assert_eq!(String::from_utf8(printed).unwrap(), format!("sum {sum}\n"));
    }
}
