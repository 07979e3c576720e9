//! Proves an exercise: its starter earns no performance points, every right answer earns full marks
//! with room to spare, and every wrong one fails where it says that it will.

mod assignment;

use anyhow::{Context, Result, anyhow};
use catalog::{Check, Exercise, Finding, Kind, Rule, WrongAnswer};

use crate::checks::Stopwatch;
use crate::{Grader, Report, Status, Submission, Verdict};

/// A target may be at most this share of what a right answer reaches: 20% of headroom.
const MOST_OF_A_RIGHT_ANSWER: f64 = 0.8;
const CLOCK_PAIRS: usize = 15;

impl Grader<'_> {
    /// With `clock`, also runs the timed checks, and confirms that each right answer is faster.
    pub fn verify(&self, exercise: &Exercise, seed: u64, clock: bool) -> Result<Vec<Finding>> {
        let baseline = Submission::baseline(exercise)?;
        let wanted = Vec::from_iter(
            exercise
                .checks
                .iter()
                .filter(|check| clock || !is_behind_the_clock(exercise, check)),
        );
        let grade = |submission| self.grade_checks(exercise, &wanted, &submission, seed);
        let untouched = grade(baseline.clone());
        let mut findings = vec![
            Finding::that(
                exercise.dir.join("README.md").is_file(),
                "it has a README.md",
            ),
            Finding::that(exercise.hints.len() >= 3, "it has at least three hints"),
            Finding::that(
                Submission::read(exercise, &exercise.dir)? == baseline
                    && (exercise.criteria.is_empty()
                        || exercise.is_writeup_untouched(&exercise.dir)),
                "the starter equals baseline/",
            ),
            starter(exercise, &wanted, &untouched),
        ];
        findings.extend(clock_share(exercise));
        findings.extend(
            exercise
                .section
                .iter()
                .map(|link| match self.course.section(link) {
                    Ok(section) => {
                        Finding::Holds(format!("the book has its section, {}", section.heading))
                    }
                    Err(error) => Finding::Fails(error.to_string()),
                }),
        );
        let staff = exercise.staff_dir();
        if !staff.is_dir() {
            findings.push(Finding::Unavailable(
                "this copy of the course has no staff answers".into(),
            ));
            return Ok(findings);
        }

        let (right_answers, wrong) = (exercise.right_answers(), exercise.wrong_answers()?);
        findings.extend(self.confirm_keys(exercise, seed, clock)?);
        findings.push(Finding::that(
            staff.join("debrief.md").is_file(),
            "it has a debrief",
        ));
        let enough = right_answers.len() >= 2 && wrong.len() >= 2;
        findings.push(Finding::that(
            enough,
            "it has another right answer and two wrong ones",
        ));
        for dir in right_answers {
            let (label, submission) = (exercise.label(&dir), Submission::read(exercise, &dir)?);
            findings.push(right(exercise, &wanted, &label, &grade(submission.clone())));
            if clock {
                findings.extend(self.faster(exercise, &label, &submission, seed)?);
            }
        }
        findings.extend(assignment::levels(self, exercise, &untouched, seed)?);
        if exercise.kind == Kind::Assignment {
            findings.extend(assignment::parts(exercise)?);
        }
        for answer in &wrong {
            findings.push(self.caught(exercise, answer, seed, clock)?);
        }
        Ok(findings)
    }

    fn caught(
        &self,
        exercise: &Exercise,
        answer: &WrongAnswer,
        seed: u64,
        clock: bool,
    ) -> Result<Finding> {
        let (label, name) = (exercise.label(&answer.dir), &answer.check);
        let submission = Submission::read(exercise, &answer.dir)?;
        let mut wanted = with_gates(exercise, name);
        let is_left_out = !clock && wanted.iter().any(|check| check.is_timed());
        wanted.retain(|check| clock || !is_behind_the_clock(exercise, check));
        let mut unbuilt = None;
        let report = self.run_checks(exercise, &wanted, &submission, seed, &[], |attempt| {
            unbuilt = attempt.build().err();
        });
        // Any check fails on code that does not compile, which would prove nothing.
        if let Some(setback) = unbuilt {
            return Ok(Finding::Fails(format!("{label}: {setback}")));
        }
        if is_left_out {
            let statement = format!("{label} passes the gates of {name}, which only --clock runs");
            return Ok(undecided(&label, &report)
                .unwrap_or_else(|| Finding::that(report.status == Status::Passed, statement)));
        }
        let check = report
            .checks
            .last()
            .context("the named check did not run")?;
        let ratio = check
            .ratio
            .map(|ratio| format!(" at {ratio}x, with {}/{}", check.score, check.max_score));
        Ok(
            undecided(&label, &report).unwrap_or_else(|| match check.verdict {
                Verdict::Fail => {
                    Finding::Holds(format!("{label} fails {name}{}", ratio.unwrap_or_default()))
                }
                other => {
                    let failed = report.checks.iter().find(|it| it.verdict == Verdict::Fail);
                    let why = failed.map_or(check.message.clone(), |gate| {
                        format!("it fails {} first. {}", gate.name, gate.message)
                    });
                    let got = other.name();
                    Finding::Fails(format!("{label} must fail {name}, and got {got}: {why}"))
                }
            }),
        )
    }

    /// Runs the baseline and the answer in turn on each counted case.
    fn faster(
        &self,
        exercise: &Exercise,
        label: &str,
        submission: &Submission,
        seed: u64,
    ) -> Result<Vec<Finding>> {
        self.with_attempt(exercise, submission, seed, |attempt| {
            let mut findings = Vec::new();
            for check in &exercise.checks {
                let Rule::Count(rule) = &check.rule else {
                    continue;
                };
                // A lower peak is worth having even if it is no faster.
                if rule.metric == metric::Metric::PeakBytes {
                    continue;
                }
                let ratio = Stopwatch::new(attempt, &rule.case)
                    .and_then(|stopwatch| stopwatch.median_ratio(CLOCK_PAIRS))
                    .map_err(|setback| anyhow!("{label}: {setback}"))?;
                let statement =
                    format!("{label} is faster by the clock ({ratio:.2}x, whole process)");
                findings.push(Finding::that(ratio > 1.0, statement));
            }
            Ok(findings)
        })
    }
}

/// The clock is the one instrument that can leave a mark undecided, so it carries few.
fn clock_share(exercise: &Exercise) -> Option<Finding> {
    let marked = exercise
        .checks
        .iter()
        .filter(|check| check.is_about_performance());
    let (timed, others): (Vec<&Check>, Vec<&Check>) = marked.partition(|check| check.is_timed());
    let points: u32 = timed.iter().map(|check| check.max_score()).sum();
    (!timed.is_empty()).then(|| {
        Finding::that(
            others.is_empty() || 3 * points <= exercise.max_score(),
            "the clock carries at most a third of the points, or nothing else marks the lesson",
        )
    })
}

fn is_behind_the_clock(exercise: &Exercise, check: &Check) -> bool {
    with_gates(exercise, &check.name)
        .iter()
        .any(|check| check.is_timed())
}

fn starter(exercise: &Exercise, wanted: &[&Check], report: &Report) -> Finding {
    let mut checks = wanted.iter().zip(&report.checks);
    let earns = checks.any(|(check, result)| check.must_be_earned() && result.score > 0);
    let marks = format!("{}/{}", report.score, report.max_score);
    undecided("the starter", report).unwrap_or_else(|| {
        let statement = format!("the starter compiles and earns no performance points ({marks})");
        let has_work = report.status == Status::Failed || wanted.len() < exercise.checks.len();
        Finding::that(!earns && has_work, statement)
    })
}

fn right(exercise: &Exercise, wanted: &[&Check], label: &str, report: &Report) -> Finding {
    if let Some(check) = report
        .checks
        .iter()
        .find(|check| check.verdict == Verdict::Fail)
    {
        return Finding::Fails(format!(
            "{label} must get full marks, and fails {}: {}",
            check.name, check.message
        ));
    }
    if let Some(finding) = undecided(label, report) {
        return finding;
    }
    if let Some(flag) = report.flags.first() {
        return Finding::Fails(format!(
            "{label} would be held in a class run; see `allow_std`. {flag}"
        ));
    }
    let mut ratios = String::new();
    for (check, result) in wanted.iter().zip(&report.checks) {
        let (name, Some(ratio), Some(target)) = (&check.name, result.ratio, result.target) else {
            continue;
        };
        if target > MOST_OF_A_RIGHT_ANSWER * ratio {
            return Finding::Fails(format!(
                "{label} has under 20% of headroom in {name}: {ratio}x against {target}x"
            ));
        }
        if let Rule::Count(rule) = &check.rule
            && let (Some(cap), Some(instruction_ratio)) =
                (rule.instruction_cap, result.instruction_ratio)
            && 1.0 / instruction_ratio > MOST_OF_A_RIGHT_ANSWER * cap
        {
            return Finding::Fails(format!(
                "{label} has under 20% of headroom below the instruction cap of {name}"
            ));
        }
        ratios += &format!("; {name} {ratio}x against {target}x");
    }
    let but = if wanted.len() < exercise.checks.len() {
        " where no clock is needed"
    } else {
        ""
    };
    Finding::Holds(format!("{label} gets full marks{but}{ratios}"))
}

fn undecided(label: &str, report: &Report) -> Option<Finding> {
    if let Some(error) = &report.error {
        return Some(Finding::Fails(format!("{label} cannot be graded: {error}")));
    }
    let check = report
        .checks
        .iter()
        .find(|check| check.verdict.is_undecided())?;
    Some(Finding::Unavailable(format!(
        "{label}, {}: {}",
        check.name, check.message
    )))
}

/// The check called `name`, after all that gates it.
fn with_gates<'a>(exercise: &'a Exercise, name: &str) -> Vec<&'a Check> {
    let mut wanted: Vec<&Check> = Vec::new();
    for check in exercise.checks.iter().rev() {
        if check.name == name || wanted.iter().any(|later| later.gates.contains(&check.name)) {
            wanted.insert(0, check);
        }
    }
    wanted
}
