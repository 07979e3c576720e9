//! Feedback to return in bulk, and sources for a similarity checker.

use std::fs;
use std::path::Path;

use anyhow::Result;
use catalog::{Exercise, files_under};

use crate::contents::write_folder;
use crate::student::Origin;
use crate::{Class, pages};

/// Each student's page, under the name by which their service knows whose it is.
pub fn feedback_zip(class: &Class) -> Result<Vec<u8>> {
    super::zip(class.with_feedback().map(|row| {
        let student = &row.student;
        let entry = student.entry.replace(['/', '\\'], "_");
        let name = match (student.id_from, entry.split_once("_assignsubmission_")) {
            (Origin::Moodle, Some((person, _))) => {
                format!("{person}_assignsubmission_file/feedback.html")
            }
            (Origin::Brightspace, _) => {
                let folder = Vec::from_iter(entry.split(" - ").take(3)).join(" - ");
                format!("{folder}/feedback.html")
            }
            // Canvas reads the numbers, up to the student's own name for the file.
            (Origin::Canvas, _) => format!("{entry}.feedback.html"),
            _ => format!("{}.html", student.file_name()),
        };
        Ok((name, pages::feedback(&class.run, row).into_bytes()))
    }))
}

/// Writes `starter/` and `students/ID/`, each with the Rust files alone, as UTF-8 and in no subfolder.
pub fn write_sources(class: &Class, exercise: &Exercise, out: &Path) -> Result<()> {
    write_folder(out, |draft| {
        let copy = |from: &Path, to: &str| {
            fs::create_dir_all(draft.join(to))?;
            for name in files_under(from)?.iter().filter(|it| it.ends_with(".rs")) {
                let bytes = fs::read(from.join(name))?;
                let text = catalog::decode_text(&bytes);
                let text = text.unwrap_or_else(|_| String::from_utf8_lossy(&bytes).into_owned());
                let flat = name.trim_start_matches("src/").replace('/', "-");
                fs::write(draft.join(to).join(flat), text)?;
            }
            anyhow::Ok(())
        };
        copy(&exercise.baseline_dir(), "starter")?;
        for (row, _) in class.graded().filter(|(_, it)| it.problem.is_none()) {
            // MOSS takes no space in a path, and its report is HTML.
            let plain = |c: char| match c.is_alphanumeric() || "-_.@%".contains(c) {
                true => c.to_string(),
                false => format!("%{:02X}", u32::from(c)),
            };
            let name = String::from_iter(row.student.file_name().chars().map(plain));
            let name = &name[..name.floor_char_boundary(250)];
            copy(
                &class.folder.submission(&row.student),
                &format!("students/{name}"),
            )?;
        }
        Ok(())
    })
}
