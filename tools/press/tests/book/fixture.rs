//! A course with two lectures, a lab and a demo, in a folder with a space and an accent in its name.
//! Its results are invented, in round numbers.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use catalog::Course;
use experiments::Record;
use serde_json::{Value, json};
use tempfile::TempDir;

pub const CHAPTER: &str = "book/src/10-sums.md";
pub const LIBRARY: &str = "lectures/10-sums/src/lib.rs";
pub const RECORDED: &str = "lectures/10-sums/results";
pub const OWN: &str = ".course/results/10-sums";
pub const EXPERIMENTS: [&str; 4] = ["race", "sweep", "counts", "report"];

/// A chapter's body with every directive that needs nothing added to the course.
pub const EVERYTHING: &str = "{{#listing src/lib.rs slow}}\n{{#table times}}\n{{#figure race}}\n\
    {{#figure sweep}}\n{{#claim fast-wins}}\n{{#transcript report}}\n{{#diagram boxes}}\n\n\
    {{#number race.slow | seconds}} on {{#machine}}, and $x^2$.\n\n```rust\nlet x = 1;\n```\n";

pub struct Fixture {
    pub root: PathBuf,
    _dir: TempDir,
}

pub struct Run {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Fixture {
    /// `body` starts on line 3 of [`CHAPTER`].
    pub fn new(body: &str) -> Self {
        let dir = tempfile::tempdir().unwrap();
        let root = dir.path().canonicalize().unwrap().join("cours d'été");
        let fixture = Self { root, _dir: dir };
        for file in include_str!("course.txt").split("=== ").skip(1) {
            let (name, text) = file.split_once('\n').unwrap();
            fixture.write(name.trim(), text);
        }
        fixture.write("book/book.toml", include_str!("../../../../book/book.toml"));
        let theme = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../book/theme");
        for file in catalog::files_under(&theme).unwrap() {
            let text = fs::read_to_string(theme.join(&file)).unwrap();
            fixture.write(&format!("book/theme/{file}"), &text);
        }
        fixture.write(CHAPTER, &format!("# Sums\n\n{body}"));
        for experiment in EXPERIMENTS {
            fixture.measure(RECORDED, experiment, "Lectern 9", 8.0);
        }
        fixture
    }

    pub fn write(&self, file: &str, text: &str) {
        let path = self.root.join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    pub fn read(&self, file: &str) -> String {
        fs::read_to_string(self.root.join(file)).unwrap()
    }

    pub fn replace(&self, file: &str, from: &str, to: &str) {
        let text = self.read(file);
        assert!(text.contains(from), "{file} has no {from}");
        self.write(file, &text.replace(from, to));
    }

    pub fn remove(&self, file: &str) {
        fs::remove_file(self.root.join(file)).unwrap();
    }

    /// Writes a fresh result in which the slow version takes `slow` and the fast one 2.
    pub fn measure(&self, dir: &str, experiment: &str, cpu: &str, slow: f64) {
        let timed = |series: &str, x: Option<u64>, median: f64| {
            let samples = [median * 0.5, median, median * 1.5];
            json!({"series": series, "x": x, "unit": "s", "samples": samples})
        };
        let readings: Vec<Value> = match experiment {
            "race" => vec![timed("slow", None, slow), timed("fast", None, 2.0)],
            "sweep" => (10..=22)
                .flat_map(|n| [("slow", slow), ("fast", 2.0)].map(|(s, t)| timed(s, Some(1 << n), t)))
                .collect(),
            "counts" => [("slow", slow * 1e6), ("fast", 2e6)]
                .map(|(s, n)| json!({"series": s, "metric": "instructions", "unit": "", "samples": [n]}))
                .into(),
            _ => Vec::new(),
        };
        let lecture = Course::find(&self.root)
            .unwrap()
            .lecture("10-sums")
            .unwrap();
        let sources = Record::sources_of(&lecture, lecture.experiment(experiment).unwrap());
        let caches = json!({"l1": 32768, "l2": 1 << 20, "l3": 1 << 25, "line": 64});
        let record = json!({
            "schema": 1, "date": "2020-02-03", "sources": sources.unwrap(),
            "machine": {"cpu": cpu, "cores": 4, "os": "linux", "arch": "x86_64",
                        "is_virtual": false, "caches": caches},
            "tools": {"rustc": "1.2.3"},
            "transcript": format!("# <total> *{slow}*\n\nsecond part\n"),
            "readings": readings,
        });
        self.write(&format!("{dir}/{experiment}.json"), &record.to_string());
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_press"));
        command.current_dir(self.root.join("book"));
        command
    }

    pub fn press(&self, arguments: &[&str]) -> Run {
        let output = self.command().args(arguments).output().unwrap();
        Run {
            code: output.status.code(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap().replace('\\', "/"),
        }
    }

    /// Builds a book that must have no fault, and returns the warnings.
    pub fn build(&self) -> String {
        let run = self.press(&[]);
        assert_eq!(run.code, Some(0), "{}", run.stderr);
        run.stderr
    }

    /// Builds a book that must fail, and returns its faults.
    pub fn faults(&self) -> Vec<String> {
        let run = self.press(&[]);
        assert_eq!(run.code, Some(2), "{}", run.stderr);
        let is_fault = |line: &&str| !line.starts_with("warning") && !line.starts_with("The book");
        run.stderr
            .lines()
            .filter(is_fault)
            .map(String::from)
            .collect()
    }

    /// The HTML of a page's own content.
    pub fn page(&self, name: &str) -> String {
        let html = self.read(&format!("target/book/{name}.html"));
        between(&html, "<main>", "</main>").to_owned()
    }

    /// Every file of the built book.
    pub fn book(&self) -> BTreeMap<String, String> {
        let dir = self.root.join("target/book");
        let read = |file: String| {
            let bytes = fs::read(dir.join(&file)).unwrap();
            (file, String::from_utf8_lossy(&bytes).into_owned())
        };
        let files = catalog::files_under(&dir).unwrap();
        files.into_iter().map(read).collect()
    }
}

/// The HTML of a chapter with this body, which must build without a warning.
pub fn chapter(body: &str) -> String {
    let fixture = Fixture::new(body);
    assert_eq!(fixture.build(), "");
    fixture.page("10-sums")
}

pub fn between<'a>(text: &'a str, start: &str, end: &str) -> &'a str {
    let (_, rest) = text.split_once(start).expect(start);
    rest.split_once(end).expect(end).0
}

/// What a reader sees.
pub fn text(html: &str) -> String {
    let outside_tags = html
        .split('<')
        .map(|part| part.split_once('>').map_or(part, |p| p.1));
    let text = outside_tags.collect::<String>();
    text.replace("&lt;", "<")
        .replace("&gt;", ">")
        .replace("&amp;", "&")
}

/// Asserts that `parts` appear in `text` in this order.
#[track_caller]
pub fn assert_has(text: &str, parts: &[&str]) {
    let mut rest = text;
    for part in parts {
        let Some((_, after)) = rest.split_once(part) else {
            panic!("{part:?} is missing or out of order in:\n{text}");
        };
        rest = after;
    }
}
