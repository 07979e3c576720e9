//! The primer shows `rejected/NAME.txt` as what rustc says about `rejected/NAME.rs`. These tests
//! check that it does, and that each mend which the primer suggests compiles.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

const CRATE: &str = env!("CARGO_MANIFEST_DIR");
const SCRATCH: &str = env!("CARGO_TARGET_TMPDIR");

fn read(file: &str) -> String {
    let text = fs::read_to_string(Path::new(CRATE).join(file));
    text.expect(file).replace("\r\n", "\n")
}

fn compile(file: &Path) -> Output {
    Command::new("rustc")
        .args(["--edition=2024", "--crate-type=lib", "--emit=metadata"])
        .args(["--color=never", "--diagnostic-width=140"])
        .args(["--out-dir", SCRATCH])
        .arg(file)
        .current_dir(CRATE)
        .output()
        .expect("rustc must be on the PATH")
}

fn assert_rejected_as_shown(name: &str) {
    let output = compile(Path::new(&format!("rejected/{name}.rs")));
    assert!(!output.status.success(), "rejected/{name}.rs compiles");
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(
        said == read(&format!("rejected/{name}.txt")),
        "rejected/{name}.txt is out of date; rustc now says:\n{said}"
    );
}

fn assert_mended_by(name: &str, edits: &[(&str, &str)]) {
    let mut source = read(&format!("rejected/{name}.rs"));
    for (old, new) in edits {
        assert!(source.contains(old), "rejected/{name}.rs has no `{old}`");
        source = source.replace(old, new);
    }
    let file = Path::new(SCRATCH).join(format!("mended_{name}.rs"));
    fs::write(&file, source).unwrap();
    let output = compile(&file);
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{said}");
}

#[test]
fn a_moved_vector_cannot_be_used() {
    assert_rejected_as_shown("moved");
    let edits = [
        ("total(laps: Vec<u32>)", "total(laps: &[u32])"),
        ("total(laps)", "total(&laps)"),
    ];
    assert_mended_by("moved", &edits);
    assert_mended_by("moved", &[("total(laps)", "total(laps.clone())")]);
}

#[test]
fn a_borrowed_vector_cannot_grow() {
    assert_rejected_as_shown("dangling");
    assert_mended_by("dangling", &[("&laps[0]", "laps[0]"), ("*first", "first")]);
}
