//! Carries out an update's steps: all of them, or none.
//!
//! Whatever needs room on the disk is done first, beside the course. What is left is renaming, which
//! Ctrl-C does not cut short and a failure undoes.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result};
use catalog::Course;

use super::Update;
use super::plan::{Action, Step};
use crate::store::{self, make_parent, write_whole};
use crate::{Release, release};

struct Move {
    from: PathBuf,
    to: PathBuf,
    /// A copy of the file that this replaces.
    replaced: Option<PathBuf>,
}

pub(super) fn apply(course: &Course, steps: &[Step], new: &Release) -> Result<Update> {
    let scratch = tempfile::TempDir::with_prefix_in("update-", course.local_dir())?;
    let kept = store::place_to_keep(course, "update");
    let mut moves = Vec::new();
    for (number, step) in steps.iter().enumerate() {
        let spare = scratch.path().join(number.to_string());
        let prepared = prepare(step, &course.root, &kept, spare);
        moves.push(prepared.with_context(|| format!("{}; nothing was changed", step.name))?);
    }
    new.write(scratch.path())?;
    let [from, to] = [scratch.path(), &course.root].map(|dir| dir.join(release::FILE));
    moves.push(replacement(from, to)?);

    runner::before_any_exit(|| all_or_none(&moves))?;
    for Move { from, .. } in moves.iter().filter(|it| !it.from.starts_with(&scratch)) {
        // Stops at the first folder that is not empty.
        let _ = from.ancestors().skip(1).try_for_each(fs::remove_dir);
    }

    let names = |wanted: fn(&Action) -> bool| {
        let chosen = steps.iter().filter(|step| wanted(&step.action));
        chosen.map(|step| step.name.clone()).collect()
    };
    Ok(Update::Done {
        changed: steps.len(),
        merged: names(|action| matches!(action, Action::Merge(_))),
        withdrawn: names(|action| matches!(action, Action::Withdraw)),
        kept: Some(kept).filter(|kept| kept.exists()),
    })
}

fn prepare(step: &Step, root: &Path, kept: &Path, spare: PathBuf) -> Result<Move> {
    let (path, kept) = (root.join(&step.name), kept.join(&step.name));
    let away = |to| Move {
        from: path.clone(),
        to,
        replaced: None,
    };
    match &step.action {
        Action::Remove => return Ok(away(spare)),
        Action::Withdraw => return Ok(away(kept)),
        Action::Merge(text) => {
            write_whole(&kept, &fs::read(&path)?)?;
            write_whole(&spare, text.as_bytes())?;
        }
        Action::Copy(source) => {
            fs::copy(source, &spare)?;
            // Some systems copy the time too, and cargo would then keep its old build.
            let _ = File::options()
                .write(true)
                .open(&spare)
                .and_then(|file| file.set_modified(SystemTime::now()));
        }
    }
    replacement(spare, path)
}

fn replacement(from: PathBuf, to: PathBuf) -> Result<Move> {
    let replaced = to.exists().then(|| from.with_extension("old"));
    if let Some(copy) = &replaced {
        fs::copy(&to, copy)?;
    }
    Ok(Move { from, to, replaced })
}

fn all_or_none(moves: &[Move]) -> Result<()> {
    for (done, Move { from, to, .. }) in moves.iter().enumerate() {
        if let Err(error) = make_parent(to).and_then(|_| fs::rename(from, to)) {
            let state = match moves[..done].iter().rev().try_for_each(undo) {
                Ok(()) => "nothing was changed",
                Err(_) => "the update is half done: mend that, and run it again",
            };
            anyhow::bail!("cannot write {}: {error}; {state}", to.display());
        }
    }
    Ok(())
}

fn undo(Move { from, to, replaced }: &Move) -> io::Result<()> {
    if let Some(copy) = replaced {
        return fs::rename(copy, to);
    }
    fs::rename(to, from)?;
    // The folders that were made for it: an empty one among the crates would break cargo.
    let _ = to.ancestors().skip(1).try_for_each(fs::remove_dir);
    Ok(())
}
