//! `check` on questions and on the heap, with the real lab that has both.

use std::fs;
use std::process::Command;
use std::sync::LazyLock;

use crate::fixture::*;
use crate::term::Term;

const DIR: &str = "labs/heap-peak";
const PEAK: usize = 5;
const CHURN: usize = 6;

fn course() -> &'static Fixture {
    static COURSE: LazyLock<Fixture> = LazyLock::new(|| {
        let course = Fixture::new("questions");
        for file in catalog::files_under(&real(DIR)).unwrap() {
            let path = format!("{DIR}/{file}");
            course.write(&path, fs::read(real(&path)).unwrap());
        }
        let rules = format!("{DIR}/exercise.toml");
        course.replace(&rules, "08-memory-profiling", "01-tiny");
        // The lock file must have the new lab, and the cache its build, before tests share them.
        let settle = Command::new("cargo")
            .args(["update", "--quiet", "--workspace", "--offline"])
            .current_dir(&course.root)
            .status();
        assert!(settle.unwrap().success());
        assert_eq!(submit(&course, "broken", Some("student: staff")).code, 1);
        course
    });
    &COURSE
}

fn submit(course: &Fixture, code: &str, answers: Option<&str>) -> Ran {
    let dir = tempfile::tempdir().unwrap();
    fs::create_dir(dir.path().join("src")).unwrap();
    fs::write(dir.path().join("src/lib.rs"), code).unwrap();
    if let Some(answers) = answers {
        fs::write(dir.path().join("answers.txt"), answers).unwrap();
    }
    let mut command = course.command(&["check", "heap-peak", "--json", "--seed", "7", "--from"]);
    Ran::of(command.arg(dir.path()))
}

/// With code that does not compile, which is quick and must not matter to the questions.
fn answer(text: &str) -> Ran {
    submit(course(), "broken", Some(text))
}

fn staff(path: &str) -> String {
    course().read(&format!("{DIR}/staff/{path}"))
}

#[test]
fn answers_are_read_as_people_type_them() {
    let ran = answer(
        "\u{feff}Student = Staff\r\n\
         1. Peak size: 1,496,155 bytes\r\n\
         peak_owner: `Session()`  # I think\r\n\
         most-blocks: #12: 0x12457D: lab_heap_peak::given::checksum (given.rs:50)",
    );
    assert!(ran.outcome().starts_with("1 failed 3: pass pass pass"));
}

#[test]
fn an_answer_that_earns_nothing_is_told_its_line_and_never_the_key() {
    let ran = answer(
        "student: staff\npeak-size: 1.496\npeak-owner: caption or watermark\nmost-blocks caption\n",
    );
    assert!(ran.outcome().starts_with("1 failed 0: fail fail fail"));
    for (check, words) in [
        (0, "answers.txt:2: `1.496` is not right"),
        (0, "read as a decimal point"),
        (1, "answers.txt:3: `caption or watermark` cannot be read"),
        (2, "Line 4 was skipped"),
    ] {
        assert!(ran.message(check).contains(words), "{words}");
    }
    assert_eq!(ran.json()["checks"][1]["locations"][0]["line"], 3);
    for key in ["1500394", "session", "checksum"] {
        assert!(staff("solution/answers.txt").contains(key));
        assert!(!ran.stdout.contains(key), "{key}");
    }
}

#[test]
fn copied_answers_are_marked_against_ones_own_variant() {
    let ran = answer(&staff("solution/answers.txt").replace("staff", "ada7"));
    assert!(ran.message(0).contains("is not right for variant"));
}

#[test]
fn the_peak_and_the_churn_are_marked_apart_and_need_no_answers() {
    for (wrong, outcome, check, culprit) in [
        (
            "peak-only",
            "1 failed 5: fail fail fail pass pass pass fail",
            CHURN,
            "around.push",
        ),
        (
            "churn-only",
            "1 failed 4: fail fail fail pass pass fail pass",
            PEAK,
            "with_capacity",
        ),
    ] {
        let code = staff(&format!("wrong/{wrong}/src/lib.rs"));
        let ran = submit(course(), &code, None);
        assert_eq!(ran.outcome(), outcome);
        assert!(ran.message(0).contains("answers.txt cannot be read"));
        let line = code.lines().position(|line| line.contains(culprit));
        let blamed = &ran.json()["checks"][check]["locations"][0]["line"];
        assert_eq!(*blamed, line.unwrap() + 1, "{wrong}");
    }
}

#[test]
fn a_variant_from_a_handout_is_the_one_that_the_class_run_marks() {
    let term = Term::of(course());
    term.files.write(
        "private/course.toml",
        format!("term = 'spring'\n{}", course().read("course.toml")),
    );
    let staffs = catalog::Course::find(&course().root).unwrap();
    let staffs = classroom::lay_over(&staffs, &term.path("private")).unwrap();
    let chosen = [staffs.exercise("heap-peak").unwrap()];
    let handout = Fixture {
        root: term.path("handout"),
    };
    classroom::write_handout(&staffs, &chosen, &handout.root, |_, _| Ok(())).unwrap();
    assert!(!handout.root.join("labs/loop-order").exists());

    handout.write(&format!("{DIR}/answers.txt"), "student: ZMuller\n");
    handout.write(&format!("{DIR}/src/lib.rs"), "broken");
    let told = handout.run(&["check", "heap-peak", "--json"]).message(0);
    let variant = &told.split_once("Your variant is ").unwrap().1[..6];
    let kits = fs::read_dir(handout.root.join("target/course/kits")).unwrap();
    let driver = kits.flatten().next().unwrap().path().join("driver");
    let key = Ran::of(Command::new(driver).args(["key", variant])).stdout;

    term.files
        .write("roster.csv", "ID,SIS Login ID\n501,aexample\n502,zmuller\n");
    for entry in ["example_501_1", "muller_502_2"] {
        term.files.write(
            &format!("in/{entry}_answers.txt"),
            format!("student: ZMuller\n{key}"),
        );
        term.files.write(&format!("in/{entry}_lib.rs"), "broken");
    }
    let flags = [
        "--roster",
        "roster.csv",
        "--private",
        "private",
        "--waive",
        "peak",
        "--waive",
        "churn",
    ];
    assert_eq!(
        Ran::of(&mut term.grading("heap-peak", "out", &flags)).code,
        0
    );
    assert_eq!(term.outcome("502"), "failed 3");
    let copied = term.result("501");
    assert!(copied["status"] == "pending" && copied["checks"][0]["verdict"] == "fail");
}
