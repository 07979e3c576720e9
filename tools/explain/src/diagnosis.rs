//! Names the likely cause of a missing mark.

use catalog::{Cause, Check, Clock, Format, Rule, Section};
use grader::{Analysis, CheckReport, Counted, Status, Verdict};
use instruments::{LineCost, Stacks};
use metric::{Effect, Metric};

use crate::{Findings, measured_check};

/// A share of a count that is worth a sentence.
const NOTABLE: f64 = 0.2;
/// A pass in order with 32-byte vectors misses in half of its accesses.
const MOST_MISSES_IN_ORDER: f64 = 0.55;

/// Rough prices in instructions. They only rank the causes of time that no count is marked on. An
/// L1 miss is cheap, because the processor fetches most of them ahead.
const PRICES: [(Metric, f64); 6] = [
    (Metric::L1Misses, 4.0),
    (Metric::LlMisses, 200.0),
    (Metric::BranchMisses, 40.0),
    (Metric::Allocations, 100.0),
    (Metric::Atomics, 40.0),
    (Metric::SystemCalls, 1000.0),
];

/// Library work that a student rarely means to ask for: parts of its functions' names, and advice.
const LIBRARY_WORK: [(&[&str], Cause, &str); 5] = [
    (
        &[
            "malloc",
            "_int_free",
            "realloc",
            "calloc",
            "__rust_alloc",
            "__rust_dealloc",
        ],
        Cause::Allocation,
        "allocating and freeing memory. Look for a `String` or a `Vec` that is made or cloned on every turn of a loop",
    ),
    (
        &["memcpy", "memmove"],
        Cause::Work,
        "copying memory. Look for a clone, or for an insertion or a removal near the front of a `Vec`",
    ),
    (
        &["hash::sip", "hash_one"],
        Cause::Work,
        "hashing keys. Look each key up once, or index an array with a small number",
    ),
    (
        &["memcmp", "bcmp"],
        Cause::Work,
        "comparing strings or slices. Look for a search that goes through a whole list",
    ),
    (
        &["slice::sort"],
        Cause::Work,
        "sorting. Sort once and not in a loop, and ask whether you need the whole order",
    ),
];

#[derive(Debug, PartialEq)]
pub struct Diagnosis {
    /// Plain text, in which backticks mark code.
    pub sentences: Vec<String>,
    pub cause: Option<Cause>,
    /// Where the book treats the exercise's lesson and the cause, as far as it has those sections.
    pub reading: Vec<Section>,
}

impl Findings<'_> {
    pub fn diagnosis(&self) -> Diagnosis {
        let (sentences, cause) = self.verdict();
        let general = cause.and_then(|cause| self.course.causes.get(&cause));
        let links = self.exercise.section.iter().chain(general);
        let mut reading = Vec::from_iter(links.filter_map(|link| self.course.section(link).ok()));
        reading.dedup();
        Diagnosis {
            sentences,
            cause,
            reading,
        }
    }

    fn verdict(&self) -> (Vec<String>, Option<Cause>) {
        let checks = || self.exercise.checks.iter().zip(&self.report.checks);
        let failed = || checks().filter(|(_, report)| report.verdict == Verdict::Fail);
        let is_about_code = |(check, _): &(&Check, _)| !matches!(check.rule, Rule::Question(_));
        let first = failed().find(is_about_code);
        if let Some((check, report)) = first.filter(|(check, _)| check.tiers().is_empty()) {
            return (unmeasured(check, report), None);
        }

        let measured = measured_check(self.exercise, self.report).zip(self.analysis);
        let (mut sentences, cause) = match measured {
            Some(((check, report), analysis)) if !analysis.counts.is_empty() => {
                from_counts(check, report, analysis)
            }
            _ if self.report.status == Status::Passed => {
                (vec!["You have full marks.".into()], None)
            }
            _ => (without_counts(first.is_some(), self.analysis), None),
        };
        if failed().any(|check| !is_about_code(&check)) {
            sentences.push(
                "Some questions are still open. They are about the given program, which you must \
                 profile yourself."
                    .into(),
            );
        }
        (sentences, cause)
    }
}

fn unmeasured(check: &Check, report: &CheckReport) -> Vec<String> {
    let name = &check.name;
    let cause = match &check.rule {
        Rule::Model(asked) => format!(
            "`{name}` found an order of your threads' steps that goes wrong. It asks: {} Follow the \
             steps below, and find the first that you had taken to be impossible.",
            asked.asks
        ),
        Rule::Probe(asked) => format!(
            "`{name}` watched your code, and did not see what it asks for: {}",
            asked.asks
        ),
        Rule::Memcheck { .. } => {
            format!("`{name}` found a memory error. Mend it first: such code can be right by luck.")
        }
        _ => {
            format!("Your code does not pass `{name}` yet. Make it right before you make it fast.")
        }
    };
    let place = report.locations.first();
    let place = place.map(|place| format!("Begin at `{}:{}`.", place.file, place.line));
    [cause].into_iter().chain(place).collect()
}

fn without_counts(has_failed: bool, analysis: Option<&Analysis>) -> Vec<String> {
    let speed = analysis.and_then(|analysis| analysis.speed);
    let speed = speed.map(|ratio| {
        format!(
            "By the clock, your code runs at about {ratio:.1}× the baseline's speed. Nothing could \
             be counted here, so no line is singled out."
        )
    });
    let open = "Your code has failed no check, but not every check is decided.";
    let open = (!has_failed).then(|| open.to_owned());
    open.into_iter().chain(speed).collect()
}

fn from_counts(
    check: &Check,
    report: &CheckReport,
    analysis: &Analysis,
) -> (Vec<String>, Option<Cause>) {
    let instructions = &analysis.counts[&Metric::Instructions];
    let work = instructions.own as f64 / instructions.baseline as f64;
    let (metric, opening) = match &check.rule {
        Rule::Count(rule) if rule.instruction_cap.is_some_and(|cap| work > cap) => (
            Metric::Instructions,
            format!(
                "You run {work:.1}× the baseline's instructions, which is over this check's cap."
            ),
        ),
        Rule::Count(rule) => (rule.metric, standing(check, report, Some(rule.metric))),
        _ => (Metric::Instructions, standing(check, report, None)),
    };
    let mut sentences = vec![opening];
    let Some(counted) = analysis.counts.get(&metric) else {
        return (sentences, None);
    };
    sentences.extend(dearest_line(check, metric, counted));
    if report.verdict == Verdict::Pass {
        return (sentences, None);
    }
    let (cause, why) = match &check.rule {
        Rule::Clock(clock) => of_time(clock, analysis),
        _ => of_metric(metric, analysis),
    };
    sentences.push(why);
    sentences.extend(match &check.rule {
        Rule::Count(rule) if rule.metric == metric => rule.advice.clone(),
        Rule::Clock(clock) => clock.advice.clone(),
        _ => None,
    });
    (sentences, Some(cause))
}

/// Without a metric, the check is the clock's.
fn standing(check: &Check, report: &CheckReport, metric: Option<Metric>) -> String {
    let (name, noun) = (&check.name, metric.map_or("time", Metric::noun));
    let (Verdict::Fail, Some(ratio), Some(target)) = (report.verdict, report.ratio, report.target)
    else {
        return match report.verdict {
            Verdict::Pass => {
                format!("You have full marks for `{name}`; this is what cost is left.")
            }
            _ => format!("The check `{name}` has not decided about your {noun}."),
        };
    };
    let (has, needs) = match (metric, ratio) {
        (None, _) => (format!("runs at {ratio}× the baseline's speed"), ""),
        (_, 1.02..) => (
            format!("has {ratio}× fewer {noun} than the baseline"),
            " fewer",
        ),
        (_, 0.98..) => (format!("has as many {noun} as the baseline"), " fewer"),
        _ => (format!("has more {noun} than the baseline"), " fewer"),
    };
    format!("Your code {has}, and full marks need {target}×{needs}.")
}

fn dearest_line(check: &Check, metric: Metric, counted: &Counted) -> Option<String> {
    let LineCost { place, cost } = counted.lines.first()?;
    let each = match &check.rule {
        Rule::Count(rule) if rule.metric == metric => rule.per.as_ref(),
        _ => None,
    };
    let each = each.map(|per| {
        let each = Format::Plain.show(*cost as f64 / per.count.get() as f64);
        format!(", about {each} for each {}", per.name)
    });
    Some(format!(
        "The dearest line is `{}:{}`, with {:.0}% of the {}{}.",
        place.file,
        place.line,
        100.0 * *cost as f64 / counted.own as f64,
        metric.noun(),
        each.unwrap_or_default()
    ))
}

fn of_metric(metric: Metric, analysis: &Analysis) -> (Cause, String) {
    let (cause, why) = match metric {
        Metric::L1Misses | Metric::LlMisses => return (Cause::CacheMisses, of_misses(analysis)),
        Metric::Instructions | Metric::Reads | Metric::Writes | Metric::Branches => {
            return of_work(analysis);
        }
        Metric::BranchMisses => (
            Cause::BranchMisses,
            "a branch that depends on the data, so that the processor often guesses it wrongly. Compute the result without branching, or put the data in order first",
        ),
        Metric::SystemCalls => (
            Cause::SystemCalls,
            "a call into the kernel for each small piece of work. Do many pieces for each call",
        ),
        Metric::Atomics => (
            Cause::Contention,
            "a shared value that is updated for each small piece of work. Keep a private one, and share it rarely",
        ),
        Metric::Allocations | Metric::AllocatedBytes => (
            Cause::Allocation,
            "memory that is allocated afresh on each turn of a loop. Borrow what you have, or make one buffer and reuse it",
        ),
        Metric::PeakBytes => (
            Cause::PeakMemory,
            "data that is all kept at once. Deal with each piece as it comes, and keep only what the answer needs",
        ),
    };
    (cause, format!("The likely cause is {why}."))
}

fn of_misses(analysis: &Analysis) -> String {
    let lines = |metric| &analysis.counts[&metric].lines;
    let rate = lines(Metric::L1Misses).first().map(|worst| {
        let all = lines(Metric::Reads).iter().chain(lines(Metric::Writes));
        let accesses: u64 = all
            .filter(|it| it.place == worst.place)
            .map(|it| it.cost)
            .sum();
        worst.cost as f64 / accesses.max(1) as f64
    });
    match rate.filter(|&rate| rate > MOST_MISSES_IN_ORDER) {
        Some(rate) => format!(
            "There, {:.0}% of the memory accesses miss the cache. The likely cause is that each one \
             jumps far from the last, so it fetches a whole cache line and uses a few bytes. Visit \
             memory in order, or store together what you read together.",
            100.0 * rate
        ),
        None => "The likely cause is volume: the code brings more bytes through the cache than it needs. \
                 Look for copies, for repeated passes, and for fields that are fetched and not used."
            .into(),
    }
}

fn of_work(analysis: &Analysis) -> (Cause, String) {
    let stacks = analysis.stacks.as_ref();
    let stacks = stacks.filter(|(metric, _)| *metric == Metric::Instructions);
    let shares = LIBRARY_WORK
        .iter()
        .filter_map(|(names, cause, why)| Some((share_in(&stacks?.1, names), *cause, why)));
    match shares.max_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((share @ NOTABLE.., cause, why)) => {
            let percent = 100.0 * share;
            let why = format!("{percent:.0}% of your code's instructions go on {why}.");
            (cause, why)
        }
        _ => (
            Cause::Work,
            "The likely cause is the loop or the calls that lead there: either it runs more often \
             than it has to, or each turn handles one item where it could handle several."
                .into(),
        ),
    }
}

fn share_in(stacks: &Stacks, names: &[&str]) -> f64 {
    let is_named = |frame: &&str| names.iter().any(|name| frame.contains(name));
    let within = stacks
        .iter()
        .filter(|(frames, _)| frames.iter().any(is_named));
    within.map(|(_, cost)| cost).sum::<u64>() as f64 / stacks.total().max(1) as f64
}

fn of_time(clock: &Clock, analysis: &Analysis) -> (Cause, String) {
    let own = |metric| analysis.counts.get(&metric).map_or(0, |it| it.own) as f64;
    let priced = PRICES.map(|(metric, price)| (metric, price * own(metric)));
    let dearest = priced.into_iter().max_by(|a, b| a.1.total_cmp(&b.1));
    let dearest = dearest.filter(|(_, price)| *price > own(Metric::Instructions));
    let has_more_work =
        own(Metric::Instructions) > 2.0 * analysis.counts[&Metric::Instructions].baseline as f64;
    let (cause, why) = match (clock.control, dearest) {
        (Some(Effect::Sharing), _) => (
            Cause::Contention,
            "a cache line that both threads write, and that travels between their cores. Look for data that they share without need, or that merely lies side by side",
        ),
        (Some(Effect::Parallel), _) => (
            Cause::Contention,
            "that the threads take turns. Look for work that is done under a lock, or that falls to one thread",
        ),
        (None, Some((metric, _))) => return of_metric(metric, analysis),
        (None, None) if has_more_work => return of_work(analysis),
        (None, None) => (
            Cause::Latency,
            "a chain in which each step waits for the one before. Misses and mispredictions are too few to explain the time. Look for a value that each turn of the loop needs from the last",
        ),
    };
    let why = format!("The likely cause is one that no count shows: {why}.");
    (cause, why)
}
