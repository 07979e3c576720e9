//! `exercise.toml`: what a student may edit, and how it is marked.

mod check;
mod check_entry;
pub(crate) mod question;

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use toml::Spanned;

pub use self::check::{Check, Clock, Count, Per, Probes, Rule, Tier};
use self::question::{ANSWERS, Question};
use crate::course::folder_name;
use crate::fields::InnerPath;
use crate::source::Source;
use crate::{Course, Error, SectionLink, unknown};

pub(crate) const FILE: &str = "exercise.toml";

/// The modules of `std` that reach outside a process. A submission that uses one is flagged.
pub const FENCED: [&str; 7] = ["backtrace", "env", "fs", "net", "os", "path", "process"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Lab,
    Assignment,
}

impl Kind {
    /// The top-level folder that holds exercises of this kind.
    pub const fn folder(self) -> &'static str {
        match self {
            Self::Lab => "labs",
            Self::Assignment => "assignments",
        }
    }
}

#[derive(Clone, Debug)]
pub struct Exercise {
    pub name: String,
    pub kind: Kind,
    pub dir: PathBuf,
    pub title: String,
    pub lecture: String,
    /// Among the exercises of one lecture.
    pub order: u32,
    /// False for practice, whose points do not count.
    pub graded: bool,
    /// Where the book treats its lesson.
    pub section: Option<SectionLink>,
    /// Relative to `dir`.
    pub editable: Vec<String>,
    pub allow_unsafe: bool,
    /// Those of [`FENCED`] that the task needs.
    pub allow_std: Vec<String>,
    pub hints: Vec<String>,
    pub limits: Limits,
    /// A check's gates come before it.
    pub checks: Vec<Check>,
}

/// What one run of a submission may use, outside Valgrind.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Limits {
    pub cpu_seconds: u32,
    pub memory_mib: u32,
    pub output_mib: u32,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            cpu_seconds: 5,
            memory_mib: 512,
            output_mib: 8,
        }
    }
}

/// A plausible wrong answer under `staff/wrong/`, and the check that must catch it.
#[derive(Clone, Debug)]
pub struct WrongAnswer {
    pub dir: PathBuf,
    pub check: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ExerciseFile {
    #[serde(rename = "schema")]
    _schema: i64,
    title: String,
    lecture: Spanned<String>,
    #[serde(default)]
    order: u32,
    graded: Option<bool>,
    section: Option<SectionLink>,
    editable: Spanned<Vec<InnerPath>>,
    #[serde(default)]
    allow_unsafe: bool,
    #[serde(default)]
    allow_std: Vec<Spanned<String>>,
    #[serde(default)]
    hints: Vec<String>,
    limits: Option<Spanned<Limits>>,
    check: Vec<Spanned<check_entry::Entry>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrongFile {
    #[serde(rename = "schema")]
    _schema: i64,
    check: Spanned<String>,
}

impl Exercise {
    pub(crate) fn load(course: &Course, dir: PathBuf) -> Result<Self, Error> {
        let source = Source::read(dir.join(FILE))?;
        let file: ExerciseFile = source.parse()?;

        let editable: Vec<String> = file
            .editable
            .get_ref()
            .iter()
            .map(|p| p.0.clone())
            .collect();
        let is_library = |path: &String| path.starts_with("src/") && path != "src/main.rs";
        let (answers, code): (Vec<_>, Vec<_>) = editable.iter().partition(|path| *path == ANSWERS);
        let has_root = code.iter().any(|path| *path == "src/lib.rs");
        let sound = code.into_iter().all(is_library) && (has_root || editable == [ANSWERS]);
        let rule = "editable files are src/lib.rs and its modules, never the driver src/main.rs";
        source.require(sound, &file.editable, rule)?;
        let checks = check_entry::validate(&source, &file.check)?;
        let asks = checks.iter().any(|c| matches!(c.rule, Rule::Question(_)));
        let rule = format!("{ANSWERS} is editable exactly when a check is a question");
        source.require(asks != answers.is_empty(), &file.editable, rule)?;

        let limits = file
            .limits
            .as_ref()
            .map_or_else(Limits::default, |l| *l.get_ref());
        if let Some(entry) = &file.limits {
            let values = [limits.cpu_seconds, limits.memory_mib, limits.output_mib];
            let in_range = values.iter().all(|value| (1..=100_000).contains(value));
            source.require(in_range, entry, "a limit is from 1 to 100,000")?;
        }

        for module in &file.allow_std {
            let name = module.get_ref().as_str();
            let rule = format!("allow_std takes any of {}", FENCED.join(", "));
            source.require(FENCED.contains(&name), module, rule)?;
        }

        let is_lab = dir
            .parent()
            .is_some_and(|p| p.ends_with(Kind::Lab.folder()));
        Ok(Self {
            name: folder_name(&dir),
            kind: if is_lab { Kind::Lab } else { Kind::Assignment },
            title: file.title,
            lecture: course.lecture_named(&source, file.lecture)?,
            order: file.order,
            graded: file.graded.unwrap_or(true),
            section: file.section,
            editable,
            allow_unsafe: file.allow_unsafe,
            allow_std: Vec::from_iter(file.allow_std.into_iter().map(Spanned::into_inner)),
            hints: file.hints,
            limits,
            checks,
            dir,
        })
    }

    /// The folder relative to the course, with `/` on every system.
    pub fn relative_dir(&self) -> String {
        format!("{}/{}", self.kind.folder(), self.name)
    }

    pub fn max_score(&self) -> u32 {
        self.checks.iter().map(Check::max_score).sum()
    }

    pub fn questions(&self) -> impl Iterator<Item = (&Check, &Question)> {
        self.checks.iter().filter_map(|check| match &check.rule {
            Rule::Question(question) => Some((check, question)),
            _ => None,
        })
    }

    /// The untouched editable files.
    pub fn baseline_dir(&self) -> PathBuf {
        self.dir.join("baseline")
    }

    /// Absent from a handout.
    pub fn staff_dir(&self) -> PathBuf {
        self.dir.join("staff")
    }

    /// `staff/solution/`, and then the folders under `staff/also-right/`.
    pub fn right_answers(&self) -> Vec<PathBuf> {
        let solution = vec![self.staff_dir().join("solution")];
        [solution, self.staff_folders("also-right")].concat()
    }

    /// The short name of a staff answer's folder, such as `also-right/strips`.
    pub fn label(&self, dir: &Path) -> String {
        let short = dir.strip_prefix(self.staff_dir()).unwrap_or(dir);
        short.display().to_string()
    }

    /// The folders under `staff/wrong/`, each with its `wrong.toml`.
    pub fn wrong_answers(&self) -> Result<Vec<WrongAnswer>, Error> {
        let load = |dir: PathBuf| {
            let source = Source::read(dir.join("wrong.toml"))?;
            let WrongFile { check, .. } = source.parse()?;
            let names = || self.checks.iter().map(|check| &check.name);
            let exists = names().any(|name| name == check.get_ref());
            source.require(exists, &check, unknown("check", check.get_ref(), names()))?;
            let check = check.into_inner();
            Ok(WrongAnswer { dir, check })
        };
        self.staff_folders("wrong").into_iter().map(load).collect()
    }

    fn staff_folders(&self, group: &str) -> Vec<PathBuf> {
        let entries = std::fs::read_dir(self.staff_dir().join(group))
            .into_iter()
            .flatten();
        let paths = entries.flatten().map(|entry| entry.path());
        let mut folders: Vec<PathBuf> = paths.filter(|path| path.is_dir()).collect();
        folders.sort();
        folders
    }
}
