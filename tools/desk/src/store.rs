//! Files that survive a crash, and two runs at once.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use catalog::Course;

/// Creates or replaces a file, whole or not at all.
pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || -> io::Result<()> {
        let dir = make_parent(path)?;
        // Opened as any new file is; a temporary one would be readable only by its owner.
        let create = |path: &Path| File::create_new(path);
        let mut draft = tempfile::Builder::new().make_in(dir, create)?;
        draft.write_all(bytes)?;
        draft.as_file().sync_all()?;
        Ok(draft.persist(path).map(drop)?)
    };
    runner::before_any_exit(write).with_context(|| format!("cannot write {}", path.display()))
}

pub(crate) fn make_parent(path: &Path) -> io::Result<&Path> {
    let dir = path.parent().filter(|dir| !dir.as_os_str().is_empty());
    let dir = dir.unwrap_or(Path::new("."));
    fs::create_dir_all(dir).map(|()| dir)
}

/// Held while anything is read and then changed. The system frees it if the process dies.
pub(crate) fn lock(course: &Course) -> Result<File> {
    let path = course.local_dir().join("lock");
    let take = || -> io::Result<File> {
        make_parent(&path)?;
        let file = File::create(&path)?;
        file.lock().map(|()| file)
    };
    take().with_context(|| format!("cannot lock {}", path.display()))
}

/// The first of `.course/kept/NAME-1`, `NAME-2` and so on that is free. The caller holds the lock.
pub(crate) fn place_to_keep(course: &Course, name: &str) -> PathBuf {
    let numbered = |number| course.local_dir().join(format!("kept/{name}-{number}"));
    let mut number = 1;
    while numbered(number).exists() {
        number += 1;
    }
    numbered(number)
}
