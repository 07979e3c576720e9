//! Lays an instructor's private folder over the course, in a copy under `target/`.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use catalog::{Course, Fingerprint};

use crate::contents::{copy, course_files};

/// Each file of `private` replaces the course's at the same path. An exercise whose `exercise.toml`
/// is private is taken from there alone, since the public answers may not fit it.
pub fn lay_over(course: &Course, private: &Path) -> Result<Course> {
    let shown = private.display();
    let private = dunce::canonicalize(private).with_context(|| shown.to_string())?;
    let own = course_files(&private)?;
    ensure!(
        !own.is_empty(),
        "{shown}: it has no file to lay over the course; its paths begin as labs/NAME/staff/tests/ does"
    );
    let whole = Vec::from_iter(own.iter().filter_map(|it| it.strip_suffix("exercise.toml")));
    let mut files = BTreeMap::new();
    for name in course_files(&course.root)? {
        if !whole.iter().any(|dir| name.starts_with(dir)) {
            files.insert(name, &course.root);
        }
    }
    files.extend(own.iter().map(|name| (name.clone(), &private)));
    for name in &own {
        if let [shelf @ ("labs" | "assignments"), exercise, _, ..] =
            Vec::from_iter(name.split('/'))[..]
        {
            ensure!(
                files.contains_key(&format!("{shelf}/{exercise}/exercise.toml")),
                "{shown}: {name} is for {shelf}/{exercise}, and there is no such exercise"
            );
        }
    }

    let key = Fingerprint::default()
        .text(&private.to_string_lossy())
        .hex();
    let root = course.target_dir().join("private").join(&key[..12]);
    fs::create_dir_all(&root)?;
    let lock = File::create(root.join(".lock"))?;
    lock.lock()?;
    for name in course_files(&root)? {
        if !files.contains_key(&name) {
            fs::remove_file(root.join(name))?;
        }
    }
    for (name, source) in &files {
        let (from, to) = (source.join(name), root.join(name));
        if fs::read(&to).ok() != Some(fs::read(&from)?) {
            copy(&from, &to)?;
        }
    }
    remove_empty_folders(&root);

    // A fault names the file that the instructor can mend.
    let loaded = Course::find(&root).and_then(|course| course.exercises().map(|_| course));
    loaded.map_err(|error| {
        let [copy, original] = [&root, &private].map(|dir| dir.display().to_string());
        anyhow!(error.to_string().replace(&copy, &original))
    })
}

pub fn has_had_a_private_folder(course: &Course) -> bool {
    course.target_dir().join("private").is_dir()
}

/// cargo takes every folder on a shelf for a package.
fn remove_empty_folders(root: &Path) {
    for folder in crate::contents::FOLDERS {
        let walk = walkdir::WalkDir::new(root.join(folder)).contents_first(true);
        for entry in walk
            .into_iter()
            .flatten()
            .filter(|it| it.file_type().is_dir())
        {
            // It fails for a folder that holds anything.
            let _ = fs::remove_dir(entry.path());
        }
    }
}
