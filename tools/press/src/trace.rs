//! A trace: runs of a lecture's simulator, step by step, as text for a stepper to show.
//! `docs/lectures.md` describes the file.

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

const SCHEMA: u32 = 1;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Trace {
    #[serde(rename = "schema")]
    _schema: u32,
    pub caption: String,
    pub scenarios: Vec<Scenario>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scenario {
    pub title: String,
    pub parts: Vec<Part>,
    /// The first is the state before anything has happened.
    pub steps: Vec<Step>,
}

/// A piece of the simulated machine.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Part {
    pub title: String,
    pub fields: Vec<String>,
    #[serde(default)]
    pub wide: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Step {
    pub says: String,
    /// For each part, a value for each of its fields.
    pub values: Vec<Vec<String>>,
}

impl Trace {
    pub fn parse(text: &str) -> Result<Self> {
        #[derive(Deserialize)]
        #[serde(expecting = "an object with a schema")]
        struct Versioned {
            schema: u32,
        }
        let Versioned { schema } = serde_json::from_str(text)?;
        ensure!(
            schema == SCHEMA,
            "schema {schema} is not one that this tool reads; it reads {SCHEMA}"
        );
        let trace: Self = serde_json::from_str(text)?;
        ensure!(!trace.scenarios.is_empty(), "a trace needs a scenario");
        for (number, scenario) in (1..).zip(&trace.scenarios) {
            scenario
                .check()
                .with_context(|| format!("scenario {number}"))?;
        }
        Ok(trace)
    }
}

impl Scenario {
    fn check(&self) -> Result<()> {
        ensure!(!self.title.trim().is_empty(), "it needs a title");
        ensure!(self.steps.len() > 1, "it needs a start and a step after it");
        for (number, step) in self.steps.iter().enumerate() {
            step.check(&self.parts)
                .with_context(|| format!("step {number}"))?;
        }
        Ok(())
    }
}

impl Step {
    fn check(&self, parts: &[Part]) -> Result<()> {
        ensure!(!self.says.trim().is_empty(), "it says nothing");
        let (wanted, found) = (parts.len(), self.values.len());
        ensure!(
            found == wanted,
            "it needs a list of values for each part: {wanted}, not {found}"
        );
        for (Part { title, fields, .. }, values) in parts.iter().zip(&self.values) {
            let (wanted, found) = (fields.len(), values.len());
            ensure!(
                found == wanted,
                "{title:?} needs a value for each field: {wanted}, not {found}"
            );
        }
        Ok(())
    }
}
