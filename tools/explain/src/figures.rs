//! The page's tables and its flame graph.

use std::collections::BTreeSet;

use catalog::{Exercise, Format};
use grader::{Analysis, Counted, Submission};
use instruments::{SourceLine, Stacks};
use maud::{Markup, html};
use metric::Metric;

use crate::page::prose;
use crate::visible;

/// The height of a frame, in pixels.
const ROW: usize = 22;

pub(crate) fn amount(metric: Metric, count: u64) -> String {
    match metric {
        Metric::AllocatedBytes | Metric::PeakBytes => Format::Bytes.show(count as f64),
        _ => Format::Count.show(count as f64),
    }
}

pub(crate) fn heading(metric: Metric) -> String {
    let (first, rest) = metric.noun().split_at(1);
    first.to_uppercase() + rest
}

pub(crate) fn comparison(analysis: &Analysis, focus: Option<Metric>) -> Markup {
    html! {
        section #comparison {
            h2 { "The baseline against yours" }
            p {
                "Both ran on the input " code { (analysis.case) } ", and the whole process is measured. "
                @if let Some(speed) = analysis.speed {
                    "By the clock, yours ran at about " strong { (format!("{speed:.1}×")) }
                    " the baseline’s speed. That is a quick timing, and no mark depends on it."
                }
            }
            @for gap in &analysis.gaps { p.gap { (prose(gap)) } }
            @if !analysis.counts.is_empty() {
                .scrolls tabindex="0" { table {
                    thead { tr {
                        th { "Count" } th.number { "Baseline" } th.number { "Yours" } th { "Yours has" }
                        th.bars { span.key.baseline {} "baseline " span.key.own {} "yours" }
                    } }
                    tbody { @for (&metric, counted) in &analysis.counts {
                        (compared(metric, counted, Some(metric) == focus))
                    } }
                } }
            }
        }
    }
}

fn compared(metric: Metric, counted: &Counted, is_focus: bool) -> Markup {
    let [baseline, own] = [counted.baseline, counted.own].map(|count| count.max(1) as f64);
    let width = |count: f64| format!("width:{:.1}%", 100.0 * count / baseline.max(own));
    let change = match baseline / own {
        fewer @ 1.05.. => format!("{} fewer", Format::Times.show(fewer)),
        0.95.. => "about the same".into(),
        _ => format!("{} more", Format::Times.show(own / baseline)),
    };
    html! {
        tr.focus[is_focus] {
            th scope="row" { (heading(metric)) }
            td.number { (amount(metric, counted.baseline)) }
            td.number { (amount(metric, counted.own)) }
            td { (change) }
            td.bars { .baseline style=(width(baseline)) {} .own style=(width(own)) {} }
        }
    }
}

pub(crate) fn flame(analysis: &Analysis, exercise: &Exercise) -> Markup {
    let Some((metric, stacks)) = analysis.stacks.as_ref().filter(|(_, it)| it.total() > 0) else {
        return html! {};
    };
    let frames = stacks.layout(None);
    let rows = frames.iter().map(|frame| frame.row + 1).max().unwrap_or(0);
    let library = exercise.name.replace('-', "_") + "::";
    html! {
        section #flame {
            h2 { "Flame graph" }
            p {
                "Each box is a function, and stands on the one that called it. Its width is its share "
                "of your code’s " (metric.noun()) ". Your functions are coloured, and the libraries’ are "
                "grey. These are counts and not samples, so an inlined function has a box too."
            }
            .flame style=(format!("height:{}px", rows * ROW)) {
                @for frame in &frames {
                    @let (left, width, bottom) = (frame.left, frame.width, frame.row * ROW);
                    @let name = visible(frame.function);
                    div.yours[name.contains(&library)]
                        style=(format!("left:{left:.2}%;width:{width:.2}%;bottom:{bottom}px"))
                        title=(format!("{name}: {width:.1}%"))
                    { span { (Stacks::short(&name)) " " (format!("{width:.0}%")) } }
                }
            }
        }
    }
}

pub(crate) fn allocations(analysis: &Analysis, submission: &Submission) -> Markup {
    let Some(allocations) = analysis.counts.get(&Metric::Allocations) else {
        return html! {};
    };
    let lines = |metric| {
        analysis
            .counts
            .get(&metric)
            .into_iter()
            .flat_map(|it| &it.lines)
    };
    let mut seen = BTreeSet::new();
    let dearest = Metric::HEAP.into_iter().flat_map(|it| lines(it).take(6));
    let sites = Vec::from_iter(dearest.map(|it| &it.place).filter(|&it| seen.insert(it)));
    let cost = |metric, site: &SourceLine| {
        let line = lines(metric).find(|line| line.place == *site);
        amount(metric, line.map_or(0, |line| line.cost))
    };
    html! {
        section #allocations {
            h2 { "Allocation sites" }
            @if sites.is_empty() {
                p { "No line of yours allocates. The driver and the runtime make all " (allocations.own) " allocations." }
            } @else {
                .scrolls tabindex="0" { table {
                    thead { tr {
                        th { "Line" }
                        @for metric in Metric::HEAP { th.number { (heading(metric)) } }
                        th { "Code" }
                    } }
                    tbody { @for site in sites { tr {
                        th scope="row" { a href={ "#" (site.file) ":" (site.line) } { (site.file) ":" (site.line) } }
                        @for metric in Metric::HEAP { td.number { (cost(metric, site)) } }
                        td.code { (visible(submission.line(&site.file, site.line).unwrap_or_default().trim())) }
                    } } }
                } }
            }
        }
    }
}
