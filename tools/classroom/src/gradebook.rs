//! Fills columns of the instructor's own gradebook export.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use crate::sheet::heading;
use crate::{Class, Roster, Row, Standing};

pub struct Gradebook {
    people: Roster,
    /// By row and column.
    changes: BTreeMap<(usize, usize), String>,
    filled: Vec<usize>,
}

/// What happened to one column.
#[derive(Debug, Default)]
pub struct Filling {
    pub column: String,
    pub filled: usize,
    /// Who got no mark, or had one before, and why.
    pub remarks: Vec<String>,
    /// Whether a mark found no cell.
    pub has_unmatched: bool,
}

impl Gradebook {
    pub fn read(path: &Path) -> Result<Self> {
        Ok(Self {
            people: Roster::read(path)?,
            changes: BTreeMap::new(),
            filled: Vec::new(),
        })
    }

    /// `maximum` stands in for the column's own.
    pub fn fill(
        &mut self,
        class: &Class,
        title: &str,
        maximum: Option<f64>,
        roster: Option<&Roster>,
    ) -> Result<Filling> {
        let column = self.column(title)?;
        let (sheet, out_of) = (&self.people.sheet, f64::from(class.run.out_of));
        let mut filling = Filling {
            column: sheet.header.cell(column).to_owned(),
            ..Filling::default()
        };
        ensure!(
            !self.filled.contains(&column),
            "two runs are for the column {title:?}"
        );
        self.filled.push(column);

        let shard = class
            .shard()
            .map(|shard| format!("this run is only shard {shard}"));
        filling.remarks.extend(shard);
        let mut has_no_maximum = false;
        for (at, rows) in self.place(class, roster, &mut filling) {
            let (line, old) = (sheet.rows[at].line, sheet.rows[at].cell(column));
            let (row, id) = (rows[0], &rows[0].student.id);
            if rows.len() > 1 {
                let ids = Vec::from_iter(rows.iter().map(|row| row.student.id.as_str()));
                filling.has_unmatched = true;
                filling.remarks.push(format!(
                    "{} are one person, on line {line}; left as it was until policy.toml excuses one",
                    ids.join(" and ")
                ));
                continue;
            }
            let is_excused = ["ex", "excused", "exempt"].contains(&&*old.to_lowercase());
            let Some(points) = row.mark.standing.points().filter(|_| !is_excused) else {
                let why = if is_excused {
                    "excused"
                } else {
                    row.mark.standing.name()
                };
                filling
                    .remarks
                    .push(format!("{id} is {why}; left as it was"));
                continue;
            };
            let maximum = maximum.map_or_else(|| self.maximum(at, column), |it| Ok(Some(it)))?;
            has_no_maximum |= maximum.is_none();
            let mut new = format!("{:.2}", points * maximum.unwrap_or(out_of) / out_of);
            if self.has_decimal_commas() {
                new = new.replace('.', ",");
            }
            if number(old).is_some() && number(old) != number(&new) {
                filling
                    .remarks
                    .push(format!("{id} had {old}, and now has {new}"));
            }
            self.changes.insert((at, column), new);
            filling.filled += 1;
        }
        if has_no_maximum {
            filling.remarks.push(format!(
                "the export does not state this column's maximum, so the marks are out of {out_of}. \
                 If it has another, pass --max"
            ));
        }
        Ok(filling)
    }

    pub fn bytes(&self) -> Vec<u8> {
        self.people.sheet.with(&self.changes)
    }

    /// The students on each row of the sheet.
    fn place<'a>(
        &self,
        class: &'a Class,
        roster: Option<&Roster>,
        filling: &mut Filling,
    ) -> BTreeMap<usize, Vec<&'a Row>> {
        let mut places = BTreeMap::<_, Vec<&Row>>::new();
        for row in &class.rows {
            let mut student = row.student.clone();
            // Whoever is not on it may still be in the gradebook.
            let _ = roster.map(|roster| roster.introduce(&mut student));
            match self.people.by_id(&student)[..] {
                [person] => places.entry(person.row).or_default().push(row),
                _ if row.mark.standing == Standing::Missing => {}
                ref found => {
                    let (id, why) = (&student.id, self.people.mismatch(found));
                    let name =
                        Some(format!(" ({})", student.name)).filter(|_| !student.name.is_empty());
                    filling.has_unmatched = true;
                    filling
                        .remarks
                        .push(format!("unmatched: {id}{} {why}", name.unwrap_or_default()));
                }
            }
        }
        // Of one person's two entries, one that is missing or excused gives way.
        let counts =
            |row: &&Row| !matches!(row.mark.standing, Standing::Missing | Standing::Excused);
        for rows in places.values_mut().filter(|rows| rows.iter().any(counts)) {
            rows.retain(counts);
        }
        places
    }

    fn column(&self, title: &str) -> Result<usize> {
        let (sheet, wanted) = (&self.people.sheet, heading(title));
        let fitting = |fits: &dyn Fn(&str) -> bool| {
            Vec::from_iter((0..sheet.headings.len()).filter(|&at| fits(&sheet.headings[at])))
        };
        let mut found = fitting(&|heading| heading == wanted);
        if found.is_empty() {
            found = fitting(&|heading| title_in(heading) == wanted);
        }
        let named = |columns: &[usize]| {
            Vec::from_iter(
                columns
                    .iter()
                    .map(|&at| format!("{:?}", sheet.header.cell(at))),
            )
            .join(", ")
        };
        let place = format!("{}: line {}", sheet.path.display(), sheet.header.line);
        match found[..] {
            [column] if Roster::is_not_for_marks(&sheet.headings[column]) => {
                bail!("{place}: the column {title:?} is not for marks")
            }
            [column] => Ok(column),
            [] => bail!(
                "{place}: no column is called {title:?}. It has {}",
                named(&fitting(&|_| true))
            ),
            _ => bail!(
                "{place}: {title:?} could be {}; give one in full",
                named(&found)
            ),
        }
    }

    /// The most that the cell can hold, where the export says.
    fn maximum(&self, at: usize, column: usize) -> Result<Option<f64>> {
        let sheet = &self.people.sheet;
        let own = &sheet.headings[column];
        let mut rows = sheet.rows.iter();
        let (row, text) = if let Some((_, rest)) = own.split_once("maxpoints:") {
            (&sheet.header, rest.split([' ', '>']).next().unwrap_or(rest))
        } else if let Some(row) =
            rows.find(|row| row.cells().any(|cell| heading(cell) == "points possible"))
        {
            (row, row.cell(column))
        } else if let Some(beside) = sheet.column(&["maximum grade"]) {
            (&sheet.rows[at], sheet.rows[at].cell(beside))
        } else {
            return Ok(own.ends_with("(percentage)").then_some(100.0));
        };
        let maximum = number(text).filter(|&maximum| maximum > 0.0);
        maximum.map(Some).with_context(|| {
            let (path, line) = (sheet.path.display(), row.line);
            format!("{path}: line {line}: {text:?} cannot be the column's maximum; pass --max")
        })
    }

    /// As the file's own numbers have it, or else as goes with its delimiter.
    fn has_decimal_commas(&self) -> bool {
        let sheet = &self.people.sheet;
        let cells = sheet.rows.iter().flat_map(|row| row.cells());
        let mut decimals = cells.filter(|cell| cell.contains([',', '.']) && number(cell).is_some());
        let first = decimals.next();
        first.map_or(sheet.delimiter == ';', |cell| cell.contains(','))
    }
}

/// A heading without what Canvas, Moodle or Brightspace puts around the title.
fn title_in(heading: &str) -> &str {
    if let Some((title, _)) = heading.split_once(" points grade") {
        return title;
    }
    let Some((title, remark)) = heading
        .strip_suffix(')')
        .and_then(|it| it.rsplit_once(" ("))
    else {
        return heading;
    };
    match remark {
        "real" | "percentage" => title.strip_prefix("assignment: ").unwrap_or(title),
        _ if remark.parse::<u64>().is_ok() => title,
        _ => heading,
    }
}

/// With a decimal point or comma. `1,000` could be either, and is none.
fn number(text: &str) -> Option<f64> {
    let (whole, fraction) = text.split_once([',', '.']).unwrap_or((text, "0"));
    let is_digits = |it: &str| !it.is_empty() && it.bytes().all(|byte| byte.is_ascii_digit());
    let is_plain = is_digits(whole) && is_digits(fraction) && fraction.len() != 3;
    format!("{whole}.{fraction}")
        .parse()
        .ok()
        .filter(|_| is_plain)
}
