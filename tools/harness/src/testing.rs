//! Assertions that the tests of many lectures make.

use std::fmt::Display;
use std::process::Output;
use std::str::FromStr;
use std::{env, fs};

/// Panics unless the program ended through [`crate::fail`], named `cause` and printed nothing else.
#[track_caller]
pub fn assert_refused(output: &Output, cause: &str) {
    let said = String::from_utf8_lossy(&output.stderr);
    let is_one_line = said.lines().count() == 1 && output.stdout.is_empty();
    assert!(
        output.status.code() == Some(2) && is_one_line && said.contains(cause),
        "expected code 2 and one line with {cause:?}: {output:?}"
    );
}

/// Panics unless `file` holds `trace`, a stepper's JSON. With `REWRITE_TRACES` set, it writes the file first.
#[track_caller]
pub fn assert_committed<T: Display + FromStr + PartialEq>(file: &str, trace: T) {
    if env::var_os("REWRITE_TRACES").is_some() {
        fs::write(file, format!("{trace:#}\n")).expect("the folder of traces can be written");
    }
    let committed = fs::read_to_string(file).unwrap_or_default().parse();
    assert!(
        committed.ok() == Some(trace),
        "{file} is not what the code does. To rewrite it, run this test with REWRITE_TRACES=1."
    );
}
