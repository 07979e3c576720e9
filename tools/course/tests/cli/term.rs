//! A folder of submissions and its results, for the tests of a class run.

use std::fs;
use std::path::PathBuf;
use std::process::Command;
use std::sync::LazyLock;

use serde_json::Value;
use tempfile::TempDir;

use crate::fixture::*;

pub const SEED: &str = "4815162342";
pub const ROSTER: &str = "username,first_name,last_name,email,section,github_id,role\n\
    aexample,Ada,Example,aexample@example.edu,001,9001,student\n\
    zmuller,Zoë,Müller,zmuller@example.edu,001,9002,student\n\
    sosample,Sam,O'Sample,sosample@example.edu,002,,student\n\
    nshow,No,Show,nshow@example.edu,002,,student\n\
    teacher,A,Teacher,teacher@example.edu,,9100,teacher\n";

pub struct Term {
    pub course: &'static Fixture,
    /// It holds `in/` and `out/`.
    pub files: Fixture,
    _dir: TempDir,
}

/// A copy of one graded class: full marks, 2 points with a hidden test failed, an ambiguous one, and
/// a missing one.
pub fn graded() -> Term {
    static GRADED: LazyLock<Fixture> = LazyLock::new(|| {
        let term = Term::of(shared());
        term.hand_in("aexample", staff_answer("solution").replace('\n', "\r\n"));
        term.hand_in(
            "zmuller",
            solution_after("assert!(width != 129, \"width {width}\");"),
        );
        term.files.write("in/sosample/a.rs", "// one");
        term.files.write("in/sosample/b.rs", "// another");
        term.files.write("roster.csv", ROSTER);
        assert_eq!(
            term.grade(&["--roster", "roster.csv", "--seed", SEED]).code,
            0
        );
        let kept = Fixture {
            root: shared().root.with_file_name("graded"),
        };
        copy_files(&term.files, &kept);
        kept
    });
    let term = Term::of(shared());
    copy_files(&GRADED, &term.files);
    term
}

fn copy_files(from: &Fixture, to: &Fixture) {
    for name in catalog::files_under(&from.root).unwrap() {
        to.write(&name, fs::read(from.root.join(&name)).unwrap());
    }
}

impl Term {
    pub fn of(course: &'static Fixture) -> Self {
        let dir = tempfile::tempdir().unwrap();
        let root = dir.path().join("Zoë's class");
        fs::create_dir(&root).unwrap();
        Self {
            course,
            files: Fixture { root },
            _dir: dir,
        }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.files.root.join(name)
    }

    pub fn hand_in(&self, id: &str, code: impl AsRef<[u8]>) {
        self.files.write(&format!("in/{id}/src/lib.rs"), code);
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = self.files.command(&["--course"]);
        command.arg(&self.course.root).args(args);
        command
    }

    pub fn run(&self, args: &[&str]) -> Ran {
        Ran::of(&mut self.command(args))
    }

    pub fn grading(&self, exercise: &str, out: &str, flags: &[&str]) -> Command {
        let mut command = self.command(&["grade", exercise, "--submissions", "in", "--out", out]);
        command
            .args(flags)
            .args((!has_sandbox()).then_some("--no-sandbox"));
        command
    }

    pub fn grade(&self, flags: &[&str]) -> Ran {
        Ran::of(&mut self.grading(LAB, "out", flags))
    }

    pub fn json(&self, name: &str) -> Value {
        serde_json::from_str(&self.files.read(name)).unwrap()
    }

    pub fn result(&self, id: &str) -> Value {
        self.json(&format!("out/results/{id}.json"))
    }

    /// The status and the score, as in "failed 4".
    pub fn outcome(&self, id: &str) -> String {
        let result = self.result(id);
        format!("{} {}", result["status"].as_str().unwrap(), result["score"])
    }

    /// The student's line of `marks.csv`, from the status on.
    pub fn line(&self, id: &str) -> String {
        let table = self.files.read("out/marks.csv");
        let line = table.lines().find(|it| it.starts_with(&format!("{id},")));
        line.unwrap().splitn(3, ',').nth(2).unwrap().to_owned()
    }
}
