//! The entries at the top of a folder or of a zip that holds a whole class's work.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::BufReader;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use zip::ZipArchive;

use super::names::is_a_services;
use super::search::{Search, is_hidden, parts_of};

pub(super) enum Download {
    Folder,
    Zip {
        archive: ZipArchive<BufReader<File>>,
        /// How many parts of a path lead to an entry at the top.
        depth: usize,
    },
}

#[derive(Debug, Default)]
pub(super) struct Item {
    pub name: String,
    pub is_folder: bool,
    /// Its place in a folder.
    path: PathBuf,
    /// Its files' numbers in a zip.
    members: Vec<usize>,
}

impl Download {
    pub fn open(path: &Path) -> Result<(Self, Vec<Item>)> {
        let opened = match path.is_dir() {
            true => folder(path).map(|items| (Self::Folder, items)),
            false => Self::zip(path),
        };
        opened.with_context(|| path.display().to_string())
    }

    fn zip(path: &Path) -> Result<(Self, Vec<Item>)> {
        ensure!(fs::metadata(path)?.is_file(), "this is not a regular file");
        let mut archive = ZipArchive::new(BufReader::new(File::open(path)?))
            .context("this is neither a folder nor a whole zip archive")?;
        let mut paths = Vec::new();
        for index in 0..archive.len() {
            let entry = archive.by_index_raw(index)?;
            let mut parts = parts_of(&entry.name()?);
            // An empty last part marks a folder.
            parts.extend(entry.is_dir().then(String::new));
            if parts
                .first()
                .is_some_and(|top| !is_hidden(top) || top == "..")
            {
                paths.push((index, parts));
            }
        }
        // Zipping a folder puts that folder at the top.
        let stem = path.file_stem().unwrap_or_default();
        let is_wrapped = paths.first().is_some_and(|(_, first)| {
            let inner = paths.iter().filter_map(|(_, parts)| parts.get(1));
            paths
                .iter()
                .all(|(_, parts)| parts.len() > 1 && parts[0] == first[0])
                && (*stem == *first[0] || inner.into_iter().any(|name| is_a_services(name)))
        });
        let depth = 1 + usize::from(is_wrapped);

        let mut items = BTreeMap::<String, Item>::new();
        for (index, parts) in paths {
            let name = &parts[depth - 1];
            if !name.is_empty() && !is_hidden(name) {
                let item = items.entry(name.clone()).or_default();
                item.name = name.clone();
                item.is_folder |= parts.len() > depth;
                item.members.push(index);
            }
        }
        Ok((Self::Zip { archive, depth }, items.into_values().collect()))
    }

    /// Looks through `item`, which is called `path` in what is found.
    pub fn search(
        &mut self,
        item: &Item,
        path: &[String],
        search: &mut Search,
    ) -> Result<(), String> {
        match self {
            Self::Folder => search.on_disk(&item.path, path),
            Self::Zip { archive, depth } => {
                search.in_archive(archive, item.members.iter().copied(), *depth, path)
            }
        }
    }
}

fn folder(path: &Path) -> Result<Vec<Item>> {
    let mut items = Vec::new();
    for entry in fs::read_dir(path)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if !is_hidden(&name) {
            items.push(Item {
                name,
                is_folder: entry.path().is_dir(),
                path: entry.path(),
                members: Vec::new(),
            });
        }
    }
    items.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(items)
}
