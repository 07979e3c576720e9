//! `clock`: the baseline and the submission, timed in pairs until a [`Race`] has its ruling.

use std::fs;
use std::hash::{BuildHasher, RandomState};
use std::path::Path;
use std::time::Duration;

use anyhow::Context;
use catalog::{Check, Clock, Format};
use runner::End;
use stats::{Race, Ruling};

use super::blank;
use crate::attempt::{ANSWER, Attempt};
use crate::setback::Setback;
use crate::{CheckReport, Verdict};

/// After a failed control. Without it, a disturbance of half a second would use up a race's patience.
const PAUSE: Duration = Duration::from_millis(200);

pub(super) fn run(attempt: &Attempt, check: &Check, rule: &Clock) -> Result<CheckReport, Setback> {
    let mut stopwatch = Stopwatch::new(attempt, &rule.case)?;
    if rule.control.is_some() && instruments::cores() < 2 {
        let why = "This check needs two cores, and this machine gives it one.";
        return Err(Setback::new(Verdict::Unavailable, why));
    }
    let control = || rule.control.is_none_or(instruments::shows);
    let mut race = Race::new(&Vec::from_iter(rule.tiers.iter().map(|tier| tier.ratio)));
    let order = RandomState::new();
    let mut times = Vec::new();
    let mut was_fit = control();
    let ruling = loop {
        if let Some(ruling) = race.ruling() {
            break ruling;
        }
        let baseline_first = order.hash_one(race.ratios().len() + race.dropped()) & 1 == 0;
        let pair = was_fit
            .then(|| stopwatch.pair(baseline_first))
            .transpose()?;
        if pair.is_none() {
            std::thread::sleep(PAUSE);
        }
        // A round counts only between two good controls.
        was_fit = control();
        match pair.filter(|_| was_fit) {
            Some([baseline, own]) => {
                race.record(baseline / own);
                times.push([baseline, own]);
            }
            None => race.drop_round(),
        }
    };

    let verdict = match ruling {
        Ruling {
            is_decided: false, ..
        } => Verdict::Inconclusive,
        Ruling { tiers, .. } if tiers == rule.tiers.len() => Verdict::Pass,
        _ => Verdict::Fail,
    };
    let ratio = stats::median(race.ratios()).map(|ratio| (ratio * 100.0).floor() / 100.0);
    Ok(CheckReport {
        score: rule.tiers[..ruling.tiers]
            .last()
            .map_or(0, |tier| tier.points),
        ratio,
        ..blank(
            check,
            verdict,
            message(
                rule,
                &race,
                ruling,
                ratio.map(|ratio| measured(ratio, &times)),
            ),
        )
    })
}

fn measured(ratio: f64, times: &[[f64; 2]]) -> String {
    let [baseline, own] = [0, 1].map(|side| {
        let median = stats::median(&Vec::from_iter(times.iter().map(|pair| pair[side])));
        Format::Seconds.show(median.unwrap_or_default())
    });
    format!(
        "In {} pairs of runs, your code took about {own} and the baseline {baseline}: the median \
         pair had you at {ratio}x its speed.",
        times.len()
    )
}

fn message(rule: &Clock, race: &Race, ruling: Ruling, measured: Option<String>) -> String {
    let (kept, dropped) = (race.ratios().len(), race.dropped());
    let mut sentences = Vec::from_iter(measured);
    let top = rule.tiers[rule.tiers.len() - 1];
    sentences.push(match rule.tiers.get(ruling.tiers) {
        Some(next) if next.points < top.points => format!(
            "Full marks need {}x; {}x earns {} of the points.",
            top.ratio, next.ratio, next.points
        ),
        _ => format!("Full marks need {}x.", top.ratio),
    });
    if dropped > 0 {
        sentences.push(format!(
            "{} of {} rounds were dropped, because two cores were not free.",
            dropped,
            kept + dropped
        ));
    }
    if !ruling.is_decided {
        sentences.push(
            "The machine was too busy to decide, which costs you nothing: close other programs and try again."
                .into(),
        );
    }
    let advice = rule
        .advice
        .as_ref()
        .filter(|_| ruling.is_decided && ruling.tiers < rule.tiers.len());
    Vec::from_iter([sentences.join(" ")].into_iter().chain(advice.cloned())).join("\n")
}

/// Times whole runs on one case, and judges each of the submission's answers.
pub(crate) struct Stopwatch<'a> {
    attempt: &'a Attempt<'a>,
    driver: &'a Path,
    case: &'a str,
    /// An answer that the judge has accepted; the same bytes need no second ruling.
    accepted: Option<Vec<u8>>,
}

impl<'a> Stopwatch<'a> {
    pub fn new(attempt: &'a Attempt<'a>, case: &'a str) -> Result<Self, Setback> {
        Ok(Self {
            driver: attempt.driver()?,
            attempt,
            case,
            accepted: None,
        })
    }

    /// The baseline's time over the submission's, in a fixed number of pairs. It decides no mark.
    pub fn median_ratio(mut self, pairs: usize) -> Result<f64, Setback> {
        let ratio = |pair| {
            self.pair(pair % 2 == 0)
                .map(|[baseline, own]| baseline / own)
        };
        let ratios: Vec<f64> = (0..pairs).map(ratio).collect::<Result<_, _>>()?;
        Ok(stats::median(&ratios).context("no pair was timed")?)
    }

    /// The baseline's seconds, and the submission's.
    fn pair(&mut self, baseline_first: bool) -> Result<[f64; 2], Setback> {
        let first = baseline_first.then(|| self.baseline()).transpose()?;
        let own = self.own()?;
        Ok([first.map_or_else(|| self.baseline(), Ok)?, own])
    }

    pub fn baseline(&self) -> Result<f64, Setback> {
        let job = self.attempt.time(&self.attempt.kit.driver, self.case)?;
        let run = job
            .run()?
            .require_success("under the clock, the baseline")?;
        fs::remove_dir_all(job.dir())?;
        Ok(seconds(&run.stdout)?)
    }

    pub fn own(&mut self) -> Result<f64, Setback> {
        let job = self.attempt.time(self.driver, self.case)?;
        let mut run = job.run()?;
        if let End::Exited(code @ 129..=159) = run.end {
            run.end = End::Signalled(code - 128);
        }
        let file = job.dir().join(ANSWER);
        let is_plain = file.symlink_metadata().is_ok_and(|file| file.is_file());
        let answer = is_plain.then(|| fs::read(&file)).transpose()?;
        if !run.succeeded() || answer.is_none() || answer != self.accepted {
            let subject = format!("Under the clock, on the input `{}`, your code", self.case);
            self.attempt.judge(&job, &run, self.case, &subject)?;
            self.accepted = answer;
        }
        // Whatever stays goes with the scratch folder.
        let _ = fs::remove_dir_all(job.dir());
        Ok(seconds(&run.stdout)?)
    }
}

/// The timer prints nanoseconds, after all that the timed program printed.
fn seconds(stdout: &str) -> anyhow::Result<f64> {
    let last = stdout.lines().next_back().unwrap_or_default();
    let nanoseconds = last
        .parse::<std::num::NonZeroU64>()
        .context("the timer gave no reading")?;
    Ok(nanoseconds.get() as f64 / 1e9)
}
