//! Hashes of a course's files that are the same on every system.

use std::path::Path;

use sha2::{Digest, Sha256};
use walkdir::{DirEntry, WalkDir};

use crate::Error;

/// The files under `dir` as sorted relative paths with `/`, without hidden files and editors'
/// backups. A folder that does not exist has none.
pub fn files_under(dir: &Path) -> Result<Vec<String>, Error> {
    if !dir.exists() {
        return Ok(Vec::new());
    }
    let is_litter = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() > 0 && (name.starts_with(['.', '#']) || name.ends_with('~'))
    };
    let mut files = Vec::new();
    for entry in WalkDir::new(dir)
        .into_iter()
        .filter_entry(|e| !is_litter(e))
    {
        let entry = entry.map_err(|error| Error::in_file(dir, error))?;
        if entry.file_type().is_file() {
            let parts = entry.path().iter().skip(dir.iter().count());
            let parts: Vec<_> = parts.map(|part| part.to_string_lossy()).collect();
            files.push(parts.join("/"));
        }
    }
    files.sort();
    Ok(files)
}

/// A SHA-256 hash of texts and files. Line ends and byte-order marks make no difference to it.
/// Recorded results store these hashes, so the method must not change.
#[derive(Clone, Default)]
pub struct Fingerprint(Sha256);

impl Fingerprint {
    pub fn text(&mut self, text: &str) -> &mut Self {
        self.bytes(text.as_bytes())
    }

    /// Adds the name and the contents of `dir/name`.
    pub fn file(&mut self, dir: &Path, name: &str) -> Result<&mut Self, Error> {
        let path = dir.join(name);
        let bytes = std::fs::read(&path).map_err(|error| Error::in_file(&path, error))?;
        Ok(self.text(name).contents(&bytes))
    }

    /// Adds a file's bytes, as text if that is what they are.
    pub fn contents(&mut self, bytes: &[u8]) -> &mut Self {
        match crate::decode_text(bytes) {
            Ok(text) => self.text(&text),
            Err(_) => self.bytes(bytes),
        }
    }

    /// Adds each of [`files_under`] `dir`.
    pub fn tree(&mut self, dir: &Path) -> Result<&mut Self, Error> {
        for name in files_under(dir)? {
            self.file(dir, &name)?;
        }
        Ok(self)
    }

    pub fn hex(&self) -> String {
        let digest = self.0.clone().finalize();
        digest.iter().map(|byte| format!("{byte:02x}")).collect()
    }

    fn bytes(&mut self, bytes: &[u8]) -> &mut Self {
        self.0.update((bytes.len() as u64).to_le_bytes());
        self.0.update(bytes);
        self
    }
}
