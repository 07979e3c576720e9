//! The result of grading. Its JSON form is a contract: add fields, never rename them.

use std::collections::BTreeMap;
use std::time::Duration;

use instruments::Machine;
use serde::{Deserialize, Serialize};

pub(crate) const SCHEMA: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report {
    pub schema: u32,
    pub exercise: String,
    pub status: Status,
    pub score: u32,
    pub max_score: u32,
    pub checks: Vec<CheckReport>,
    /// What broke, when the status is `error`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    /// A string, because many JSON readers round large numbers.
    pub seed: String,
    pub hidden_tests: bool,
    pub submission_hash: String,
    /// Whether counts come from x86-64 Linux, built for x86-64-v3.
    pub official: bool,
    pub sandboxed: bool,
    pub tools: BTreeMap<String, String>,
    pub machine: Machine,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// Full marks.
    Passed,
    /// Every check is decided, and not all passed.
    Failed,
    /// Some check is undecided, so the score is a lower bound.
    Pending,
    /// The grader itself broke.
    Error,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CheckReport {
    pub name: String,
    pub instrument: String,
    pub verdict: Verdict,
    pub score: u32,
    pub max_score: u32,
    /// The baseline's reading over the submission's, rounded down to two decimals.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ratio: Option<f64>,
    /// The ratio that earns full marks.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub target: Option<f64>,
    /// The baseline's instructions over the submission's, which the instruction cap bounds.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub instruction_ratio: Option<f64>,
    /// For a count that is unavailable: the baseline's time over the submission's, roughly.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub estimate: Option<f64>,
    /// Plain text. It may quote the submission, but has no control character other than newline.
    pub message: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub locations: Vec<Location>,
    /// Left out of the JSON, so that the same grading gives the same text.
    #[serde(skip)]
    pub took: Duration,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Pass,
    Fail,
    /// A check that gates it failed.
    Blocked,
    Inconclusive,
    Unavailable,
}

/// A line of the submission that a check has something to say about.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Location {
    /// One of the editable files.
    pub file: String,
    pub line: u32,
    pub message: String,
}

impl Status {
    pub(crate) fn of(checks: &[CheckReport]) -> Self {
        if checks.iter().any(|check| check.verdict.is_undecided()) {
            Self::Pending
        } else if checks.iter().all(|check| check.verdict == Verdict::Pass) {
            Self::Passed
        } else {
            Self::Failed
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Passed => "passed",
            Self::Failed => "failed",
            Self::Pending => "pending",
            Self::Error => "error",
        }
    }
}

impl Verdict {
    pub fn is_undecided(self) -> bool {
        matches!(self, Self::Inconclusive | Self::Unavailable)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Pass => "pass",
            Self::Fail => "fail",
            Self::Blocked => "blocked",
            Self::Inconclusive => "inconclusive",
            Self::Unavailable => "unavailable",
        }
    }
}
