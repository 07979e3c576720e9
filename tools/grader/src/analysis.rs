//! Everything that can be counted about a submission and its baseline, line by line. No mark
//! depends on it.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;
use catalog::Exercise;
use instruments::{HeapProfile, LineCost, Profile, Stacks};
use metric::Metric;
use runner::Job;

use crate::attempt::{Attempt, Pace};
use crate::build::editable_file;
use crate::checks::Stopwatch;
use crate::setback::Setback;
use crate::{Grader, Submission};

const PAIRS: usize = 9;

/// One input, run by the baseline and by the submission.
#[derive(Clone, Debug, Default)]
pub struct Analysis {
    pub case: String,
    /// The baseline's time over the submission's: the median of a few pairs of runs.
    pub speed: Option<f64>,
    pub counts: BTreeMap<Metric, Counted>,
    /// The submission's own call stacks, and what they are weighed by.
    pub stacks: Option<(Metric, Stacks)>,
    /// Why something is missing.
    pub gaps: Vec<String>,
}

#[derive(Clone, Debug, Default)]
pub struct Counted {
    pub baseline: u64,
    pub own: u64,
    /// The lines of the editable files, dearest first.
    pub lines: Vec<LineCost>,
}

type Part = fn(&Attempt, Metric, &mut Analysis) -> Result<(), Setback>;

const PARTS: [(&str, Part); 3] = [
    ("timing", time),
    ("counting with Callgrind", count),
    ("counting with DHAT", count_heap),
];

impl Analysis {
    /// How many steps [`Grader::analyse`] reports.
    pub const STEPS: usize = PARTS.len();
}

impl Grader<'_> {
    /// Measures what this machine can. The stacks are weighed by `focus` if Callgrind counts that
    /// and the submission has some of it, and otherwise by instructions.
    pub fn analyse(
        &self,
        exercise: &Exercise,
        submission: &Submission,
        (case, focus): (&str, Metric),
        seed: u64,
    ) -> Result<Analysis> {
        self.with_attempt(exercise, submission, seed, |attempt| {
            let mut analysis = Analysis {
                case: case.into(),
                ..Analysis::default()
            };
            for (name, part) in PARTS {
                self.begin(name);
                let gap = part(attempt, focus, &mut analysis).err();
                analysis.gaps.extend(gap.map(|why| why.to_string()));
            }
            analysis.gaps.dedup();
            Ok(analysis)
        })
    }
}

fn time(attempt: &Attempt, _: Metric, analysis: &mut Analysis) -> Result<(), Setback> {
    analysis.speed = Some(Stopwatch::new(attempt, &analysis.case)?.median_ratio(PAIRS)?);
    Ok(())
}

fn count(attempt: &Attempt, focus: Metric, analysis: &mut Analysis) -> Result<(), Setback> {
    let (valgrind, driver) = (attempt.grader.valgrind()?, attempt.driver()?);
    let under = |job, output: &Path| valgrind.callgrind(job, &Metric::COUNTED, output);
    let [baseline, own] = both(attempt, &analysis.case, under, Profile::read)?;
    let is_own = |path: &str| editable_file(attempt.exercise, path).is_some();
    for metric in Metric::COUNTED {
        let counted = Counted {
            baseline: baseline.total(metric)?,
            own: own.total(metric)?,
            lines: relative(attempt, own.lines(metric, driver, is_own)?),
        };
        analysis.counts.insert(metric, counted);
    }
    let focused = analysis.counts.get(&focus);
    let has_focus = focused.is_some_and(|counted| !counted.lines.is_empty());
    let weight = if has_focus {
        focus
    } else {
        Metric::Instructions
    };
    analysis.stacks = Some((weight, own.stacks(weight, driver, is_own)?));
    Ok(())
}

fn count_heap(attempt: &Attempt, _: Metric, analysis: &mut Analysis) -> Result<(), Setback> {
    let valgrind = attempt.grader.valgrind()?;
    let under = |job, output: &Path| valgrind.dhat(job, output);
    let [baseline, own] = both(attempt, &analysis.case, under, HeapProfile::read)?;
    let is_own = |path: &str| editable_file(attempt.exercise, path).is_some();
    for metric in Metric::HEAP {
        let counted = Counted {
            baseline: baseline.total(metric)?,
            own: own.total(metric)?,
            lines: relative(attempt, own.lines(metric, is_own)?),
        };
        analysis.counts.insert(metric, counted);
    }
    Ok(())
}

/// The baseline's profile, and the submission's.
fn both<P>(
    attempt: &Attempt,
    case: &str,
    under: impl Fn(Job, &Path) -> Job,
    read: fn(&Path) -> Result<P>,
) -> Result<[P; 2], Setback> {
    let profile = |driver: &Path, whose: &str| {
        let job = attempt.solve(driver, case, Pace::Valgrind)?;
        let output = job.dir().join("valgrind.out");
        let job = under(job, &output);
        let subject = format!("Under Valgrind, on the input `{case}`, {whose}");
        attempt.judge(&job, &job.run()?, case, &subject)?;
        Ok::<_, Setback>(read(&output)?)
    };
    let own = profile(attempt.driver()?, "your code")?;
    Ok([profile(&attempt.kit.driver, "the baseline")?, own])
}

fn relative(attempt: &Attempt, mut lines: Vec<LineCost>) -> Vec<LineCost> {
    lines.retain(|line| line.cost > 0);
    for LineCost { place, .. } in &mut lines {
        let file = editable_file(attempt.exercise, &place.file);
        place.file = file.unwrap_or(&place.file).to_owned();
    }
    lines
}
