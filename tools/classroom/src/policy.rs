//! `policy.toml`: the late policy, and what a person has decided for single students.

use std::path::Path;

use anyhow::Result;
use catalog::Source;
use jiff::civil::DateTime;
use serde::{Deserialize, Deserializer, de};
use toml::Spanned;

use crate::{Student, when};

pub(crate) const FILE: &str = "policy.toml";

#[derive(Default)]
pub(crate) struct Policy {
    pub late: Option<Late>,
    rulings: Vec<Spanned<Ruling>>,
    source: Option<Source>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PolicyFile {
    #[serde(rename = "schema")]
    _schema: i64,
    late: Option<Spanned<Late>>,
    #[serde(default)]
    student: Vec<Spanned<Ruling>>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Late {
    pub deadline: Time,
    #[serde(default)]
    pub grace_minutes: u32,
    /// Of full marks, for each day that has begun.
    pub percent_per_day: f64,
}

#[derive(Clone, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Ruling {
    #[serde(deserialize_with = "text")]
    id: String,
    pub reason: String,
    pub mark: Option<f64>,
    #[serde(default)]
    pub excused: bool,
    /// The start of the hash of a held submission.
    pub approve: Option<String>,
    pub deadline: Option<Time>,
    pub handed_in: Option<Time>,
}

#[derive(Clone, Copy)]
pub(crate) struct Time(pub DateTime);

impl<'de> Deserialize<'de> for Time {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let cause = "write a time as 2026-10-09 23:59:00, in the zone of your service's own times";
        let time = when::parse(&text(from)?);
        time.map(Self).ok_or_else(|| de::Error::custom(cause))
    }
}

/// A string, or a number or a time that was typed without quotation marks.
fn text<'de, D: Deserializer<'de>>(from: D) -> Result<String, D::Error> {
    Ok(match toml::Value::deserialize(from)? {
        toml::Value::String(text) => text,
        toml::Value::Datetime(time) => time.to_string(),
        other => other.to_string(),
    })
}

impl Policy {
    /// The policy in a run's folder, which need not have one.
    pub fn read(dir: &Path, out_of: u32) -> Result<Self> {
        if !dir.join(FILE).exists() {
            return Ok(Self::default());
        }
        let source = Source::read(dir.join(FILE))?;
        let file: PolicyFile = source.parse()?;
        if let Some(late) = &file.late {
            let is_sound = (0.0..=100.0).contains(&late.get_ref().percent_per_day);
            source.require(is_sound, late, "percent_per_day is from 0 to 100")?;
        }
        for entry in &file.student {
            let it = entry.get_ref();
            let in_range = |mark| (0.0..=f64::from(out_of)).contains(&mark);
            let is_hash = |hash: &String| hash.len() >= 8;
            for (holds, rule) in [
                (!it.reason.trim().is_empty(), "give a reason"),
                (
                    it.mark.is_none_or(in_range),
                    &format!("a mark is from 0 to {out_of}"),
                ),
                (
                    !(it.excused && it.mark.is_some()),
                    "give a mark or excuse, and not both",
                ),
                (
                    it.approve.as_ref().is_none_or(is_hash),
                    "`approve` takes at least 8 characters of the submission's hash",
                ),
            ] {
                source.require(holds, entry, rule)?;
            }
        }
        Ok(Self {
            late: file.late.map(Spanned::into_inner),
            rulings: file.student,
            source: Some(source),
        })
    }

    /// The ruling on each of `students`. One that fits nobody is an error: it would be lost.
    pub fn rulings(&self, students: &[&Student]) -> Result<Vec<Ruling>> {
        let mut rulings = vec![None; students.len()];
        for (source, entry) in self
            .source
            .iter()
            .flat_map(|it| self.rulings.iter().map(move |entry| (it, entry)))
        {
            let id = &entry.get_ref().id;
            let fitting = |fits: &dyn Fn(&Student) -> bool| {
                Vec::from_iter((0..students.len()).filter(|&at| fits(students[at])))
            };
            let mut found = fitting(&|student| student.id == *id);
            if found.is_empty() {
                found = fitting(&|student| student.answers_to(id));
            }
            let [at] = found[..] else {
                let cause = match found.len() {
                    0 => format!("nobody in this run or its roster has the id {id:?}"),
                    _ => format!("several students have the id {id:?}; use one from marks.csv"),
                };
                return Err(source.fault(entry, cause).into());
            };
            let is_first = rulings[at].replace(entry.get_ref().clone()).is_none();
            source.require(is_first, entry, "this student has an entry above; keep one")?;
        }
        Ok(rulings.into_iter().map(Option::unwrap_or_default).collect())
    }
}
