//! Decides which of a student's files are the exercise's editable ones. It never guesses between
//! two that differ.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use anyhow::{Context, Result};
use catalog::{Course, Exercise, Fingerprint, files_under};

use super::search::Found;

/// Folders of a course that never hold a student's answer.
const NO_ANSWERS: [&str; 7] = [
    "baseline",
    "staff",
    "tests",
    "lectures",
    "live-coding",
    "tools",
    "book",
];
const SHELVES: [&str; 2] = ["labs", "assignments"];

pub(crate) struct Wanted<'a> {
    exercise: &'a Exercise,
    starters: BTreeMap<&'a str, Vec<u8>>,
    /// The names of the course's other exercises.
    others: BTreeSet<String>,
    /// The names of the exercise's own files that are not editable.
    given: BTreeSet<String>,
}

#[derive(Debug, Default)]
pub(crate) struct Picked {
    pub files: BTreeMap<String, Vec<u8>>,
    pub notes: Vec<String>,
}

impl<'a> Wanted<'a> {
    pub fn new(course: &Course, exercise: &'a Exercise) -> Result<Self> {
        let mut starters = BTreeMap::new();
        for name in &exercise.editable {
            let path = exercise.baseline_dir().join(name);
            let bytes = fs::read(&path).with_context(|| path.display().to_string())?;
            starters.insert(name.as_str(), bytes);
        }
        let dirs = course.entry_dirs().into_iter();
        let names = dirs.filter_map(|dir| Some(dir.file_name()?.to_string_lossy().into_owned()));
        let own = files_under(&exercise.dir.join("src"))?.into_iter();
        let own = own.filter(|name| !exercise.editable.contains(&format!("src/{name}")));
        Ok(Self {
            exercise,
            starters,
            others: names.filter(|name| *name != exercise.name).collect(),
            given: BTreeSet::from_iter(
                own.chain(["build.rs".into()])
                    .map(|it| base(&it).to_lowercase()),
            ),
        })
    }

    /// The extension of an editable file that `name` has, and how many bytes of it that takes up.
    /// Some services take only `.txt`, so `lib.rs.txt` is Rust.
    pub(super) fn ending_of(&self, name: &str) -> Option<(&str, usize)> {
        let name = name.to_ascii_lowercase();
        let extensions = self.starters.keys().map(|file| extension(file));
        let endings =
            extensions.flat_map(|it| [(it, format!(".{it}")), (it, format!(".{it}.txt"))]);
        let fitting = endings.filter(|(_, ending)| name.ends_with(ending));
        let lengths = fitting.map(|(extension, ending)| (extension, ending.len()));
        lengths.max_by_key(|&(_, length)| length)
    }

    pub(super) fn is_source(&self, path: &[String]) -> bool {
        path.last().is_some_and(|it| self.ending_of(it).is_some())
    }

    /// Whether it belongs to another part of a course.
    pub(super) fn is_elsewhere(&self, path: &[String]) -> bool {
        let folders = path[..path.len().saturating_sub(1)].iter();
        let folders = Vec::from_iter(folders.map(|it| it.to_lowercase().replace(".zip", "")));
        let name = &self.exercise.name;
        let is_home = |pair: &[String]| pair[0] == self.exercise.kind.folder() && pair[1] == *name;
        // Whatever lies above the exercise's own folder says nothing.
        let below = &folders[folders.windows(2).rposition(is_home).unwrap_or(0)..];
        let is_sibling = |pair: &[String]| SHELVES.contains(&&*pair[0]) && !pair[1].contains(name);
        below
            .iter()
            .any(|it| NO_ANSWERS.contains(&&**it) || self.others.contains(it))
            || below.windows(2).any(is_sibling)
    }

    /// In `one_piece`, the file that cargo would compile outranks the scraps around it. Among things
    /// that were handed in separately, none does.
    pub(super) fn pick(&self, found: &[Found], one_piece: bool) -> Result<Picked, String> {
        let mut picked = Picked::default();
        let mut has_any = false;
        for (&name, starter) in &self.starters {
            let bytes = match self.choose(name, found, one_piece)? {
                Some(file) => {
                    has_any = true;
                    let shown = file.path.join("/");
                    if !self.is_named(file, name) {
                        picked.notes.push(format!("{shown} was graded as {name}."));
                    }
                    file.bytes
                        .clone()
                        .map_err(|why| format!("{shown} {why}."))?
                }
                None => {
                    if let Some(file) = found.iter().find(|file| self.could_hold(file, name)) {
                        let shown = file.path.join("/");
                        return Err(format!(
                            "It has no {name}, unless that is in {shown}. Of archives, only zips are read."
                        ));
                    }
                    let note = format!("{name} was not handed in, so the starter's was graded.");
                    picked.notes.push(note);
                    starter.clone()
                }
            };
            picked.files.insert(name.to_owned(), bytes);
        }
        let (files, exercise) = (self.exercise.editable.join(" or "), &self.exercise.name);
        let none = format!("It holds no {files} of {exercise}.");
        has_any.then_some(picked).ok_or(none)
    }

    fn choose<'f>(
        &self,
        name: &str,
        found: &'f [Found],
        one_piece: bool,
    ) -> Result<Option<&'f Found>, String> {
        let is_edited = |file: &&Found| hash(file) != Some(hash_of(&self.starters[name]));
        let home = format!("{}/{name}", self.exercise.relative_dir());
        let named = distinct(found.iter().filter(|file| self.is_named(file, name)));
        if let [file] = distinct(found.iter().filter(|file| ends_with(file, &home)))[..]
            && is_edited(&file)
            && one_piece
        {
            return Ok(Some(file));
        }
        let is_stray = |file: &&Found| {
            let own = file.path.last().map_or("", String::as_str);
            self.ending_of(own)
                .is_some_and(|(it, _)| it == extension(name))
                && self
                    .starters
                    .keys()
                    .all(|other| !self.is_named(file, other))
                && (found.len() == 1 || !self.given.contains(&own.to_lowercase()))
        };
        let strays = distinct(found.iter().filter(is_stray));
        let is_lacking = |other: &&&str| {
            extension(other) == extension(name) && !found.iter().any(|it| self.is_named(it, other))
        };
        match (&named[..], &strays[..]) {
            ([], []) => Ok(None),
            ([file], _) if strays.iter().all(|it| hash(it) == hash(file)) => Ok(Some(file)),
            ([file], _) if one_piece && ends_with(file, name) && is_edited(file) => Ok(Some(file)),
            ([], [file]) if self.starters.keys().filter(is_lacking).count() == 1 => Ok(Some(file)),
            _ => {
                let paths = named.iter().chain(&strays).map(|file| file.path.join("/"));
                let paths = Vec::from_iter(paths.take(6)).join(", ");
                Err(format!("It is not clear which file is {name}: {paths}."))
            }
        }
    }

    /// Whether it is an archive that was not read, or of the same kind as `name` and not claimed.
    fn could_hold(&self, file: &Found, name: &str) -> bool {
        let ending = file.path.last().and_then(|own| self.ending_of(own));
        ending.is_none_or(|(it, _)| it == extension(name))
            && self
                .starters
                .keys()
                .all(|other| !self.is_named(file, other))
    }

    fn is_named(&self, file: &Found, name: &str) -> bool {
        let namesakes = self.starters.keys().filter(|it| base(it) == base(name));
        ends_with(
            file,
            if namesakes.count() == 1 {
                base(name)
            } else {
                name
            },
        )
    }
}

fn base(name: &str) -> &str {
    name.rsplit('/').next().unwrap_or(name)
}

fn extension(name: &str) -> &str {
    name.rsplit('.').next().unwrap_or(name)
}

fn ends_with(file: &Found, tail: &str) -> bool {
    let path = format!("/{}", file.path.join("/")).to_lowercase();
    path.ends_with(&format!("/{}", tail.to_lowercase()))
}

fn hash(file: &Found) -> Option<String> {
    file.bytes.as_deref().ok().map(hash_of)
}

fn hash_of(bytes: &[u8]) -> String {
    Fingerprint::default().contents(bytes).hex()
}

/// One file for each text, whatever its line ends.
fn distinct<'f>(files: impl Iterator<Item = &'f Found>) -> Vec<&'f Found> {
    let mut seen = BTreeSet::new();
    files.filter(|file| seen.insert(hash(file))).collect()
}
