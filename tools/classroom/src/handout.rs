//! Writes the students' repository: a course of its own, with nothing from any `staff/` folder.

use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};
use catalog::{Course, Exercise};
use desk::Release;

use crate::contents::{BUILT_BOOK, FOLDERS, copy_for_students, write_folder};

const TEMPLATES: [(&str, &str); 2] = [
    ("README.md", include_str!("../templates/README.md")),
    ("Makefile", include_str!("../templates/Makefile")),
];

/// Writes a handout of the `chosen` exercises to `dir`, which must be empty or absent; it appears
/// whole or not at all. `finish` is given the handout's root and the folder for its book.
pub fn write_handout(
    course: &Course,
    chosen: &[Exercise],
    dir: &Path,
    finish: impl FnOnce(&Path, &Path) -> Result<()>,
) -> Result<()> {
    let dir = dunce::canonicalize(dir).or_else(|_| std::path::absolute(dir))?;
    let inside = FOLDERS
        .iter()
        .any(|folder| dir.starts_with(course.root.join(folder)));
    ensure!(
        !inside,
        "{}: a handout cannot go among the files that it copies",
        dir.display()
    );
    write_folder(&dir, |draft| {
        copy_for_students(course, chosen, draft)?;
        for (name, template) in TEMPLATES {
            fs::write(draft.join(name), template.replace("{title}", &course.title))?;
        }
        for exercise in course.exercises()? {
            if chosen.iter().all(|it| it.dir != exercise.dir) {
                write_stand_in(&exercise, draft)?;
            }
        }
        finish(draft, &draft.join(BUILT_BOOK))?;
        Release::of_folder(draft)?.stamped().write(draft)
    })
}

/// A page for the chapters' links to lead to.
fn write_stand_in(exercise: &Exercise, draft: &Path) -> Result<()> {
    let page = format!("book/src/{}.md", exercise.relative_dir());
    let text = format!(
        "# To come: {}\n\nThis exercise has not been handed out yet. Once it has, \
         `cargo course update` brings it.\n",
        exercise.title
    );
    desk::write_whole(&draft.join(page), text.as_bytes())
}
