//! `grade` and `merge`.

use std::fs::{self, File};
use std::process::Stdio;
use std::time::{Duration, SystemTime};

use crate::fixture::*;
use crate::machines::path_without;
use crate::term::*;

#[test]
fn everybody_gets_a_result_and_no_student_sees_a_hidden_test_or_the_seed() {
    let term = graded();
    assert_eq!(term.line("aexample"), "marked,10,10,10,,,2,2,6,");
    assert_eq!(term.line("zmuller"), "marked,2,10,2,,,0,2,0,");
    assert!(
        term.line("sosample")
            .starts_with("pending,,10,,0,10,,,,\"It is not clear")
    );
    assert_eq!(term.line("nshow"), "missing,,10,,,,,,,");
    assert!(!term.files.read("out/marks.csv").contains("teacher"));

    let own = term.files.read("out/results/zmuller.json");
    assert_eq!(
        term.run(&["export", "junit", "out", "--out", "all.xml"])
            .code,
        0
    );
    assert_eq!(
        term.run(&["export", "feedback", "out", "--out", "back.zip"])
            .code,
        0
    );
    let mut pack = zip::ZipArchive::new(File::open(term.path("back.zip")).unwrap()).unwrap();
    pack.extract(term.path("back")).unwrap();
    for name in [
        "out/feedback/zmuller.json",
        "out/feedback/zmuller.html",
        "back/zmuller.html",
        "all.xml",
    ] {
        let copy = term.files.read(name);
        assert!(copy.contains("Every public test passed"), "{name}");
        for secret in [SEED, "width 129", "edges_of_tiles"] {
            assert!(
                own.contains(secret) && !copy.contains(secret),
                "{name}: {secret}"
            );
        }
    }
    let page = term.files.read("out/summary.html");
    for words in [
        "2 marked, 1 pending, 1 missing",
        "nshow",
        "The same as the staff's solution",
    ] {
        assert!(page.contains(words), "{words}");
    }

    assert_eq!(
        term.run(&["export", "sources", "out", "--out", "moss"])
            .code,
        0
    );
    assert_eq!(
        term.files.read("moss/students/aexample/lib.rs"),
        staff_answer("solution")
    );
    assert_eq!(term.files.read("moss/starter/lib.rs"), shared().read(LIB));
}

#[test]
fn a_rerun_grades_what_has_changed_whatever_its_timestamp() {
    let term = graded();
    let before = term.files.read("out/marks.csv");
    assert!(term.grade(&[]).stderr.contains("0 to grade, 3 unchanged"));
    assert_eq!(term.files.read("out/marks.csv"), before);
    assert!(term.grade(&["--seed", "8"]).stderr.contains("another seed"));

    // Of one length and one old date.
    for (id, code) in [
        ("zmuller", staff_answer("solution")),
        ("nshow", shared().read(LIB)),
    ] {
        term.hand_in(id, format!("{code:2000}"));
        let file = File::open(term.path(&format!("in/{id}/src/lib.rs"))).unwrap();
        file.set_modified(SystemTime::UNIX_EPOCH + Duration::from_secs(1000))
            .unwrap();
    }
    fs::remove_dir_all(term.path("in/aexample")).unwrap();
    term.files.write("out/corrected/sosample/lib.rs", "broken");
    let ran = term.grade(&["--jobs", "1", "--regrade", "AExample@example.edu"]);
    assert!(ran.stderr.contains("4 to grade"));
    let outcomes = ["aexample", "nshow", "sosample", "zmuller"].map(|id| term.outcome(id));
    assert_eq!(outcomes, ["passed 10", "failed 4", "failed 0", "passed 10"]);
    assert_eq!(term.result("zmuller")["earlier"][0]["score"], 2);
    assert_eq!(term.result("zmuller")["seed"], SEED);
}

#[test]
fn a_run_that_is_killed_or_cannot_write_resumes_with_nothing_lost() {
    let term = Term::of(shared());
    for id in ["a", "b"] {
        term.hand_in(id, format!("broken {id}"));
    }
    term.hand_in("c", staff_answer("solution"));
    let mut command = term.grading(LAB, "out", &["--jobs", "1"]);
    // A bubblewrap whose parent is killed during its set-up waits for ever, and would outlive the test.
    command.args(has_sandbox().then_some("--no-sandbox"));
    let mut run = command.stderr(Stdio::null()).spawn().unwrap();
    while !term.path("out/results/a.json").exists() && run.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(5));
    }
    run.kill().unwrap();
    run.wait().unwrap();
    let first = term.result("a");

    term.files.write("out/marks.csv/in-the-way", "");
    let ran = term.grade(&[]);
    assert!(
        ran.code == 2 && ran.stderr.contains("cannot write") && !ran.stderr.contains("graded   a")
    );
    fs::remove_dir_all(term.path("out/marks.csv")).unwrap();
    assert!(term.grade(&[]).stderr.contains("0 to grade, 3 unchanged"));
    assert_eq!(term.result("c")["seed"], first["seed"]);
    assert_eq!(term.outcome("c"), "passed 10");
}

#[test]
fn merged_shards_equal_one_machine_s_run() {
    let term = graded();
    let shard = |out, shard, seed| {
        let flags = ["--roster", "roster.csv", "--shard", shard, "--seed", seed];
        assert_eq!(Ran::of(&mut term.grading(LAB, out, &flags)).code, 0);
    };
    shard("s1", "1/2", SEED);
    term.files.write("s1/policy.toml", "schema = 1");
    let ran = term.run(&["merge", "--out", "all", "s1", "never-begun"]);
    assert!(term.path("all/policy.toml").exists());
    assert!(ran.code == 3 && ran.stderr.contains("shard 2/2 is missing"));
    assert!(term.files.read("all/marks.csv").contains("Not graded yet"));

    shard("other", "2/2", "9");
    shard("s2", "2/2", SEED);
    term.hand_in("aexample", "// A later pull.");
    shard("later", "2/2", SEED);
    term.hand_in("aexample", staff_answer("solution"));
    for (args, words) in [
        (["all", "s1", "other"], "differ in the seed"),
        (["all", "s1", "later"], "differ in the submissions"),
        (["all", "s1", "s1"], "both shard 1/2"),
        (["all", "s1", "out"], "not graded with --shard"),
        (["out", "s1", "s2"], "merge into another folder"),
    ] {
        let ran = term.run(&[&["merge", "--out"], &args[..]].concat());
        assert!(ran.code == 2 && ran.stderr.contains(words), "{words}");
    }
    assert_eq!(term.run(&["merge", "--out", "all", "s2", "s1"]).code, 0);
    assert_eq!(
        term.files.read("all/marks.csv"),
        term.files.read("out/marks.csv")
    );
    assert!(
        Ran::of(&mut term.grading(LAB, "all", &[]))
            .stderr
            .contains("0 to grade")
    );
    let unseeded = Ran::of(&mut term.grading(LAB, "s3", &["--shard", "1/2"]));
    assert!(unseeded.stderr.contains("--shard needs --seed"));
}

#[test]
fn a_host_that_lacks_a_tool_is_refused_and_a_waiver_rescales() {
    let term = graded();
    let without = |program, flags: &[&str]| {
        let path = path_without(program);
        Ran::of(term.grading(LAB, "out", flags).env("PATH", path.path()))
    };
    if has_sandbox() {
        let ran = without("bwrap", &[]);
        assert!(ran.code == 2 && ran.stderr.contains("--no-sandbox"));
    }
    let ran = without("valgrind", &["--regrade", "zmuller"]);
    assert!(ran.code == 2 && ran.stderr.contains("--waive l1-misses"));
    assert_eq!(term.outcome("aexample"), "passed 10");

    assert_eq!(without("valgrind", &["--waive", "l1-misses"]).code, 0);
    assert!(
        term.line("zmuller")
            .starts_with("marked,5,10,5,,,0,2,\"A check was waived")
    );
    assert!(term.grade(&[]).stderr.contains("0 to grade"));
    term.grade(&["--unwaive", "l1-misses"]);
    assert_eq!(term.line("aexample"), "marked,10,10,10,,,2,2,6,");
}

#[test]
fn a_decided_clock_verdict_is_kept_and_an_undecided_one_is_tried_three_times() {
    let course = Box::leak(Box::new(Fixture::new("class-clock")));
    let rules = "labs/loop-order/exercise.toml";
    let text = course.read(rules);
    let checks = "[[check]]\nname = 'answer'\ninstrument = 'answer'\ncases = ['wide']\npoints = 1\n\
        [[check]]\nname = 'clock'\ninstrument = 'clock'\ngates = ['answer']\ncase = 'wide'\n\
        tiers = [{ ratio = 1e9, points = 1 }]\n";
    course.write(
        rules,
        text[..text.find("[[check]]").unwrap()].to_owned() + checks,
    );
    // No solution could reach that tier, so the host is tried with the starter.
    fs::remove_dir_all(course.root.join("labs/loop-order/staff/solution")).unwrap();
    let term = Term::of(course);
    term.hand_in("ada", staff_answer("solution"));
    // As if the kernel had ended it.
    let killed = "std::process::Command::new(\"/bin/sh\").args([\"-c\", \"kill -9 $PPID\"]).status().unwrap();";
    term.hand_in("bob", solution_after(killed));
    let ran = term.grade(&[]);
    assert_eq!(ran.stderr.matches("retried  bob").count(), 2);
    assert!(term.line("bob").starts_with("pending,,2,0,0,2,"));

    let file = "out/results/ada.json";
    term.files.replace(file, "In 14 pairs", "Once, in 14 pairs");
    course.write("labs/loop-order/staff/tests/more.rs", "");
    assert!(term.grade(&[]).stderr.contains("graded   ada"));
    assert!(term.files.read(file).contains("Once, in 14 pairs"));
}

#[test]
fn a_private_folder_decides_the_marks_and_stays_out_of_the_course() {
    let term = graded();
    let test = "#[test]\nfn stricter() { assert!(lab_loop_order::running_totals(&[], 1).capacity() == 77); }";
    term.files
        .write("private/labs/loop-odrer/staff/tests/hidden.rs", test);
    assert!(
        term.grade(&["--private", "private"])
            .stderr
            .contains("no such exercise")
    );
    fs::rename(
        term.path("private/labs/loop-odrer"),
        term.path("private/labs/loop-order"),
    )
    .unwrap();
    assert!(
        term.grade(&["--private", "private"])
            .stderr
            .contains("solution fails `tests`")
    );

    term.files.replace(
        "private/labs/loop-order/staff/tests/hidden.rs",
        "== 77",
        "!= 77",
    );
    assert_eq!(term.grade(&["--private", "private"]).code, 0);
    assert_eq!(term.outcome("zmuller"), "passed 10");
    assert!(term.grade(&[]).stderr.contains("graded with --private"));
    assert!(
        !shared()
            .read("labs/loop-order/staff/tests/hidden.rs")
            .contains("stricter")
    );
}
