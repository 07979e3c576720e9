//! Where a count cannot be taken, a timing in its place. It never changes a verdict or a mark.

use catalog::Count;
use metric::Metric;

use super::Stopwatch;
use crate::CheckReport;
use crate::attempt::Attempt;

const PAIRS: usize = 9;

/// Code that cannot be timed gets no estimate, and neither does a peak, which time does not show.
pub(crate) fn add(attempt: &Attempt, rule: &Count, report: &mut CheckReport) {
    if rule.metric == Metric::PeakBytes {
        return;
    }
    let Ok(ratio) = Stopwatch::new(attempt, &rule.case).and_then(|it| it.median_ratio(PAIRS))
    else {
        return;
    };
    let ratio = (ratio * 10.0).round() / 10.0;
    report.estimate = Some(ratio);
    report.message += &format!(
        "\nUnofficial estimate: by the clock, your code runs at about {ratio}x the baseline's speed. \
         Full marks need {}x fewer {}, and time often improves by less than a count does.",
        rule.top_tier().ratio,
        rule.metric.noun()
    );
}
