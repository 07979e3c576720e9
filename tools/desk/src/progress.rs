//! What is remembered about each exercise: the latest report, and the hints that were shown.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};
use catalog::{Course, Exercise};
use grader::{Report, Status};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::store::{self, write_whole};

const SCHEMA: u32 = 1;

#[derive(Clone, Copy)]
pub struct Progress<'a> {
    course: &'a Course,
    warn: fn(&str),
}

/// What outlasts the next check.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Notes {
    schema: u32,
    pub hints_shown: usize,
    pub has_passed: bool,
}

trait Versioned: DeserializeOwned {
    fn schema(&self) -> u32;
}

impl Versioned for Notes {
    fn schema(&self) -> u32 {
        self.schema
    }
}

impl Versioned for Report {
    fn schema(&self) -> u32 {
        self.schema
    }
}

enum Stored<T> {
    Sound(T),
    Absent,
    Damaged,
}

impl<'a> Progress<'a> {
    /// `warn` is told of each damaged file.
    pub fn of(course: &'a Course, warn: fn(&str)) -> Self {
        Self { course, warn }
    }

    /// A report of a grader that broke says nothing about the student, and is not kept. Nor does a
    /// pending one replace a decided one of the same code, such as the dev container's.
    pub fn save(self, report: &Report) -> Result<()> {
        if report.status == Status::Error {
            return Ok(());
        }
        let _lock = store::lock(self.course)?;
        let name = &report.exercise;
        let mut notes = self.notes_under_lock(name)?;
        notes.has_passed |= report.status == Status::Passed;
        let earlier = self.read_or_set_aside::<Report>(&self.path("reports", name))?;
        let better = earlier.filter(|earlier| {
            report.status == Status::Pending
                && earlier.status != Status::Pending
                && earlier.submission_hash == report.submission_hash
        });
        write_json(&self.path("notes", name), &notes)?;
        write_json(
            &self.path("reports", name),
            better.as_ref().unwrap_or(report),
        )
    }

    /// The latest report, if the exercise has been checked. In place of a damaged one, `regrade` is
    /// asked for a new one.
    pub fn latest(
        self,
        exercise: &Exercise,
        regrade: impl FnOnce() -> Result<Report>,
    ) -> Result<Option<Report>> {
        match read(&self.path("reports", &exercise.name))? {
            Stored::Sound(report) => Ok(Some(report)),
            Stored::Absent => Ok(None),
            Stored::Damaged => {
                let report = regrade()?;
                self.save(&report)?;
                Ok(Some(report).filter(|report| report.status != Status::Error))
            }
        }
    }

    pub(crate) fn checked_at(self, exercise: &Exercise) -> Option<SystemTime> {
        let file = self.path("reports", &exercise.name).metadata();
        file.and_then(|file| file.modified()).ok()
    }

    pub fn notes(self, exercise: &Exercise) -> Result<Notes> {
        let _lock = store::lock(self.course)?;
        self.notes_under_lock(&exercise.name)
    }

    /// Counts one more hint as shown. Returns how many had been before.
    pub fn take_hint(self, exercise: &Exercise) -> Result<usize> {
        let _lock = store::lock(self.course)?;
        let mut notes = self.notes_under_lock(&exercise.name)?;
        let before = notes.hints_shown.min(exercise.hints.len());
        notes.hints_shown = exercise.hints.len().min(before + 1);
        write_json(&self.path("notes", &exercise.name), &notes)?;
        Ok(before)
    }

    /// Missing or damaged notes are rebuilt from the report.
    fn notes_under_lock(self, name: &str) -> Result<Notes> {
        if let Some(notes) = self.read_or_set_aside(&self.path("notes", name))? {
            return Ok(notes);
        }
        let report = read::<Report>(&self.path("reports", name))?;
        Ok(Notes {
            schema: SCHEMA,
            hints_shown: 0,
            has_passed: matches!(report, Stored::Sound(report) if report.status == Status::Passed),
        })
    }

    fn read_or_set_aside<T: Versioned>(self, path: &Path) -> Result<Option<T>> {
        match read(path)? {
            Stored::Sound(value) => return Ok(Some(value)),
            Stored::Absent => return Ok(None),
            Stored::Damaged => {}
        }
        let aside = store::place_to_keep(self.course, "damaged");
        let aside = aside.join(path.file_name().unwrap_or_default());
        store::make_parent(&aside)
            .and_then(|_| fs::rename(path, &aside))
            .with_context(|| format!("{} is damaged, and cannot be moved", path.display()))?;
        (self.warn)(&format!(
            "{} was damaged, and has been rebuilt. The damaged file is now {}.",
            path.display(),
            aside.display()
        ));
        Ok(None)
    }

    fn path(self, kind: &str, name: &str) -> PathBuf {
        let dir = self.course.local_dir().join(kind);
        dir.join(format!("{name}.json"))
    }
}

/// A file that a newer tool wrote, or that may not be read, is an error and is left as it is.
fn read<T: Versioned>(path: &Path) -> Result<Stored<T>> {
    #[derive(Deserialize)]
    struct Header {
        schema: u32,
    }
    let bytes = match fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Stored::Absent),
        Err(_) if path.is_dir() => return Ok(Stored::Damaged),
        other => other.with_context(|| format!("cannot read {}", path.display()))?,
    };
    let text = catalog::decode_text(&bytes).unwrap_or_default();
    let (schema, stored) = match serde_json::from_str::<T>(&text) {
        Ok(value) => (value.schema(), Stored::Sound(value)),
        Err(_) => {
            let header = serde_json::from_str::<Header>(&text);
            (header.map_or(SCHEMA, |it| it.schema), Stored::Damaged)
        }
    };
    ensure!(
        schema <= SCHEMA,
        "{} is from a newer release of the course (schema {schema})",
        path.display()
    );
    Ok(stored)
}

pub(crate) fn write_json(path: &Path, value: &impl Serialize) -> Result<()> {
    let text = serde_json::to_string_pretty(value)? + "\n";
    write_whole(path, text.as_bytes())
}
