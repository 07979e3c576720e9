//! `new`

use std::process::Command;

use crate::fixture::*;

#[test]
fn what_new_writes_passes_verify_and_the_linters() {
    let course = Fixture::new("new");
    assert_eq!(course.run(&["new", "lecture", "02-sevens"]).code, 0);
    assert_eq!(course.run(&["new", "assignment", "visitors"]).code, 0);
    assert!(
        course
            .read("assignments/visitors/exercise.toml")
            .contains("\"02-sevens\"")
    );
    assert_eq!(
        course
            .run(&["verify", "lectures/02-sevens", "assignments"])
            .code,
        0
    );
    for words in [
        "fmt --check",
        "clippy --locked --all-targets -- -Dwarnings",
        "test --locked",
    ] {
        let (verb, rest) = words.split_once(' ').unwrap();
        let mut cargo = Command::new("cargo");
        cargo
            .args([verb, "-p", "lecture-02-sevens", "-p", "assignment-visitors"])
            .args(rest.split(' '));
        let ran = Ran::of(
            cargo
                .current_dir(&course.root)
                .env_remove("CARGO_TARGET_DIR"),
        );
        assert_eq!(ran.code, 0, "{words}");
    }

    for (kind, name, words) in [
        ("lab", "visitors", "exists already"),
        ("lab", "../Escape", "lower-case letters"),
        ("lecture", "02-other", "is 02-sevens already"),
        ("lecture", "other", "two digits"),
    ] {
        let ran = course.run(&["new", kind, name]);
        assert!(ran.code == 2 && ran.stderr.contains(words), "{name}");
    }
}
