//! Runs an exercise's checks in order, minds their gates, and writes the report.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Result, anyhow};
use catalog::{Check, Clock, Course, Exercise, Rule};
use instruments::{Machine, Unavailable, Valgrind};
use metric::Metric;
use runner::Sandbox;
use toolchain::Compiler;

use crate::attempt::Attempt;
use crate::checks::{self, Stopwatch, blank, listed};
use crate::kit::{Kit, counts_are_official, shelf};
use crate::report::SCHEMA;
use crate::setback::Setback;
use crate::{CheckReport, Report, Status, Submission, Verdict, cache};

/// Grades submissions of one course on this machine.
pub struct Grader<'a> {
    pub(crate) course: &'a Course,
    pub(crate) compiler: Compiler,
    pub(crate) sandbox: Option<Sandbox>,
    valgrind: Result<Valgrind, Unavailable>,
    announce: fn(&str),
    on_step: fn(&str),
    /// Kept in memory only: a ratio always compares two readings from the same run of the tool.
    baselines: RefCell<BTreeMap<ReadingKey, Reading>>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct ReadingKey {
    pub driver: PathBuf,
    pub case: String,
    pub seed: u64,
    pub metric: Metric,
}

#[derive(Clone, Copy)]
pub(crate) struct Reading {
    pub count: u64,
    pub instructions: u64,
}

impl<'a> Grader<'a> {
    /// `announce` is told when something slow begins.
    pub fn new(course: &'a Course, sandbox: Option<Sandbox>, announce: fn(&str)) -> Result<Self> {
        Ok(Self {
            course,
            compiler: Compiler::find(&course.root)?,
            sandbox,
            valgrind: Valgrind::find(),
            announce,
            on_step: |_| {},
            baselines: RefCell::default(),
        })
    }

    /// `on_step` is told the name of each check or measurement as it begins.
    pub fn reporting_to(self, on_step: fn(&str)) -> Self {
        Self { on_step, ..self }
    }

    /// Runs every check, on inputs drawn from `seed`.
    pub fn grade(&self, exercise: &Exercise, submission: &Submission, seed: u64) -> Report {
        self.grade_checks(
            exercise,
            &Vec::from_iter(&exercise.checks),
            submission,
            seed,
        )
    }

    /// Builds what the first grading of `exercise` would otherwise wait for.
    pub fn prepare(&self, exercise: &Exercise) -> Result<()> {
        Kit::prepare(self, exercise).map(drop)
    }

    /// What an ordinary benchmark would report: the mean of `runs` runs of the
    /// baseline, over the mean of as many later runs of the submission. No mark depends on it.
    pub fn ratio_of_means(
        &self,
        exercise: &Exercise,
        clock: &Clock,
        submission: &Submission,
        seed: u64,
        runs: usize,
    ) -> Result<f64> {
        self.with_attempt(exercise, submission, seed, |attempt| {
            let ratio = Stopwatch::new(attempt, &clock.case).and_then(|mut stopwatch| {
                let baseline: Result<f64, _> = (0..runs).map(|_| stopwatch.baseline()).sum();
                let own: Result<f64, _> = (0..runs).map(|_| stopwatch.own()).sum();
                Ok(baseline? / own?)
            });
            ratio.map_err(|setback| anyhow!("{}: {setback}", exercise.name))
        })
    }

    /// `wanted` must hold the gates of each check in it, before that check.
    pub(crate) fn grade_checks(
        &self,
        exercise: &Exercise,
        wanted: &[&Check],
        submission: &Submission,
        seed: u64,
    ) -> Report {
        let mut done: Vec<CheckReport> = Vec::new();
        let outcome = self.with_attempt(exercise, submission, seed, |attempt| {
            for check in wanted {
                self.begin(&check.name);
                let mut report = behind_a_gate(check, &done)
                    .map_or_else(|| checks::run(attempt, check), Ok)
                    .map_err(|cause| anyhow!("check {}: {cause}", check.name))?;
                if let (Rule::Count(rule), Verdict::Unavailable) = (&check.rule, report.verdict) {
                    checks::estimate::add(attempt, rule, &mut report);
                }
                done.push(report);
            }
            Ok(())
        });
        let not_run = |check: &&Check| {
            blank(
                check,
                Verdict::Inconclusive,
                "The grader broke before this was decided.".into(),
            )
        };
        done.extend(wanted[done.len()..].iter().map(not_run).collect::<Vec<_>>());

        let mut tools = BTreeMap::from([
            ("course".into(), env!("CARGO_PKG_VERSION").into()),
            ("rustc".into(), self.compiler.version.clone()),
        ]);
        tools.extend(
            self.valgrind
                .iter()
                .map(|valgrind| ("valgrind".into(), valgrind.version.clone())),
        );
        Report {
            schema: SCHEMA,
            exercise: exercise.name.clone(),
            status: if outcome.is_ok() {
                Status::of(&done)
            } else {
                Status::Error
            },
            score: done.iter().map(|check| check.score).sum(),
            max_score: done.iter().map(|check| check.max_score).sum(),
            checks: done,
            error: outcome.err().map(|error| format!("{error:#}")),
            seed: seed.to_string(),
            hidden_tests: checks::has_hidden_tests(exercise),
            submission_hash: submission.hash(),
            official: counts_are_official(),
            sandboxed: self.sandbox.is_some(),
            tools,
            machine: Machine::this(),
        }
    }

    pub(crate) fn with_attempt<T>(
        &self,
        exercise: &Exercise,
        submission: &Submission,
        seed: u64,
        work: impl FnOnce(&Attempt) -> Result<T>,
    ) -> Result<T> {
        let kit = Kit::prepare(self, exercise)?;
        let scratch = cache::scratch_in(&shelf(self.course, "work"))?;
        work(&Attempt::new(
            self,
            exercise,
            submission,
            &kit,
            seed,
            scratch.path(),
        )?)
    }

    pub(crate) fn valgrind(&self) -> Result<&Valgrind, Setback> {
        self.valgrind.as_ref().map_err(Setback::unavailable)
    }

    pub(crate) fn baseline_reading(
        &self,
        key: ReadingKey,
        measure: impl FnOnce() -> Result<Reading>,
    ) -> Result<Reading> {
        if let Some(&reading) = self.baselines.borrow().get(&key) {
            return Ok(reading);
        }
        let reading = measure()?;
        self.baselines.borrow_mut().insert(key, reading);
        Ok(reading)
    }

    pub(crate) fn begin(&self, step: &str) {
        (self.on_step)(step);
    }

    pub(crate) fn announce(&self, message: &str) {
        (self.announce)(message);
    }
}

/// The report of a check that may not run. A failed gate blocks it; an undecided one leaves it
/// undecided too, so that a missing tool never becomes a zero.
fn behind_a_gate(check: &Check, done: &[CheckReport]) -> Option<CheckReport> {
    let gates = done
        .iter()
        .filter(|gate| check.gates.contains(&gate.name) && gate.verdict != Verdict::Pass);
    let (undecided, failed): (Vec<_>, Vec<_>) = gates.partition(|gate| gate.verdict.is_undecided());
    if !failed.is_empty() {
        let names: Vec<&String> = failed.iter().map(|gate| &gate.name).collect();
        let message = format!("Not measured: {} must pass first.", listed(&names));
        return Some(blank(check, Verdict::Blocked, message));
    }
    let gate = undecided.first()?;
    let message = format!(
        "Not measured, because `{}` is undecided. {}",
        gate.name, gate.message
    );
    Some(blank(check, gate.verdict, message))
}
