//! The graders for Gradescope and Classroom 50, each run in a copy of its service's layout. The tool
//! is put where `setup.sh` would build it.

use std::fs::{self, File};
use std::os::unix::fs::symlink;
use std::path::Path;
use std::process::Command;

use serde_json::json;

use crate::fixture::*;
use crate::machines::path_without;
use crate::term::*;

fn install_tool(bundle: &Path) {
    let dir = bundle.join("course/target/tool");
    fs::create_dir_all(&dir).unwrap();
    symlink(env!("CARGO_BIN_EXE_course"), dir.join("course")).unwrap();
}

#[test]
fn gradescope_gets_hidden_tests_and_a_held_mark_is_provisional() {
    if !has_sandbox() {
        return;
    }
    let term = Term::of(shared());
    assert_eq!(
        term.run(&["export", "gradescope", LAB, "--out", "grader.zip"])
            .code,
        0
    );
    let mut bundle = zip::ZipArchive::new(File::open(term.path("grader.zip")).unwrap()).unwrap();
    bundle.extract(term.path("source")).unwrap();
    install_tool(&term.path("source"));
    assert_eq!(
        Ran::of(&mut Command::new(term.path("source/setup.sh"))).code,
        0
    );
    fs::create_dir(term.path("results")).unwrap();
    let users = json!({"users": [{"id": 1, "name": "Ada", "email": "ada@example.edu"}]});
    term.files
        .write("submission_metadata.json", users.to_string());

    let submit = |code| {
        term.files.write("submission/lib.rs", code);
        let mut script = Command::new(term.path("source/run_autograder"));
        assert_eq!(
            Ran::of(script.env("AUTOGRADER_ROOT", &term.files.root)).code,
            0
        );
        term.json("results/results.json")
    };
    let results = submit(solution_after("assert!(width != 129);"));
    assert_eq!(
        (&results["score"], &results["output_format"]),
        (&json!(2), &json!("text"))
    );
    assert_eq!(results["tests"][0]["status"], "failed");
    assert!(!results.to_string().contains("edges_of_tiles"));

    let results = submit(solution_after("std::env::args().count();"));
    assert_eq!(
        (&results["score"], &results["tests"][2]["name"]),
        (&json!(0), &json!("l1-misses (provisional)"))
    );
    assert!(
        results["output"]
            .as_str()
            .unwrap()
            .starts_with("This mark is provisional.")
    );
}

#[test]
fn classroom_50_gets_nothing_of_the_staffs_and_exits_0_on_a_pending_mark() {
    let term = Term::of(shared());
    assert_eq!(
        term.run(&["export", "classroom50", LAB, "--out", "bundle"])
            .code,
        0
    );
    let names = catalog::files_under(&term.path("bundle")).unwrap();
    assert!(
        !names
            .iter()
            .any(|it| it.contains("staff") || it.contains("stream-vbyte"))
    );
    install_tool(&term.path("bundle"));
    term.files
        .write(&format!("checkout/{LIB}"), staff_answer("solution"));

    // A Valgrind that is installed, and does not work.
    let path = path_without("valgrind");
    symlink("/bin/false", path.path().join("valgrind")).unwrap();
    let mut script = Command::new("python3");
    script
        .arg(term.path("bundle/autograder.py"))
        .current_dir(term.path("checkout"));
    let fields = [
        "CLASSROOM",
        "ASSIGNMENT",
        "ASSIGNMENT_TYPE",
        "OWNER",
        "COMMIT_URL",
        "RELEASE_URL",
        "REVIEW_URL",
    ];
    script.envs(fields.map(|name| (name, name.to_lowercase())));
    script
        .env("SUBMISSION_TAG", "submit/1")
        .env("PATH", path.path());
    assert_eq!(
        Ran::of(script.env("CLASSROOM50_BUNDLE_DIR", term.path("bundle"))).code,
        0
    );

    let mut result = term.json("checkout/result.json");
    let time = result["datetime"].take();
    let shape = time
        .as_str()
        .unwrap()
        .replace(|c: char| c.is_ascii_digit(), "0");
    assert_eq!(shape, "0000-00-00T00:00:00Z");
    let test = |name, passed, score, most| json!({"test-name": name, "passed": passed, "score": score, "max-score": most});
    let expected = json!({
        "schema": "classroom50/result/v1", "classroom": "classroom", "assignment": "assignment",
        "assignment_type": "assignment_type", "owner": "owner", "submission": "submit/1", "commit": "commit_url",
        "release": "release_url", "review": "review_url", "datetime": null, "score": 4, "max-score": 10,
        "tests": [test("tests", true, 2, 2), test("answer", true, 2, 2), test("l1-misses (provisional)", false, 0, 6)],
    });
    assert_eq!(result, expected);
}

#[test]
fn junit_counts_its_cases_and_skips_what_is_pending() {
    let term = graded();
    term.run(&["export", "junit", "out", "--out", "all.xml"]);
    term.run(&[
        "grade-one",
        LAB,
        "--from",
        "in/sosample",
        "--format",
        "junit",
        "--out",
        "one.xml",
        "--no-sandbox",
    ]);
    let counts = |file| {
        let xml = term.files.read(file);
        assert!(xml.contains("<skipped message=\"This mark is provisional."));
        let document = roxmltree::Document::parse(&xml).unwrap();
        let suites = document
            .descendants()
            .filter(|it| it.has_tag_name("testsuite"));
        let keys = ["name", "tests", "failures", "errors", "skipped"];
        Vec::from_iter(suites.map(|suite| keys.map(|key| suite.attribute(key).unwrap()).join(" ")))
    };
    let all = [
        "loop-order.aexample 3 0 0 0",
        "loop-order.sosample 3 0 0 3",
        "loop-order.zmuller 3 2 0 0",
    ];
    assert_eq!(counts("all.xml"), all);
    assert_eq!(counts("one.xml"), [all[1]]);
}
