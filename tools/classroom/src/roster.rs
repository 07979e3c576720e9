//! The people in a roster or a gradebook, and which of them handed something in.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::sheet::{Row, Sheet};
use crate::student::{Origin, Student, folded, is_short_for};

/// The headings of the columns that say who somebody is, with the best-known ids first.
const IDS: [&str; 16] = [
    "username",
    "sis login id",
    "login",
    "user name",
    "id number",
    "sis user id",
    "orgdefinedid",
    "org defined id",
    "student id",
    "student number",
    "email address",
    "email",
    "e-mail",
    "id",
    "identifier",
    "alias",
];
const TIMES: [&str; 3] = ["last modified (submission)", "handed in", "submitted"];

pub struct Roster {
    pub(crate) sheet: Sheet,
    people: Vec<Person>,
}

pub(crate) struct Person {
    /// Among the sheet's rows.
    pub row: usize,
    /// Each id's heading, and the id.
    ids: Vec<(&'static str, String)>,
    name: String,
    is_student: bool,
    handed_in: Option<String>,
}

impl Roster {
    pub fn read(path: &Path) -> Result<Self> {
        let sheet = Sheet::read(path, |heading| IDS.contains(&heading))?.with_context(|| {
            format!(
                "{}: no row is a header. One column must be headed `id`, `username` or `email`, \
                 or as Canvas, Moodle or Brightspace heads it",
                path.display()
            )
        })?;
        let rows = sheet.rows.iter().enumerate();
        let people = Vec::from_iter(rows.filter_map(|(at, row)| Person::of(&sheet, at, row)));
        let shown = path.display();
        ensure!(!people.is_empty(), "{shown}: no row has an id");
        Ok(Self { sheet, people })
    }

    /// Whether a column with this heading holds ids, names or the like.
    pub(crate) fn is_not_for_marks(heading: &str) -> bool {
        IDS.contains(&heading)
            || ["student", "maximum grade"].contains(&heading)
            || heading.ends_with("name")
    }

    /// Adds what the roster knows of `student`, or else says why it knows nothing.
    pub(crate) fn introduce(&self, student: &mut Student) -> Result<(), String> {
        let mut found = self.by_id(student);
        let has_names = self.people.iter().any(|person| !person.name.is_empty());
        if found.is_empty() && student.id_from == Origin::Brightspace && !has_names {
            return Err("can be found only by name, and the roster has no names".into());
        }
        if found.is_empty() {
            found = self.by_name(student);
        }
        // Somebody in two sections has two rows.
        let is_one = found.iter().all(|person| person.ids == found[0].ids);
        let Some(person) = found.first().filter(|_| is_one) else {
            return Err(self.mismatch(&found));
        };
        let known = person.student();
        student.known_as = known.known_as;
        if student.name.is_empty() {
            student.name = known.name;
        }
        student.handed_in = student.handed_in.take().or(person.handed_in.clone());
        Ok(())
    }

    /// Says that `found` is not one person.
    pub(crate) fn mismatch(&self, found: &[&Person]) -> String {
        let file = self.sheet.path.file_name().unwrap_or_default().display();
        let line = |person: &&Person| self.sheet.rows[person.row].line.to_string();
        match &Vec::from_iter(found.iter().map(line))[..] {
            [] => format!("matches nobody in {file}"),
            lines => format!("matches lines {} of {file}", lines.join(" and ")),
        }
    }

    /// The students who are none of `present`.
    pub(crate) fn absent(&self, present: &[Student]) -> Vec<Student> {
        let students = self.people.iter().filter(|person| person.is_student);
        let mut absent = Vec::from_iter(students.map(Person::student));
        absent.retain(|it| present.iter().all(|other| other.known_as != it.known_as));
        absent.sort_by(|a, b| a.id.cmp(&b.id));
        absent.dedup();
        absent
    }

    /// Those who match in the surest way that anybody does. A login on one service may be somebody
    /// else's on another, so where a student's ids point at different people, all are returned.
    pub(crate) fn by_id(&self, student: &Student) -> Vec<&Person> {
        let number = match student.id_from {
            Origin::Canvas => Some(("id", student.id.clone())),
            Origin::Moodle => Some(("identifier", format!("participant {}", student.id))),
            Origin::Name | Origin::Brightspace => None,
        };
        let aliases = Vec::from_iter(student.aliases().map(folded));
        let mut found = self.with_id(|heading, id| {
            let is_number = |(own, number): &(&str, String)| (*own, &**number) == (heading, id);
            number.as_ref().is_some_and(is_number)
                || heading == "alias" && id == folded(&student.id)
        });
        if found.is_empty() {
            found = self.with_id(|_, id| id.contains('@') && aliases.iter().any(|it| it == id));
        }
        if found.is_empty() {
            for alias in &aliases {
                let mut own = self.with_id(|_, id| id == alias);
                if own.is_empty() {
                    own = self.with_id(|_, id| is_short_for(alias, id) || is_short_for(id, alias));
                }
                found.extend(own);
            }
            found.sort_by_key(|person| person.row);
            found.dedup_by_key(|person| person.row);
        }
        found
    }

    /// `fits` is given each id's heading, and the id.
    fn with_id(&self, fits: impl Fn(&str, &str) -> bool) -> Vec<&Person> {
        let has = |person: &&Person| person.ids.iter().any(|(heading, id)| fits(heading, id));
        self.people.iter().filter(has).collect()
    }

    /// For the downloads that carry no id which a roster has.
    fn by_name(&self, student: &Student) -> Vec<&Person> {
        let has = |heading| self.sheet.column(&[heading]).is_some();
        let is_classroom_50 = self.sheet.header.cells().any(|cell| cell == "first_name");
        let fits = |person: &&Person| match student.id_from {
            Origin::Moodle if has("identifier") => false,
            Origin::Moodle | Origin::Brightspace => words(&person.name) == words(&student.name),
            // Its repositories are called CLASSROOM-ASSIGNMENT-USERNAME.
            Origin::Name if is_classroom_50 => person.ids.iter().any(|(heading, id)| {
                let repository = folded(&student.id);
                let start = repository.strip_suffix(&format!("-{id}"));
                *heading == "username" && start.is_some_and(|start| start.contains('-'))
            }),
            Origin::Name | Origin::Canvas => false,
        };
        self.people.iter().filter(fits).collect()
    }
}

impl Person {
    fn of(sheet: &Sheet, at: usize, row: &Row) -> Option<Self> {
        let cell = |names: &[&str]| sheet.column(names).map_or("", |column| row.cell(column));
        let mut ids = Vec::from_iter(IDS.map(|heading| (heading, folded(cell(&[heading])))));
        ids.retain(|(heading, id)| !["", "-", heading].contains(&id.as_str()));
        let name = match cell(&["student", "full name", "name"]) {
            "" => [cell(&["first name"]), cell(&["last name", "surname"])].join(" "),
            name => name.to_owned(),
        };
        let role = cell(&["role"]).to_lowercase();
        let time = cell(&TIMES);
        (!ids.is_empty()).then(|| Self {
            row: at,
            ids,
            // Canvas adds that account to every course.
            is_student: ["", "student", "learner"].contains(&&*role) && name != "Student, Test",
            name: name.trim().to_owned(),
            handed_in: (!["", "-"].contains(&time)).then(|| time.to_owned()),
        })
    }

    fn student(&self) -> Student {
        let ids = Vec::from_iter(self.ids.iter().map(|(_, id)| id.clone()));
        Student {
            name: self.name.clone(),
            ..Student::with_ids(&ids)
        }
    }
}

/// The same for "Example, Ada" and "Ada Example". Downloads drop apostrophes.
fn words(name: &str) -> Vec<String> {
    let name = name.to_lowercase().replace(['\'', '’'], "");
    let words = name.split(|c: char| !c.is_alphanumeric());
    let mut words = Vec::from_iter(words.filter(|it| !it.is_empty()).map(str::to_owned));
    words.sort();
    words
}
