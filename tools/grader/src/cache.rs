//! Folders that are built once under a key, and never changed after.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use catalog::Fingerprint;
use tempfile::TempDir;

/// The folder for `key` on `shelf`, filled by `fill` if it is not there yet. It appears whole or not
/// at all, so neither a killed grader nor two at once can leave a broken one.
pub(crate) fn entry(
    shelf: &Path,
    key: &Fingerprint,
    fill: impl FnOnce(&Path) -> Result<()>,
) -> Result<PathBuf> {
    let dir = shelf.join(&key.hex()[..24]);
    if !dir.is_dir() {
        let draft = scratch_in(shelf)?;
        fill(draft.path())?;
        make_readable(draft.path())?;
        match fs::rename(draft.path(), &dir) {
            Err(error) if !dir.is_dir() => return Err(error.into()),
            _ => {}
        }
    }
    Ok(dir)
}

/// An empty folder that is removed when dropped.
pub(crate) fn scratch_in(parent: &Path) -> Result<TempDir> {
    let made = fs::create_dir_all(parent).and_then(|()| TempDir::with_prefix_in("tmp-", parent));
    made.with_context(|| format!("cannot write in {}", parent.display()))
}

/// Removes `dir`, also if a submission took the rights away from a folder in it.
pub(crate) fn remove(dir: TempDir) {
    let path = dir.path().to_owned();
    if dir.close().is_err() {
        // Each pass opens up one more level. What is left then is only litter.
        for _ in 0..100 {
            if make_readable(&path).is_ok() {
                break;
            }
        }
        let _ = fs::remove_dir_all(path);
    }
}

/// Lets the sandbox's user read `dir`, whatever the umask.
#[cfg(unix)]
pub(crate) fn make_readable(dir: &Path) -> Result<()> {
    use std::os::unix::fs::PermissionsExt;
    for entry in walkdir::WalkDir::new(dir) {
        let entry = entry?;
        if !entry.path_is_symlink() {
            fs::set_permissions(entry.path(), fs::Permissions::from_mode(0o755))?;
        }
    }
    Ok(())
}

#[cfg(not(unix))]
pub(crate) fn make_readable(_: &Path) -> Result<()> {
    Ok(())
}
