//! `verify` and `demo` must notice each way in which an exercise or a demo can be wrong.

use std::fs;

use crate::fixture::*;

#[test]
fn every_flaw_of_an_exercise_is_found() {
    let course = Fixture::new("flawed-exercise");
    let staff = |path: &str| format!("labs/loop-order/staff/{path}");
    course.write(LIB, "// edited");
    course.replace(
        "labs/loop-order/exercise.toml",
        "ratio = 7.0",
        "ratio = 10.0",
    );
    course.write(
        &staff("also-right/strips/src/lib.rs"),
        staff_answer("wrong/one-array"),
    );
    course.write(
        &staff("wrong/one-array/src/lib.rs"),
        staff_answer("solution"),
    );
    course.write(&staff("wrong/plain-addition/src/lib.rs"), "broken");
    course.replace(
        &staff("wrong/along-the-rows/wrong.toml"),
        "answer",
        "l1-misses",
    );
    fs::remove_file(course.root.join(staff("debrief.md"))).unwrap();

    let ran = course.run(&["verify", "labs/loop-order"]);
    assert_eq!(ran.code, 1);
    for flaw in [
        "not true: the starter equals baseline/",
        "not true: it has a debrief",
        "also-right/in-place has under 20% of headroom",
        "also-right/strips must get full marks, and fails l1-misses",
        "wrong/one-array must fail l1-misses, and got pass",
        "wrong/plain-addition: Your code does not compile",
        "wrong/along-the-rows must fail l1-misses, and got blocked: it fails tests first",
    ] {
        assert!(ran.stdout.contains(&format!("FAILED  {flaw}")), "{flaw}");
    }
    assert!(ran.stdout.contains(" 7 failed") && !ran.stdout.contains("stream-vbyte"));
}

#[test]
fn a_demo_runs_and_must_keep_to_its_outcomes() {
    let course = Fixture::new("demo");
    let whole = course.run(&["demo", "tiny"]);
    assert!(
        whole.code == 0
            && whole.stdout.contains("$ tiny-demo\nsum 45\n")
            && whole.stdout.contains("Step 3 of 3")
    );
    let one = course.run(&["demo", "tiny", "--step", "2"]);
    assert!(one.stdout.contains("Step 2 of 3") && !one.stdout.contains("Step 3"));
    assert_eq!(course.run(&["demo", "tiny", "--step", "4"]).code, 2);
    assert_eq!(course.run(&["verify", "live-coding"]).code, 0);

    course.replace("live-coding/tiny/demo.toml", "sum 45", "sum 46");
    course.replace("live-coding/tiny/demo.toml", "exit = 9", "exit = 0");
    course.replace(
        "live-coding/tiny/demo.toml",
        r#"["sum"]"#,
        r#"["sum"], deadlocks = true"#,
    );
    let ran = course.run(&["verify", "live-coding/tiny"]);
    assert!(
        ran.stdout
            .contains("Two: it exited with code 0, and should deadlock")
    );
    assert_eq!(ran.code, 1);
    assert!(ran.stdout.contains("One: it did not print \"sum 46\""));
    assert!(
        ran.stdout
            .contains("Three: it exited with code 9, and should exit with code 0")
    );
}
