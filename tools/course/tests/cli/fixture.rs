//! A small course: the real harness and two real labs, with a lecture and a demo of its own.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use serde_json::Value;

pub const LAB: &str = "loop-order";
pub const ASSIGNMENT: &str = "visitors";
pub const LIB: &str = "labs/loop-order/src/lib.rs";

const PROGRAM: &str = r#"fn main() {
    let mode = std::env::args().nth(1).unwrap_or_default();
    let sum = |n: u64| (0..n).map(std::hint::black_box).sum::<u64>();
    match mode.as_str() {
        "sweep" => {
            let mut sweep = harness::Sweep::nanoseconds("ns").rounds(3);
            sweep.point("sum", 100, 100, || sum(100));
            sweep.print();
        }
        "slow" => println!("sum {}", sum(1_000_000)),
        _ => println!("sum {}", sum(10)),
    }
}
"#;

const LECTURE: &str = r#"schema = 1

[[experiment]]
name = "counts"
kind = "count"
runs = [{ name = "slow", command = ["tiny", "slow"] }, { name = "fast", command = ["tiny"] }]

[[claim]]
name = "less-work"
says = "The fast one does less."
value = "counts.slow.instructions / counts.fast.instructions"
at_least = 3.0
"#;

const CHAPTER: &str = "# Tiny\n## Interchange the loops\n## Four integers in one instruction\n";

const DEMO: &str = r#"schema = 1
title = "Tiny"
lecture = "01-tiny"
step = [
  { title = "One", source = "src/main.rs", say = "Watch.", command = ["tiny-demo"], prints = ["sum 45"] },
  { title = "Two", source = "src/main.rs", say = "Again.", command = ["tiny-demo"], prints = ["sum"] },
  { title = "Three", source = "src/main.rs", say = "Fail.", command = ["sh", "-c", "echo no; exit 9"], prints = ["no"], exit = 9 },
]
"#;

pub struct Fixture {
    pub root: PathBuf,
}

pub struct Ran {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

/// For tests that change nothing in the course, so that they share its cached builds.
pub fn shared() -> &'static Fixture {
    static SHARED: LazyLock<Fixture> = LazyLock::new(|| {
        let fixture = Fixture::cold("shared");
        assert_eq!(fixture.run(&["check", LAB]).code, 1);
        fixture
    });
    &SHARED
}

/// A course with the assignment that `new` writes. Its checks give 10 points, and its write-up 10.
pub fn with_assignment(name: &str) -> Fixture {
    let fixture = Fixture::new(name);
    assert_eq!(fixture.run(&["new", "assignment", ASSIGNMENT]).code, 0);
    fixture
}

pub fn real(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../..")
        .join(path)
}

pub fn staff_answer(folder: &str) -> String {
    fs::read_to_string(real(&format!("labs/{LAB}/staff/{folder}/src/lib.rs"))).unwrap()
}

/// The solution, with `statements` run first on line 4.
pub fn solution_after(statements: &str) -> String {
    let opening = "-> Vec<u32> {\n";
    staff_answer("solution").replacen(opening, &format!("{opening}{statements}\n"), 1)
}

/// The test script sets this where bubblewrap cannot work.
pub fn has_sandbox() -> bool {
    std::env::var_os("COURSE_TEST_WITHOUT_SANDBOX").is_none()
}

impl Fixture {
    /// A course of its own, with the libraries that [`shared`] has built so far.
    pub fn new(name: &str) -> Self {
        const SHELF: &str = "target/course/dependencies";
        let fixture = Self::cold(name);
        for entry in fs::read_dir(shared().root.join(SHELF)).unwrap() {
            let entry = entry.unwrap();
            // The others are drafts.
            if entry.file_name().len() == 24 {
                let copy = fixture.root.join(SHELF).join(entry.file_name());
                fs::create_dir_all(&copy).unwrap();
                for file in fs::read_dir(entry.path()).unwrap().map(Result::unwrap) {
                    fs::copy(file.path(), copy.join(file.file_name())).unwrap();
                }
            }
        }
        fixture
    }

    /// Every test runs in a path with a space and an accent.
    fn cold(name: &str) -> Self {
        let outer = Path::new(env!("CARGO_TARGET_TMPDIR"))
            .join("cli")
            .join(name);
        if outer.exists() {
            fs::remove_dir_all(&outer).unwrap();
        }
        let fixture = Self {
            root: outer.join("café noir"),
        };
        for folder in ["tools/harness", "labs/loop-order", "labs/stream-vbyte"] {
            for file in catalog::files_under(&real(folder)).unwrap() {
                fixture.copy(&format!("{folder}/{file}"));
            }
        }
        for file in [
            "Cargo.toml",
            "Cargo.lock",
            "rust-toolchain.toml",
            ".gitignore",
        ] {
            fixture.copy(file);
        }
        fixture.replace("Cargo.toml", ", \"book/rust-primer\"", "");
        fixture.replace("Cargo.toml", ", \"assignments/*\"", "");
        // Each fixture's lecture builds it again, and measures none of it.
        let unoptimised = "[profile.release]\npackage.harness.opt-level = 0";
        fixture.replace("Cargo.toml", "[profile.release]", unoptimised);
        let settings = fs::read_to_string(real("course.toml")).unwrap();
        let (start, end) = (settings.find("[[schedule]]"), settings.find("[points]"));
        fixture.write(
            "course.toml",
            [&settings[..start.unwrap()], &settings[end.unwrap()..]].concat(),
        );
        fixture.write("book/src/01-tiny.md", CHAPTER);
        for (lab, lecture) in [(LAB, "10-caches"), ("stream-vbyte", "14-stream-vbyte")] {
            fixture.replace(&format!("labs/{lab}/exercise.toml"), lecture, "01-tiny");
            fixture.write(
                &format!("labs/{lab}/src/lib.rs"),
                fixture.read(&format!("labs/{lab}/baseline/src/lib.rs")),
            );
        }
        for (dir, package, file, text) in [
            ("lectures/01-tiny", "tiny", "lecture.toml", LECTURE),
            ("live-coding/tiny", "tiny-demo", "demo.toml", DEMO),
        ] {
            let manifest = format!(
                "[package]\nname = \"{package}\"\nedition = \"2024\"\n[dependencies]\nharness.workspace = true\n"
            );
            fixture.write(&format!("{dir}/Cargo.toml"), manifest);
            fixture.write(&format!("{dir}/src/main.rs"), PROGRAM);
            fixture.write(&format!("{dir}/README.md"), "# Tiny\n");
            fixture.write(&format!("{dir}/{file}"), text);
        }
        // Settles the lock file, which is part of the cache's key.
        let settle = Command::new("cargo")
            .args(["update", "--quiet", "--workspace", "--offline"])
            .current_dir(&fixture.root)
            .status();
        assert!(settle.unwrap().success());
        fixture
    }

    fn copy(&self, path: &str) {
        self.write(path, fs::read(real(path)).unwrap());
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.root.join(path)).unwrap()
    }

    pub fn write(&self, path: &str, contents: impl AsRef<[u8]>) {
        let path = self.root.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    pub fn replace(&self, path: &str, old: &str, new: &str) {
        let text = self.read(path);
        assert!(text.contains(old), "{path} does not have {old}");
        self.write(path, text.replace(old, new));
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_course"));
        command.args(args).current_dir(&self.root);
        command
            .env_remove("CARGO_TARGET_DIR")
            .env_remove("GITHUB_STEP_SUMMARY");
        command
    }

    pub fn run(&self, args: &[&str]) -> Ran {
        Ran::of(&mut self.command(args))
    }

    /// Grades `source` as the lab's `src/lib.rs`. `adjust` may add flags or variables.
    pub fn grade_with(
        &self,
        source: impl AsRef<[u8]>,
        adjust: impl FnOnce(&mut Command) -> &mut Command,
    ) -> Ran {
        let dir = tempfile::tempdir().unwrap();
        fs::create_dir(dir.path().join("src")).unwrap();
        fs::write(dir.path().join("src/lib.rs"), source).unwrap();
        let mut command = self.command(&["check", LAB, "--json", "--seed", "7", "--from"]);
        Ran::of(adjust(command.arg(dir.path())))
    }

    pub fn grade(&self, source: impl AsRef<[u8]>) -> Ran {
        self.grade_with(source, |command| command)
    }
}

impl Ran {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        let ran = Self {
            code: output.status.code().unwrap(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        };
        println!("{command:?}: {}\n{}{}", ran.code, ran.stdout, ran.stderr);
        ran
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap()
    }

    /// The exit code, status, score and each verdict, as in "1 failed 4: pass pass fail".
    pub fn outcome(&self) -> String {
        let report = self.json();
        let checks = report["checks"].as_array().unwrap().iter();
        let verdicts: Vec<&str> = checks
            .map(|check| check["verdict"].as_str().unwrap())
            .collect();
        format!(
            "{} {} {}: {}",
            self.code,
            report["status"].as_str().unwrap(),
            report["score"],
            verdicts.join(" ")
        )
    }

    pub fn message(&self, check: usize) -> String {
        self.json()["checks"][check]["message"]
            .as_str()
            .unwrap()
            .to_owned()
    }
}
