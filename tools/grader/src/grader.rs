//! Runs an exercise's checks in order, minds their gates, and writes the report.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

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
    pub(crate) has_spare_core: bool,
    valgrind: Result<Valgrind, Unavailable>,
    announce: fn(&str),
    on_step: fn(&str),
    /// Kept in memory only: a ratio always compares two readings from the same run of the tool.
    baselines: Mutex<BTreeMap<ReadingKey, Reading>>,
}

/// How a grading departs from running every check.
#[derive(Clone, Copy, Default)]
pub struct Regrade<'a> {
    /// Checks to leave out. They gate nothing, and their points are not in the maximum.
    pub waived: &'a [String],
    /// Earlier results, each of which stands if it is a pass or a failure and its gates still pass.
    pub kept: &'a [CheckReport],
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
            has_spare_core: false,
            valgrind: Valgrind::find(),
            announce,
            on_step: |_| {},
            baselines: Mutex::default(),
        })
    }

    /// `on_step` is told the name of each check or measurement as it begins.
    pub fn reporting_to(self, on_step: fn(&str)) -> Self {
        Self { on_step, ..self }
    }

    /// For one grading at a time: tests are then compiled, and inputs generated, beside other work.
    pub fn with_spare_core(self) -> Self {
        Self {
            has_spare_core: true,
            ..self
        }
    }

    /// Runs every check, on inputs drawn from `seed`.
    pub fn grade(&self, exercise: &Exercise, submission: &Submission, seed: u64) -> Report {
        self.regrade(exercise, submission, seed, Regrade::default())
    }

    pub fn regrade(
        &self,
        exercise: &Exercise,
        submission: &Submission,
        seed: u64,
        how: Regrade,
    ) -> Report {
        let checks = exercise.checks.iter();
        let wanted = Vec::from_iter(checks.filter(|check| !how.waived.contains(&check.name)));
        self.run_checks(exercise, &wanted, submission, seed, how.kept, |_| {})
    }

    /// The report for work that cannot be graded until a person has seen to it.
    pub fn ungraded(&self, exercise: &Exercise, seed: u64) -> Report {
        let undecided = |check| blank(check, Verdict::Inconclusive, "Not graded yet.".into());
        let checks = exercise.checks.iter().map(undecided).collect();
        self.report(exercise, checks, seed)
    }

    /// The name and version of each program that a mark depends on.
    pub fn tools(&self) -> BTreeMap<String, String> {
        let mut tools = BTreeMap::from([
            ("course".into(), env!("CARGO_PKG_VERSION").into()),
            ("rustc".into(), self.compiler.version.clone()),
        ]);
        tools.extend(
            self.valgrind
                .iter()
                .map(|valgrind| ("valgrind".into(), valgrind.version.clone())),
        );
        tools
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
        self.run_checks(exercise, wanted, submission, seed, &[], |_| {})
    }

    /// `finally` is shown the attempt after the last check, while its build is still there.
    pub(crate) fn run_checks(
        &self,
        exercise: &Exercise,
        wanted: &[&Check],
        submission: &Submission,
        seed: u64,
        kept: &[CheckReport],
        finally: impl FnOnce(&Attempt),
    ) -> Report {
        let (mut done, mut flags) = (Vec::<CheckReport>::new(), Vec::new());
        let outcome = self.with_attempt(exercise, submission, seed, |attempt| {
            for check in wanted {
                self.begin(&check.name);
                let stands = |earlier: &&CheckReport| {
                    earlier.name == check.name
                        && matches!(earlier.verdict, Verdict::Pass | Verdict::Fail)
                };
                let mut report = behind_a_gate(check, &done)
                    .or_else(|| kept.iter().find(stands).cloned())
                    .map_or_else(|| checks::run(attempt, check), Ok)
                    .map_err(|cause| anyhow!("check {}: {cause}", check.name))?;
                if let (Rule::Count(rule), Verdict::Unavailable) = (&check.rule, report.verdict) {
                    checks::estimate::add(attempt, rule, &mut report);
                }
                done.push(report);
                flags = attempt.flags();
            }
            finally(attempt);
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

        let report = self.report(exercise, done, seed);
        Report {
            status: outcome.as_ref().map_or(Status::Error, |()| report.status),
            error: outcome.err().map(|error| format!("{error:#}")),
            flags,
            submission_hash: submission.hash(),
            ..report
        }
    }

    fn report(&self, exercise: &Exercise, checks: Vec<CheckReport>, seed: u64) -> Report {
        Report {
            schema: SCHEMA,
            exercise: exercise.name.clone(),
            status: Status::of(&checks),
            score: checks.iter().map(|check| check.score).sum(),
            max_score: checks.iter().map(|check| check.max_score).sum(),
            checks,
            error: None,
            flags: Vec::new(),
            seed: seed.to_string(),
            hidden_tests: checks::has_hidden_tests(exercise),
            submission_hash: String::new(),
            official: counts_are_official(),
            sandboxed: self.sandbox.is_some(),
            tools: self.tools(),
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
        let outcome = Attempt::new(self, exercise, submission, &kit, seed, scratch.path())
            .and_then(|attempt| work(&attempt));
        cache::remove(scratch);
        outcome
    }

    pub(crate) fn valgrind(&self) -> Result<&Valgrind, Setback> {
        self.valgrind.as_ref().map_err(Setback::unavailable)
    }

    pub(crate) fn baseline_reading(
        &self,
        key: ReadingKey,
        measure: impl FnOnce() -> Result<Reading>,
    ) -> Result<Reading> {
        if let Some(&reading) = self.baselines().get(&key) {
            return Ok(reading);
        }
        let reading = measure()?;
        // If another job has measured it meanwhile, both use that reading.
        Ok(*self.baselines().entry(key).or_insert(reading))
    }

    fn baselines(&self) -> MutexGuard<'_, BTreeMap<ReadingKey, Reading>> {
        let baselines = self.baselines.lock();
        baselines.unwrap_or_else(PoisonError::into_inner)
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
