//! `check` and `list` on honest work.

use std::fs;

use serde_json::json;

use crate::fixture::*;

const FULL_MARKS: &str = "0 passed 10: pass pass pass";

#[test]
fn the_starter_is_told_what_was_measured_what_is_needed_and_where() {
    let starter = shared().read(LIB);
    let ran = shared().grade(&starter);
    assert_eq!(ran.outcome(), "1 failed 4: pass pass fail");
    let report = ran.json();
    for (field, expected) in [
        ("schema", json!(1)),
        ("exercise", json!(LAB)),
        ("max_score", json!(10)),
        ("seed", json!("7")),
        ("hidden_tests", json!(true)),
    ] {
        assert_eq!(report[field], expected, "{field}");
    }
    assert!(report["tools"]["valgrind"].is_string() && report["machine"]["cpu"].is_string());

    let count = &report["checks"][2];
    assert_eq!(
        (&count["instrument"], &count["target"]),
        (&json!("count"), &json!(7.0))
    );
    assert!((0.98..=1.02).contains(&count["ratio"].as_f64().unwrap()));
    let message = ran.message(2);
    assert!(
        message.contains("L1 misses against the baseline's")
            && message.contains("Full marks need 7x")
    );
    // The read is inlined from the standard library, and must still be charged to this line.
    let line = starter
        .lines()
        .position(|line| line.contains("grid[row"))
        .unwrap()
        + 1;
    assert!(message.contains(&format!(
        "src/lib.rs:{line} has 50% of the L1 misses, about 1 for each cell"
    )));
}

#[test]
fn the_cost_of_a_library_call_lands_on_the_calling_line() {
    let ran = shared().grade(solution_after(
        "for _ in 0..6 { std::hint::black_box(grid.to_vec()); }",
    ));
    assert_eq!(ran.outcome(), "1 failed 6: pass pass fail");
    assert_eq!(ran.json()["checks"][2]["locations"][0]["line"], 4);
}

#[test]
fn a_file_gets_the_same_report_however_it_was_saved() {
    let source = format!("// café\n{}", staff_answer("solution"));
    let clean = shared().grade(&source);
    assert_eq!(clean.outcome(), FULL_MARKS);

    let windows = format!("\u{feff}{}", source.replace('\n', "\r\n"));
    assert_eq!(shared().grade(&windows).stdout, clean.stdout);
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(shared().grade(utf16).stdout, clean.stdout);
    let latin1: Vec<u8> = source.chars().map(|c| c as u8).collect();
    assert_eq!(shared().grade(latin1).outcome(), FULL_MARKS);
}

#[test]
fn prints_and_warnings_cost_nothing() {
    let ran = shared().grade(solution_after(
        "let unused = 1; print!(\"{width}\"); dbg!(grid.len());",
    ));
    assert_eq!(ran.outcome(), FULL_MARKS);
}

#[test]
fn fewer_misses_cannot_be_bought_with_instructions() {
    let waste = "for step in 0..grid.len() * 15 { std::hint::black_box(step); }";
    let ran = shared().grade(solution_after(waste));
    assert_eq!(ran.outcome(), "1 failed 4: pass pass fail");
    assert!(ran.json()["checks"][2]["ratio"].as_f64().unwrap() > 8.0);
    assert!(
        ran.message(2)
            .contains("above 4x this check gives no marks")
    );
}

#[test]
fn memcheck_names_the_line_that_reads_too_far() {
    let wrong = "labs/stream-vbyte/staff/wrong/reads-past-the-end";
    let ran = shared().run(&["check", "stream-vbyte", "--json", "--from", wrong]);
    assert_eq!(ran.outcome(), "1 failed 2: pass pass fail blocked");
    let source = shared().read(&format!("{wrong}/src/lib.rs"));
    let line = source
        .lines()
        .position(|line| line.contains("unsafe {"))
        .unwrap()
        + 1;
    assert!(
        ran.message(2)
            .contains(&format!("src/lib.rs:{line}: Invalid read"))
    );
}

#[test]
fn progress_follows_the_working_copy_and_never_its_timestamp() {
    let course = Fixture::new("progress");
    let listed = || course.run(&["list", "--json"]).json()["exercises"][1].clone();
    let expected = json!({
        "name": LAB, "kind": "lab", "dir": "labs/loop-order", "editable": ["src/lib.rs"], "max_score": 10,
        "title": "Loop order", "lecture": "01-tiny", "graded": true, "part": "Foundations",
        "status": null, "score": null,
    });
    assert_eq!(listed(), expected);

    let check_here = || {
        Ran::of(
            course
                .command(&["check"])
                .current_dir(course.root.join("labs/loop-order/src")),
        )
    };
    let first = check_here();
    assert!(
        first.code == 1 && first.stderr.contains("Preparing") && !first.stdout.contains('\x1b')
    );
    course.write(LIB, staff_answer("solution"));
    let file = fs::File::options()
        .write(true)
        .open(course.root.join(LIB))
        .unwrap();
    file.set_modified(std::time::UNIX_EPOCH).unwrap();
    assert!(course.run(&["list"]).stdout.contains("4/10, edited since"));
    let second = check_here();
    assert!(
        second.code == 0 && !second.stderr.contains("Preparing"),
        "the baseline's build is cached"
    );

    assert_eq!(course.grade("broken").code, 1);
    assert_eq!(
        listed()["score"],
        10,
        "--from is not the student's own progress"
    );
}

#[test]
fn usage_errors_exit_2_with_the_cause() {
    for (args, cause) in [
        (&["check", "loop-ordr"][..], "did you mean loop-order?"),
        (&["check"], "name an exercise"),
        (
            &["check", LAB, "--json", "--from", "nowhere"],
            "nowhere/src/lib.rs: this editable file is missing",
        ),
        (&["check", LAB, "--seed", "many"], "invalid value 'many'"),
        (&["chek"], "'check'"),
        (&["measure", "tiny"], "did you mean 01-tiny?"),
        (&["demo", "tiyn"], "did you mean tiny?"),
        (
            &["verify", "labs/loop-ordr"],
            "did you mean labs/loop-order?",
        ),
        (&["list", "--course", "/"], "no course.toml"),
    ] {
        let ran = shared().run(args);
        assert!(
            ran.code == 2 && ran.stdout.is_empty() && ran.stderr.contains(cause),
            "{args:?}"
        );
    }
    let linked = tempfile::tempdir().unwrap();
    std::os::unix::fs::symlink(
        real("labs/loop-order/staff/solution/src"),
        linked.path().join("src"),
    )
    .unwrap();
    let link = Ran::of(
        shared()
            .command(&["check", LAB, "--from"])
            .arg(linked.path()),
    );
    assert!(link.code == 2 && link.stderr.contains("outside the submission"));
    let huge = shared().grade(vec![b' '; 2 << 20]);
    assert!(huge.code == 2 && huge.stderr.contains("over the limit of 1 MiB"));
}

#[test]
fn a_broken_exercise_is_never_the_students_failure() {
    let course = Fixture::new("broken");
    let file = "labs/loop-order/exercise.toml";
    course.replace(file, "\"tall\"", "\"no-such-case\"");
    let ran = course.grade(staff_answer("solution"));
    assert_eq!(ran.outcome(), "4 error 2: pass inconclusive inconclusive");
    assert!(
        ran.json()["error"]
            .as_str()
            .unwrap()
            .contains("no-such-case")
    );

    course.replace(file, "title =", "titel =");
    let ran = course.run(&["check", LAB]);
    assert!(
        ran.code == 2
            && ran
                .stderr
                .contains("exercise.toml:2: unknown field `titel`")
    );
}
