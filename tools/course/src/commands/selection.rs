//! Turns the paths given to `verify` or `audit` into the course's folders.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use catalog::Course;

/// The lectures, demos and exercises under `paths`, or all of them.
pub fn chosen(course: &Course, paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut dirs = course.entry_dirs();
    let paths = paths.iter().map(|path| resolve(course, path, &dirs));
    let paths = paths.collect::<Result<Vec<_>>>()?;
    dirs.retain(|dir| paths.is_empty() || paths.iter().any(|path| overlap(path, dir)));
    Ok(dirs)
}

/// A path from the current folder or from the course's root, which must lead to something to verify.
fn resolve(course: &Course, path: &Path, dirs: &[PathBuf]) -> Result<PathBuf> {
    let candidates = [path.to_owned(), course.root.join(path)];
    let mut existing = candidates
        .iter()
        .filter_map(|path| dunce::canonicalize(path).ok());
    existing
        .find(|path| dirs.iter().any(|dir| overlap(path, dir)))
        .ok_or_else(|| {
            let known = dirs.iter().map(|dir| relative(course, dir));
            anyhow!(catalog::unknown(
                "lecture, demo or exercise",
                &path.to_string_lossy(),
                known
            ))
        })
}

fn overlap(a: &Path, b: &Path) -> bool {
    a.starts_with(b) || b.starts_with(a)
}

pub fn relative(course: &Course, dir: &Path) -> String {
    dir.strip_prefix(&course.root)
        .unwrap_or(dir)
        .display()
        .to_string()
}
