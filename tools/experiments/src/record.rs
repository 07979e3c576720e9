//! The stored result of one experiment.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use catalog::{Experiment, Fingerprint, Lecture};
use instruments::{Machine, Stacks};
use metric::Metric;
use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};

pub(crate) const SCHEMA: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub schema: u32,
    /// `YYYY-MM-DD`, in UTC.
    pub date: String,
    /// A hash of what was measured: see [`Record::sources_of`].
    pub sources: String,
    pub machine: Machine,
    /// Each tool's version.
    pub tools: BTreeMap<String, String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub transcript: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stacks: Option<Stacks>,
    #[serde(serialize_with = "one_per_line")]
    pub readings: Vec<Reading>,
}

/// The samples of one series, at one x value or of one metric.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reading {
    pub series: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub x: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub metric: Option<Metric>,
    pub unit: String,
    pub samples: Vec<f64>,
}

impl Record {
    /// Hashes the lecture's own measured sources and the experiment's parameters. `harness` and the
    /// lock file stay out, or any change to them would make every lecture's results stale.
    pub fn sources_of(lecture: &Lecture, experiment: &Experiment) -> Result<String> {
        let mut fingerprint = Fingerprint::default();
        fingerprint.text(&serde_json::to_string(&experiment.method)?);
        let sources = lecture.dir.join("src");
        for name in catalog::files_under(&sources)? {
            if !(experiment.is_timed() && lecture.untimed.contains(&format!("src/{name}"))) {
                fingerprint.file(&sources, &name)?;
            }
        }
        fingerprint.tree(&lecture.dir.join("benches"))?;
        for name in catalog::files_under(&lecture.dir)? {
            if name.ends_with(".sh") && !name.contains('/') {
                fingerprint.file(&lecture.dir, &name)?;
            }
        }
        Ok(fingerprint.hex())
    }

    pub(crate) fn read(path: &Path) -> Result<Self> {
        #[derive(Deserialize)]
        struct Versioned {
            schema: u32,
        }
        let text = catalog::read_text(path)?;
        let at = |error: serde_json::Error| anyhow!("{}:{}: {error}", path.display(), error.line());
        let Versioned { schema } = serde_json::from_str(&text).map_err(at)?;
        let name = path.display();
        ensure!(
            schema == SCHEMA,
            "{name}: schema {schema} is not one that this tool reads; it reads {SCHEMA}"
        );
        serde_json::from_str(&text).map_err(at)
    }

    /// Replaces the file whole or not at all.
    pub(crate) fn write(&self, path: &Path) -> Result<()> {
        let write = || -> Result<()> {
            let dir = path.parent().context("a result needs a folder")?;
            std::fs::create_dir_all(dir)?;
            let mut file =
                tempfile::Builder::new().make_in(dir, |path| std::fs::File::create_new(path))?;
            writeln!(file, "{}", serde_json::to_string_pretty(self)?)?;
            file.persist(path)?;
            Ok(())
        };
        write().with_context(|| format!("cannot write {}", path.display()))
    }
}

/// Keeps a result file short enough to read in a diff.
fn one_per_line<S: serde::Serializer>(
    readings: &[Reading],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let lines: Result<Vec<Box<RawValue>>, _> = readings.iter().map(to_raw_value).collect();
    lines
        .map_err(serde::ser::Error::custom)?
        .serialize(serializer)
}
