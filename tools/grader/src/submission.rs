//! The files of one answer that checks read, read once. A write-up is not among them.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use catalog::{ANSWERS, Exercise, Fingerprint, MOST_MODULES, is_displaced};

/// Source text by relative path. Saving a file while it is being graded changes nothing here.
#[derive(Clone, Debug, PartialEq)]
pub struct Submission {
    pub(crate) files: BTreeMap<String, String>,
    /// Why the answers file is not among `files`. That costs only the questions.
    answers_fault: Option<String>,
    /// Whose work it is, where that is known from outside the files.
    pub(crate) student: Option<String>,
}

impl Submission {
    /// Reads the exercise's editable files under `dir`, however an editor saved them.
    pub fn read(exercise: &Exercise, dir: &Path) -> Result<Self> {
        let (mut files, mut answers_fault) = (BTreeMap::new(), None);
        let added = exercise.added_in(dir)?;
        ensure!(
            added.len() <= MOST_MODULES,
            "{}: there are more added modules than the limit of {MOST_MODULES}",
            dir.join("src").display()
        );
        let names = Vec::from_iter(exercise.checked_files().chain(&added));
        let is_here = |name: &str| dir.join(name).symlink_metadata().is_ok();
        // A folder with none of the files is a mistake, and not the starter.
        let may_be_partial = exercise.allow_modules && names.iter().any(|name| is_here(name));
        let baseline = exercise.baseline_dir();
        for name in names {
            let (mut dir, mut path) = (dir, dir.join(name));
            let mut text = read_source(&path, dir);
            if text.is_err() && may_be_partial && !is_here(name) {
                if is_displaced(name, is_here) {
                    continue;
                }
                (dir, path) = (&baseline, baseline.join(name));
                text = read_source(&path, dir);
            }
            match text {
                Err(cause) if name == ANSWERS && dir.is_dir() => {
                    answers_fault = Some(cause.to_string())
                }
                text => {
                    let text = text.with_context(|| path.display().to_string())?;
                    files.insert(name.clone(), text);
                }
            }
        }
        Ok(Self {
            files,
            answers_fault,
            student: None,
        })
    }

    /// Marks the questions for the variant of `student`, whoever the answers file names.
    pub fn by(self, student: &str) -> Self {
        let student = Some(student.to_owned());
        Self { student, ..self }
    }

    /// The id that the answers file gives, in lower case.
    pub fn claimed_student(&self) -> Option<String> {
        crate::checks::question::claimed_student(self.answers().ok()?)
    }

    pub fn baseline(exercise: &Exercise) -> Result<Self> {
        Self::read(exercise, &exercise.baseline_dir())
    }

    /// Whether it equals the baseline, which is read only as far as the first difference.
    pub fn is_starter(&self, exercise: &Exercise) -> bool {
        let baseline = exercise.baseline_dir();
        let is_same =
            |(name, text)| catalog::read_text(&baseline.join(name)).is_ok_and(|it| it == text);
        self.answers_fault.is_none() && self.files().all(is_same)
    }

    /// The same for the same text, whatever its encoding and line ends.
    pub fn hash(&self) -> String {
        let mut fingerprint = Fingerprint::default();
        for (name, text) in &self.files {
            fingerprint.text(name).text(text);
        }
        fingerprint.hex()
    }

    /// Each editable file's name and text.
    pub fn files(&self) -> impl Iterator<Item = (&str, &str)> {
        self.files.iter().map(|(name, text)| (&**name, &**text))
    }

    /// The text of the answers file, or why there is none.
    pub(crate) fn answers(&self) -> Result<&str, &str> {
        let text = self.files.get(ANSWERS).map(String::as_str);
        text.ok_or(self.answers_fault.as_deref().unwrap_or_default())
    }

    pub fn line(&self, file: &str, line: u32) -> Option<&str> {
        self.files
            .get(file)?
            .lines()
            .nth(line.checked_sub(1)? as usize)
    }
}

fn read_source(path: &Path, dir: &Path) -> Result<String> {
    const MISSING: &str = "this editable file is missing";
    let mut about = path.symlink_metadata().ok().context(MISSING)?;
    // Otherwise a submission could be a link to the staff's solution. Resolving a path is slow.
    let mut folders = path.ancestors().skip(1).take_while(|part| *part != dir);
    let is_plain = |part: &Path| part.symlink_metadata().is_ok_and(|it| !it.is_symlink());
    if about.is_symlink() || !folders.all(is_plain) {
        about = path.metadata().ok().context(MISSING)?;
        ensure!(
            !about.is_file() || path.canonicalize()?.starts_with(dir.canonicalize()?),
            "this is a link to a file outside the submission"
        );
    }
    let bytes = catalog::read_bytes(path, &about)?;
    // An accent in a comment, saved in some Windows code page, must not cost the whole mark.
    let lossy = || {
        let text = String::from_utf8_lossy(&bytes);
        text.trim_start_matches('\u{feff}').replace("\r\n", "\n")
    };
    Ok(catalog::decode_text(&bytes).unwrap_or_else(|_| lossy()))
}
