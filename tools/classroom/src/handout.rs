//! Writes the students' repository: a course of its own, with nothing from any `staff/` folder.
//!
//! Files are taken from a list of what belongs, so that whatever else lies in the instructor's
//! checkout stays there.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use catalog::{Course, files_under};
use desk::Release;

/// Taken where the course has them.
const FILES: [&str; 17] = [
    "course.toml",
    "Cargo.toml",
    "Cargo.lock",
    "rust-toolchain.toml",
    "LICENSE-MIT",
    "LICENSE-CC-BY",
    ".cargo/config.toml",
    ".devcontainer/Dockerfile",
    ".devcontainer/devcontainer.json",
    ".gitattributes",
    ".gitignore",
    ".github/workflows/autograde.yml",
    "scripts/start.sh",
    "scripts/first-lab.sh",
    "scripts/packages.sh",
    "docs/commands.md",
    "docs/students.md",
];
const FOLDERS: [&str; 6] = [
    "book",
    "lectures",
    "live-coding",
    "labs",
    "assignments",
    "tools",
];
const BUILT_BOOK: &str = "book/html";
const TEMPLATES: [(&str, &str); 2] = [
    ("README.md", include_str!("../templates/README.md")),
    ("Makefile", include_str!("../templates/Makefile")),
];

/// Writes a handout to `dir`, which must be empty or absent; it appears whole or not at all.
/// `build_book` is given the handout's root and the folder for its book.
pub fn write_handout(
    course: &Course,
    dir: &Path,
    build_book: impl FnOnce(&Path, &Path) -> Result<()>,
) -> Result<()> {
    let dir = dunce::canonicalize(dir).or_else(|_| std::path::absolute(dir))?;
    let is_free =
        !dir.exists() || fs::read_dir(&dir).is_ok_and(|mut entries| entries.next().is_none());
    ensure!(
        is_free,
        "{}: this is not an empty folder, and nothing in it was changed",
        dir.display()
    );
    let inside = FOLDERS
        .iter()
        .any(|folder| dir.starts_with(course.root.join(folder)));
    ensure!(
        !inside,
        "{}: a handout cannot go among the files that it copies",
        dir.display()
    );

    let parent = dir
        .parent()
        .context("a handout needs a folder of its own")?;
    let made = fs::create_dir_all(parent)
        .and_then(|()| tempfile::TempDir::with_prefix_in(".handout-", parent));
    let scratch = made.with_context(|| format!("cannot write in {}", parent.display()))?;
    let draft = scratch.path().join("draft");
    copy_course(course, &draft)?;
    build_book(&draft, &draft.join(BUILT_BOOK))?;
    Release::of_folder(&draft)?.stamped().write(&draft)?;
    if dir.exists() {
        fs::remove_dir(&dir)?;
    }
    fs::rename(&draft, &dir).with_context(|| format!("cannot write {}", dir.display()))
}

fn copy_course(course: &Course, draft: &Path) -> Result<()> {
    let present = FILES.iter().filter(|name| course.root.join(name).is_file());
    let mut names: Vec<String> = present.map(|name| (*name).to_owned()).collect();
    for folder in FOLDERS {
        let files = files_under(&course.root.join(folder))?.into_iter();
        names.extend(
            files
                .map(|file| format!("{folder}/{file}"))
                .filter(|name| is_for_students(name)),
        );
    }
    for name in names {
        copy(&course.root.join(&name), &draft.join(&name))?;
    }
    // The instructor may have solved the lab in place.
    for exercise in course.exercises()? {
        for file in &exercise.editable {
            copy(
                &exercise.baseline_dir().join(file),
                &draft.join(exercise.relative_dir()).join(file),
            )?;
        }
    }
    for (name, template) in TEMPLATES {
        fs::write(draft.join(name), template.replace("{title}", &course.title))?;
    }
    Ok(())
}

fn is_for_students(name: &str) -> bool {
    let parts: Vec<&str> = name.split('/').collect();
    // The command line's tests need the staff's answers.
    let needs_answers = matches!(parts[..], ["tools", "course", "tests", ..]);
    let is_built = parts.contains(&"target") || name.starts_with(BUILT_BOOK);
    // In any letter case, because macOS and Windows make no difference.
    !parts.iter().any(|part| part.eq_ignore_ascii_case("staff")) && !needs_answers && !is_built
}

fn copy(from: &Path, to: &Path) -> Result<()> {
    to.parent().map_or(Ok(()), fs::create_dir_all)?;
    fs::copy(from, to).with_context(|| format!("cannot copy {}", from.display()))?;
    Ok(())
}
