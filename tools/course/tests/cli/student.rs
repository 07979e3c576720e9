//! The student's loop: progress, `hint`, `solution`, `reset`, `submit`, completions and help.

use std::fs;
use std::process::{Command, Stdio};

use desk::Release;

use crate::fixture::*;

#[test]
fn a_student_goes_from_the_starter_to_a_pack() {
    let course = Fixture::new("student");
    let starter = course.read(LIB);
    Release::of_folder(&course.root)
        .unwrap()
        .write(&course.root)
        .unwrap();
    let overview = course.run(&[]).stdout;
    assert!(overview.contains("0 of 2 passed") && overview.contains("Next: begin stream-vbyte"));
    assert!(
        course
            .run(&["reset", LAB])
            .stdout
            .contains("nothing was changed")
    );

    let early = course.run(&["solution", LAB]);
    assert!(early.code == 1 && early.stdout.is_empty() && early.stderr.contains("--now"));
    let asked = course.run(&["solution", LAB, "--now"]).stdout;
    assert!(asked.contains(staff_answer("solution").trim()) && asked.contains("# Debrief"));

    // A module that would not be handed in must not earn marks here.
    course.write("labs/loop-order/src/mine.rs", staff_answer("solution"));
    course.write(LIB, "mod mine;\npub use mine::*;\n");
    let ran = course.run(&["check", LAB]);
    assert!(ran.code == 1 && ran.stdout.contains("You hand in only `src/lib.rs`"));
    assert!(
        course
            .run(&[])
            .stdout
            .contains("Next: carry on with loop-order")
    );
    assert!(course.run(&["hint"]).stdout.contains("for loop-order"));

    let answer = staff_answer("solution").replace('\n', "\r\n");
    course.write(LIB, &answer);
    let public_tests = catalog::files_under(&course.root.join("labs/loop-order/tests")).unwrap();
    let test = format!("labs/loop-order/tests/{}", public_tests[0]);
    course.write(&test, "");
    let ran = course.run(&["submit", LAB]);
    assert!(ran.code == 0 && ran.stdout.contains("10/10, full marks"));
    assert!(ran.stderr.contains(&format!("you have changed {test}")));
    let pack = fs::File::open(course.root.join("target/submit/loop-order.zip")).unwrap();
    let mut pack = zip::ZipArchive::new(pack).unwrap();
    assert_eq!(pack.len(), 1);
    let packed = std::io::read_to_string(pack.by_name("src/lib.rs").unwrap());
    assert_eq!(packed.unwrap(), answer);
    let refused = course.run(&["submit", LAB, "--out", LIB]);
    assert!(refused.code == 2 && course.read(LIB) == answer);

    // A machine that cannot count takes nothing away.
    let path = crate::machines::path_without("valgrind");
    let uncounted = Ran::of(course.command(&["check", LAB]).env("PATH", path.path()));
    assert_eq!(uncounted.code, 3);
    let listed = course.run(&["list"]).stdout;
    assert!(
        listed.contains("Foundations: 1 of 2 passed, 10 of") && listed.contains("> stream-vbyte")
    );

    for damaged in ["reports", "notes"] {
        course.write(&format!(".course/{damaged}/loop-order.json"), "{\"sche");
    }
    let rebuilt = course.run(&["list", "--json"]);
    assert_eq!(rebuilt.json()["exercises"][1]["score"], 10);
    assert_eq!(rebuilt.stderr.matches("was damaged").count(), 2);
    assert_eq!(
        course.read(".course/kept/damaged-2/loop-order.json"),
        "{\"sche"
    );
    assert!(course.run(&["list"]).stderr.is_empty());

    for (number, work) in [(1, answer.as_bytes()), (2, b"caf\xe9")] {
        course.write(LIB, work);
        let kept = format!(".course/kept/loop-order-{number}");
        assert!(course.run(&["reset", LAB]).stdout.contains(&kept));
        assert_eq!(
            fs::read(course.root.join(kept).join("src/lib.rs")).unwrap(),
            work
        );
        assert_eq!(course.read(LIB), starter);
    }
    course.write(LIB, "broken");
    assert_eq!(course.run(&["check", LAB]).code, 1);
    assert_eq!(
        course.run(&["solution", LAB]).code,
        0,
        "a pass is remembered"
    );

    let newer = "{\"schema\": 2}";
    course.write(".course/reports/loop-order.json", newer);
    assert!(course.run(&["check", LAB]).stderr.contains("newer release"));
    assert_eq!(course.read(".course/reports/loop-order.json"), newer);

    fs::remove_dir_all(course.root.join("labs/loop-order/staff")).unwrap();
    let absent = course.run(&["solution", LAB, "--now"]);
    assert!(absent.code == 3 && absent.stderr.contains("has no solution"));
}

#[test]
fn hints_come_one_at_a_time_even_to_runs_at_once() {
    let course = Fixture::new("hints");
    let start = |_| {
        course
            .command(&["hint", LAB])
            .stdout(Stdio::piped())
            .spawn()
            .unwrap()
    };
    let runs = Vec::from_iter((0..6).map(start));
    let shown = |run: std::process::Child| {
        let printed = run.wait_with_output().unwrap().stdout;
        String::from_utf8(printed)
            .unwrap()
            .matches(" of 3 for loop-order")
            .count()
    };
    let mut counts = Vec::from_iter(runs.into_iter().map(shown));
    counts.sort();
    assert_eq!(counts, [1, 2, 3, 3, 3, 3]);
    assert!(course.run(&["hint", LAB]).stdout.contains("no more hints"));
}

#[test]
fn colour_needs_a_terminal_and_honours_no_color() {
    let at_a_terminal = |no_color: &str| {
        let mut script = Command::new("script");
        script.args(["--quiet", "--command", "\"$COURSE\" list", "/dev/null"]);
        script
            .env("COURSE", env!("CARGO_BIN_EXE_course"))
            .env("SHELL", "/bin/sh");
        script
            .env("TERM", "xterm")
            .env("NO_COLOR", no_color)
            .env_remove("CLICOLOR");
        let printed = Ran::of(script.current_dir(&shared().root)).stdout;
        assert!(printed.contains(LAB));
        printed.contains('\x1b')
    };
    assert!(at_a_terminal("") && !at_a_terminal("1"));
    assert!(!shared().run(&["list"]).stdout.contains('\x1b'));
}

#[test]
fn bash_completes_commands_and_names() {
    let script = shared().run(&["completions", "bash"]).stdout;
    let complete = |words: &[&str]| {
        let (last, before) = (words[words.len() - 1], words[words.len() - 2]);
        let ask = format!(
            "{script}\nCOMP_WORDS=({}); COMP_CWORD={}; _course course {last} {before}; echo ${{COMPREPLY[*]}}; type -t course",
            words.join(" "),
            words.len() - 1
        );
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, ask).unwrap();
        Ran::of(Command::new("/bin/bash").arg(file.path()).env("PATH", "")).stdout
    };
    assert_eq!(complete(&["course", "wat"]), "watch\nfunction\n");
    assert_eq!(
        complete(&["course", "hint", "lo"]),
        "loop-order\nfunction\n"
    );
    for shell in ["zsh", "fish", "powershell"] {
        let ran = shared().run(&["completions", shell, "--course", "/"]);
        assert!(ran.code == 0 && ran.stdout.contains("explain"));
    }
}

#[test]
fn every_commands_help_has_examples_that_it_accepts() {
    let help = shared().run(&["--help"]).stdout;
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let names = listed.map_while(|line| line.split_whitespace().next());
    let names = Vec::from_iter(names.filter(|name| *name != "help"));
    assert!(names.contains(&"watch"));
    for name in names {
        let help = shared().run(&[name, "--help"]).stdout;
        let lines = help
            .lines()
            .filter_map(|line| line.strip_prefix("  cargo course "));
        let examples = Vec::from_iter(lines);
        assert!(!examples.is_empty(), "{name}");
        for example in examples.into_iter().filter(|_| name != "completions") {
            // Outside a course, a command that was understood stops at once.
            let words = ["--course", "/"].into_iter().chain(example.split(' '));
            let ran = shared().run(&Vec::from_iter(words));
            assert!(ran.stderr.contains("no course.toml"), "{example}");
        }
    }
}
