//! The result of grading. Its JSON form is a contract: add fields, never rename them.

use std::collections::BTreeMap;
use std::fmt::{self, Display};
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
    /// What a person should look at before the mark counts.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub flags: Vec<Flag>,
    /// A string, because many JSON readers round large numbers. Empty in a student's copy.
    #[serde(default, skip_serializing_if = "String::is_empty")]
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
    /// Stands in for `message` and `locations` where they would give a hidden test away.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub discreet_message: Option<String>,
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

/// Something that could have earned a mark unfairly. It is no proof that it did.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Flag {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub line: Option<u32>,
    pub message: String,
}

impl Flag {
    pub fn new(message: impl Into<String>) -> Self {
        Self {
            file: None,
            line: None,
            message: message.into(),
        }
    }
}

impl Display for Flag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let (Some(file), Some(line)) = (&self.file, self.line) {
            write!(f, "{file}:{line}: ")?;
        }
        f.write_str(&self.message)
    }
}

impl Report {
    /// The copy that goes back to the student: without the seed, and silent about hidden tests.
    pub fn for_student(&self) -> Self {
        let mut report = self.clone();
        report.seed.clear();
        report.error = report.error.map(|_| "The staff can see what broke.".into());
        let gates = self.checks.iter();
        let secrets = gates.filter_map(|it| Some((&it.message, it.discreet_message.as_ref()?)));
        for check in &mut report.checks {
            if check.discreet_message.take().is_some() {
                check.locations.clear();
            }
            // A probe is given the seed. A short one is no secret, and could be any number here.
            if self.seed.len() >= 8 {
                let quoted = check.locations.iter_mut().map(|place| &mut place.message);
                for text in quoted.chain([&mut check.message]) {
                    *text = text.replace(&self.seed, "(the seed)");
                }
            }
            // A check behind an undecided gate quotes the gate.
            for (secret, discreet) in secrets.clone() {
                check.message = check.message.replace(secret, discreet);
            }
        }
        report
    }
}

impl Status {
    pub fn of(checks: &[CheckReport]) -> Self {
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
