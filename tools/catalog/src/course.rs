//! `course.toml`, and the folders around it.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use toml::Spanned;

use crate::schedule::ScheduleEntry;
use crate::source::Source;
use crate::{Cause, Demo, Error, Exercise, Kind, Lecture, Schedule, SectionLink, unknown};

pub(crate) const FILE: &str = "course.toml";

/// A checkout or a handout.
#[derive(Clone, Debug)]
pub struct Course {
    /// Absolute.
    pub root: PathBuf,
    pub title: String,
    pub description: String,
    /// Part of every student's variant. It may be empty.
    pub term: String,
    /// Where `update` looks for a new release: a folder, or the address of a git repository.
    pub releases: Option<String>,
    pub parts: Vec<Part>,
    /// The first is the one that is taught.
    pub schedules: Vec<Schedule>,
    /// What an exercise counts for in a class run, where that is not its own full marks.
    pub points: BTreeMap<String, u32>,
    /// Where the book treats each cause of slowness.
    pub causes: BTreeMap<Cause, SectionLink>,
    /// Those that there were when it was opened. Every exercise names one.
    lecture_names: Vec<String>,
}

/// The lectures numbered `first..=last`.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Part {
    pub title: String,
    pub first: u32,
    pub last: u32,
}

/// What a folder of the course holds.
#[derive(Clone, Debug)]
pub enum Entry {
    Lecture(Lecture),
    Demo(Demo),
    Exercise(Exercise),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CourseFile {
    #[serde(rename = "schema")]
    _schema: i64,
    title: String,
    #[serde(default)]
    description: String,
    #[serde(default)]
    term: String,
    releases: Option<String>,
    #[serde(default)]
    part: Vec<Spanned<Part>>,
    #[serde(default)]
    schedule: Vec<Spanned<ScheduleEntry>>,
    #[serde(default)]
    points: BTreeMap<String, Spanned<u32>>,
    #[serde(default)]
    causes: BTreeMap<Cause, SectionLink>,
}

impl Course {
    /// Opens the course in `start` or in the nearest folder above it.
    pub fn find(start: &Path) -> Result<Self, Error> {
        // Not `std`'s, whose form of a path on Windows is one that cargo and git refuse.
        let start = dunce::canonicalize(start).map_err(|e| Error::in_file(start, e))?;
        let Some(root) = start.ancestors().find(|dir| dir.join(FILE).is_file()) else {
            let cause = "no course.toml here or above; go into a course, or pass --course DIR";
            return Err(Error::in_file(&start, cause));
        };
        let source = Source::read(root.join(FILE))?;
        let file: CourseFile = source.parse()?;
        let mut next = 0;
        for entry in &file.part {
            let part = entry.get_ref();
            let in_order = next <= part.first && part.first <= part.last;
            source.require(in_order, entry, "parts must rise and must not overlap")?;
            next = part.last.saturating_add(1);
        }
        for points in file.points.values() {
            let is_sound = (1..=10_000).contains(points.get_ref());
            source.require(is_sound, points, "an exercise counts for 1 to 10000 points")?;
        }
        let schedules = file
            .schedule
            .iter()
            .map(|it| Schedule::validate(&source, it));
        let points = file.points.into_iter();
        let mut course = Self {
            lecture_names: Vec::new(),
            schedules: schedules.collect::<Result<_, _>>()?,
            points: points.map(|(name, it)| (name, it.into_inner())).collect(),
            root: root.to_owned(),
            title: file.title,
            description: file.description,
            term: file.term,
            releases: file.releases,
            causes: file.causes,
            parts: file.part.into_iter().map(Spanned::into_inner).collect(),
        };
        course.lecture_names = course
            .folders(&[LECTURES])
            .iter()
            .map(|dir| folder_name(dir))
            .collect();
        Ok(course)
    }

    /// Where the reader's own reports and measurements are kept, out of git.
    pub fn local_dir(&self) -> PathBuf {
        self.root.join(".course")
    }

    /// Where things that can be built again go.
    pub fn target_dir(&self) -> PathBuf {
        self.root.join("target")
    }

    /// The part that holds the lecture of this name.
    pub fn part_of(&self, lecture: &str) -> Option<&Part> {
        let number = lecture.split('-').next()?.parse().ok()?;
        let holds = |part: &&Part| (part.first..=part.last).contains(&number);
        self.parts.iter().find(holds)
    }

    pub fn lecture(&self, name: &str) -> Result<Lecture, Error> {
        let dir = self.folder("lecture", &[LECTURES], name)?;
        Lecture::load(dir)
    }

    /// Every lecture, by number.
    pub fn lectures(&self) -> Result<Vec<Lecture>, Error> {
        let folders = self.folders(&[LECTURES]).into_iter();
        folders.map(Lecture::load).collect()
    }

    pub fn exercise(&self, name: &str) -> Result<Exercise, Error> {
        Exercise::load(self, self.folder("exercise", &EXERCISES, name)?)
    }

    /// Every exercise, in the order in which a student meets them.
    pub fn exercises(&self) -> Result<Vec<Exercise>, Error> {
        let load = |dir| Exercise::load(self, dir);
        let loaded = crate::map_on_all_cores(self.folders(&EXERCISES), load).into_iter();
        let mut exercises = loaded.collect::<Result<Vec<_>, _>>()?;
        let taught = Vec::from_iter(self.schedules.iter().take(1).flat_map(Schedule::lectures));
        // A lecture that is not taught stays behind the one that is numbered before it.
        let place = |lecture: &String| {
            let before = (0..taught.len()).filter(|&at| taught[at] <= lecture);
            (before.max_by_key(|&at| taught[at]), lecture.clone())
        };
        exercises.sort_by_cached_key(|e| (place(&e.lecture), e.kind, e.order, e.name.clone()));
        Ok(exercises)
    }

    /// The exercises of a week of the first schedule, counting from 1.
    pub fn exercises_of_week(&self, number: usize) -> Result<Vec<Exercise>, Error> {
        let fault = |cause: String| Error::in_file(&self.root.join(FILE), cause);
        let schedule = self.schedules.first();
        let schedule = schedule.ok_or_else(|| fault("it has no [[schedule]]".into()))?;
        let week = number.checked_sub(1).and_then(|at| schedule.weeks.get(at));
        let count = schedule.weeks.len();
        let week =
            week.ok_or_else(|| fault(format!("there is no week {number}; it has {count}")))?;
        let in_the_week = |error| fault(format!("week {number}: {error}"));
        for name in &week.lectures {
            self.folder("lecture", &[LECTURES], name)
                .map_err(in_the_week)?;
        }
        let all = self.exercises()?;
        let mut chosen = Vec::from_iter(schedule.practice(week, &all).into_iter().cloned());
        for name in week.lab.iter().chain(&week.assignment) {
            chosen.push(self.exercise(name).map_err(in_the_week)?);
        }
        Ok(chosen)
    }

    /// The exercise whose folder is `path` or holds it.
    pub fn exercise_at(&self, path: &Path) -> Result<Option<Exercise>, Error> {
        let path = dunce::canonicalize(path).map_err(|e| Error::in_file(path, e))?;
        let is_on_the_path = |name: &OsStr| path.iter().any(|part| part == name);
        let mut folders = self.folders_where(&EXERCISES, is_on_the_path).into_iter();
        let dir = folders.find(|dir| path.starts_with(dir));
        dir.map(|dir| Exercise::load(self, dir)).transpose()
    }

    pub fn demo(&self, name: &str) -> Result<Demo, Error> {
        Demo::load(self, self.folder("demo", &[DEMOS], name)?)
    }

    /// Every demo, by lecture.
    pub fn demos(&self) -> Result<Vec<Demo>, Error> {
        let folders = self.folders(&[DEMOS]).into_iter();
        let loaded = folders.map(|dir| Demo::load(self, dir));
        let mut demos = loaded.collect::<Result<Vec<_>, _>>()?;
        demos.sort_by(|a, b| a.lecture.cmp(&b.lecture));
        Ok(demos)
    }

    /// The folders of all lectures, demos and exercises, in that order. None is loaded.
    pub fn entry_dirs(&self) -> Vec<PathBuf> {
        [&[LECTURES][..], &[DEMOS], &EXERCISES]
            .map(|shelves| self.folders(shelves))
            .concat()
    }

    /// Loads one of [`Course::entry_dirs`].
    pub fn entry(&self, dir: &Path) -> Result<Entry, Error> {
        let is_on = |(shelf, _): Shelf| dir.starts_with(self.root.join(shelf));
        if is_on(LECTURES) {
            Lecture::load(dir.to_owned()).map(Entry::Lecture)
        } else if is_on(DEMOS) {
            Demo::load(self, dir.to_owned()).map(Entry::Demo)
        } else {
            Exercise::load(self, dir.to_owned()).map(Entry::Exercise)
        }
    }

    /// Checks a file's `lecture = "..."` against the lectures' folders.
    pub(crate) fn lecture_named(
        &self,
        source: &Source,
        name: Spanned<String>,
    ) -> Result<String, Error> {
        if self.lecture_names.contains(name.get_ref()) {
            return Ok(name.into_inner());
        }
        match self.folder("lecture", &[LECTURES], name.get_ref()) {
            Ok(dir) => Ok(folder_name(&dir)),
            Err(error) => Err(source.fault(&name, error)),
        }
    }

    /// The folder called `name`, which may also be given as a shell completes it: `labs/name/`.
    fn folder(&self, what: &str, shelves: &[Shelf], name: &str) -> Result<PathBuf, Error> {
        let wanted = folder_name(Path::new(name));
        // Listing settles the letter case too, which opening the folder would not on every system.
        match self.folders_where(shelves, |name| *name == *wanted).pop() {
            Some(dir) => Ok(dir),
            None => {
                let folders = self.folders(shelves);
                let known = folders.iter().map(|dir| folder_name(dir));
                let shown = if wanted.is_empty() { name } else { &wanted };
                Err(Error::new(unknown(what, shown, known)))
            }
        }
    }

    fn folders(&self, shelves: &[Shelf]) -> Vec<PathBuf> {
        self.folders_where(shelves, |_| true)
    }

    fn folders_where(&self, shelves: &[Shelf], wanted: impl Fn(&OsStr) -> bool) -> Vec<PathBuf> {
        let mut folders = Vec::new();
        for (shelf, file) in shelves {
            let entries = std::fs::read_dir(self.root.join(shelf))
                .into_iter()
                .flatten();
            let entries = entries.flatten().filter(|entry| wanted(&entry.file_name()));
            let dirs = entries.map(|entry| entry.path());
            // A crate without its TOML file is listed, so that loading it reports the loss.
            folders.extend(dirs.filter(|d| d.join(file).exists() || d.join("Cargo.toml").exists()));
        }
        folders.sort();
        folders
    }
}

/// A top-level folder, and the file that marks an entry in it.
type Shelf = (&'static str, &'static str);
const LECTURES: Shelf = ("lectures", crate::lecture::FILE);
const DEMOS: Shelf = ("live-coding", crate::demo::FILE);
const EXERCISES: [Shelf; 2] = [
    (Kind::Lab.folder(), crate::exercise::FILE),
    (Kind::Assignment.folder(), crate::exercise::FILE),
];

pub(crate) fn folder_name(dir: &Path) -> String {
    let name = dir.file_name().unwrap_or_default();
    name.to_string_lossy().into_owned()
}
