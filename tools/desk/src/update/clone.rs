//! Git's part in an update. It runs at the student's terminal, where it may ask for a password.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::{Command, Output, Stdio};

use anyhow::{Context, Result, ensure};
use catalog::Course;

use super::{Conflict, Update};
use crate::store::{self, write_whole};

pub(super) fn download(source: &str, into: &Path) -> Result<()> {
    let mut clone = git(
        Path::new("."),
        &["clone", "--quiet", "--depth=1", "--", source],
    );
    let cloned = printed(clone.arg(into)).map(drop);
    cloned.with_context(|| format!("{source} is neither a course's folder nor a git repository"))
}

/// Merges the source's branch, or else the upstream one, once git has shown that it merges cleanly
/// both with what is committed and with what is not.
pub(super) fn update(course: &Course, source: Option<&str>) -> Result<Update> {
    let root = &course.root;
    let ask = |args: &[&str]| printed(&mut git(root, args));
    let new = match source {
        Some(source) => {
            let folder = std::path::absolute(source).ok().filter(|dir| dir.is_dir());
            let mut fetch = git(root, &["fetch", "--quiet", "--"]);
            printed(fetch.arg(folder.unwrap_or(source.into())))?;
            ask(&["rev-parse", "FETCH_HEAD"])?
        }
        None => {
            ask(&["fetch", "--quiet"])?;
            let upstream = ask(&["rev-parse", "@{upstream}"]);
            upstream.context("say where the new release is: `cargo course update SOURCE`")?
        }
    };
    let base = ask(&["merge-base", "HEAD", &new]);
    let base = base.context("that repository shares no history with this copy")?;
    if base == new {
        return Ok(Update::NothingNew);
    }

    // This names a commit of the edits, and leaves the files alone.
    let edits = ask(&["stash", "create"])?;
    for own in ["HEAD", &edits].into_iter().filter(|own| !own.is_empty()) {
        let conflicts = conflicts(root, own, &new)?;
        if !conflicts.is_empty() {
            return Ok(Update::Conflicts(conflicts));
        }
    }
    let changed = changed_files(root, &[&base, &new])?;
    let edited = changed_files(root, &[&base])?;
    let kept = store::place_to_keep(course, "update");
    let mut merged = Vec::new();
    for name in changed.intersection(&edited) {
        if let Ok(own) = fs::read(root.join(name)) {
            write_whole(&kept.join(name), &own)?;
            merged.push(name.clone());
        }
    }
    let options = ["--quiet", "--autostash", "--no-edit", "--no-gpg-sign"];
    let mut merge = git(root, &["merge", &new]);
    // Out of Ctrl-C's reach.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut merge, 0);
    #[cfg(windows)]
    {
        const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
        std::os::windows::process::CommandExt::creation_flags(&mut merge, CREATE_NEW_PROCESS_GROUP);
    }
    runner::before_any_exit(|| printed(merge.args(options)))?;
    Ok(Update::Done {
        changed: changed.len(),
        merged,
        withdrawn: Vec::new(),
        kept: Some(kept).filter(|kept| kept.exists()),
    })
}

/// Between two commits, or between one and the files as they are now.
fn changed_files(root: &Path, commits: &[&str]) -> Result<BTreeSet<String>> {
    let names = printed(git(root, &["diff", "--name-only", "--no-renames", "-z"]).args(commits))?;
    Ok(names.split_terminator('\0').map(String::from).collect())
}

fn conflicts(root: &Path, own: &str, new: &str) -> Result<Vec<Conflict>> {
    let options = ["--write-tree", "--name-only", "--no-messages", "-z"];
    let run = run(git(root, &["merge-tree"]).args(options).args([own, new]))?;
    ensure!(
        matches!(run.status.code(), Some(0 | 1)),
        "updating a clone needs git 2.38 or later; with an older one, commit and run `git pull`"
    );
    let conflict = |file: &str| Conflict {
        file: file.into(),
        cause: "you and the release changed the same lines",
        lines: None,
    };
    let printed = String::from_utf8_lossy(&run.stdout);
    Ok(printed
        .split_terminator('\0')
        .skip(1)
        .map(conflict)
        .collect())
}

fn git(dir: &Path, args: &[&str]) -> Command {
    let mut git = Command::new("git");
    git.current_dir(dir).args(args).stdin(Stdio::null());
    git
}

fn run(git: &mut Command) -> Result<Output> {
    git.output().context("cannot start git")
}

fn printed(git: &mut Command) -> Result<String> {
    let run = run(git)?;
    let [stdout, stderr] = [&run.stdout, &run.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    ensure!(run.status.success(), "git says: {}", stderr.trim());
    Ok(stdout.trim().into())
}
