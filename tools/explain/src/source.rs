//! The student's files, with each line's cost and whatever a check said about it.

use std::collections::HashMap;

use grader::{Analysis, Counted};
use maud::{Markup, html};
use metric::Metric;

use crate::figures::{amount, heading};
use crate::page::prose;
use crate::{Findings, visible};

const ALWAYS_SHOWN: [Metric; 3] = [Metric::Instructions, Metric::L1Misses, Metric::BranchMisses];
/// A smaller share of a count would only clutter the margin.
const SMALLEST_SHARE: f64 = 0.001;

/// One metric's cost and share, by file and line.
struct Column<'a> {
    metric: Metric,
    costs: HashMap<(&'a str, u32), (u64, f64)>,
}

impl<'a> Column<'a> {
    fn of(metric: Metric, counted: &'a Counted) -> Self {
        let entry = |line: &'a instruments::LineCost| {
            let share = line.cost as f64 / counted.own.max(1) as f64;
            ((&*line.place.file, line.place.line), (line.cost, share))
        };
        let costs = counted.lines.iter().map(entry);
        let costs = costs.filter(|(_, (_, share))| *share >= SMALLEST_SHARE);
        let costs = costs.collect();
        Self { metric, costs }
    }

    fn cell(&self, file: &str, line: u32) -> Markup {
        html! {
            @if let Some(&(cost, share)) = self.costs.get(&(file, line)) {
                @let percent = format!("{:.0}%", 100.0 * share);
                td.number.cost style={ "--share:" (percent) } title=(percent) { (amount(self.metric, cost)) }
            } @else {
                td {}
            }
        }
    }
}

pub(crate) fn listing(findings: &Findings, counted: Option<(&Analysis, Metric)>) -> Markup {
    let columns = counted.map_or_else(Vec::new, |(analysis, focus)| {
        let others = ALWAYS_SHOWN.into_iter().filter(|&metric| metric != focus);
        let column = |metric| Some(Column::of(metric, analysis.counts.get(&metric)?));
        [focus]
            .into_iter()
            .chain(others)
            .filter_map(column)
            .collect()
    });
    // A count's own remarks would repeat the columns.
    let checks = findings.report.checks.iter();
    let checks = checks.filter(|check| columns.is_empty() || check.instruction_ratio.is_none());
    let remarks = Vec::from_iter(checks.flat_map(|check| &check.locations));
    let code = findings.submission.files();
    html! {
        section #source {
            h2 { "Your source" }
            @if !columns.is_empty() {
                p {
                    "A line is charged for the library code that it calls, and a bar shows its share of "
                    "the whole. The optimiser merges and moves code, so a cost can land on a neighbour."
                }
            }
            @for (file, text) in code.filter(|(file, _)| file.ends_with(".rs")) {
                .scrolls tabindex="0" { table.source {
                    thead { tr {
                        @for column in &columns { th.number { (heading(column.metric)) } }
                        th.number { "Line" }
                        th { code { (file) } }
                    } }
                    tbody { @for (line, number) in text.lines().zip(1..) {
                        tr id={ (file) ":" (number) } {
                            @for column in &columns { (column.cell(file, number)) }
                            th.number scope="row" { (number) }
                            td.code {
                                (visible(line))
                                @for remark in remarks.iter().filter(|it| it.file == file && it.line == number) {
                                    p.remark { (prose(&remark.message)) }
                                }
                            }
                        }
                    } }
                } }
            }
        }
    }
}
