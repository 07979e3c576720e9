//! Takes a new release of the course, and keeps every edit or changes nothing.
//!
//! A handout shares no history with the next one, so it is compared file by file. A clone of the
//! course's own repository has that history, and git does the work.

mod apply;
mod clone;
mod plan;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use catalog::Course;

use crate::{Release, release, store};

#[derive(Debug, PartialEq)]
pub enum Update {
    NothingNew,
    Done {
        /// How many of the course's files the release changed.
        changed: usize,
        /// The student's files that now hold the release's changes too.
        merged: Vec<String>,
        /// Folders with the student's work that the release has dropped.
        withdrawn: Vec<String>,
        /// Where those files, as they were, and those folders now are.
        kept: Option<PathBuf>,
    },
    /// Nothing was changed.
    Conflicts(Vec<Conflict>),
}

#[derive(Debug, PartialEq)]
pub struct Conflict {
    /// From the course's root.
    pub file: String,
    pub cause: &'static str,
    /// Both sides' lines, where they are known. It quotes the student's text.
    pub lines: Option<String>,
}

/// `source` is a folder, or the address of a git repository.
pub fn update(course: &Course, source: Option<&str>) -> Result<Update> {
    let Some(old) = Release::read(&course.root)? else {
        if !course.root.join(".git").exists() {
            bail!("this copy of the course has neither a release.json nor a git history");
        }
        let _lock = store::lock(course)?;
        return clone::update(course, source);
    };
    let source = source.or(course.releases.as_deref()).context(
        "say where the new release is: `cargo course update FOLDER`, or a git repository's address",
    )?;
    let download = tempfile::tempdir()?;
    let dir = Path::new(source);
    let dir = if dir.join("course.toml").is_file() {
        dir
    } else {
        clone::download(source, download.path())?;
        download.path()
    };
    ensure!(
        dir.canonicalize()? != course.root.canonicalize()?,
        "{source} is this copy itself; name the new release"
    );
    let file = release::FILE;
    let stamp = Release::read(dir)?;
    let stamp = stamp.with_context(|| format!("{source} is not a handout: it has no {file}"))?;
    ensure!(
        stamp.made >= old.made,
        "{source} is an older release than yours; nothing was changed"
    );
    // The instructor may have changed the handout since it was written.
    let mut new = Release::of_folder(dir)?;
    new.made = stamp.made;

    let _lock = store::lock(course)?;
    match plan::plan(&course.root, &old, dir, &new)? {
        Err(conflicts) => Ok(Update::Conflicts(conflicts)),
        Ok(steps) if steps.is_empty() && new == old => Ok(Update::NothingNew),
        Ok(steps) => apply::apply(course, &steps, &new),
    }
}
