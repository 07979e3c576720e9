//! A counter and a histogram for each version, in Prometheus's text format.

use crate::histogram::Histogram;
use crate::rollout::Outcome;

#[derive(Clone, Debug)]
pub struct Metrics {
    errors: u64,
    /// Of the good replies, in seconds.
    times: Histogram,
}

impl Default for Metrics {
    fn default() -> Self {
        let times = Histogram::doubling(0.0005, 4);
        Self { errors: 0, times }
    }
}

impl Metrics {
    pub fn record(&mut self, outcome: Outcome) {
        match outcome {
            Some(time) => self.times.record(time.as_secs_f64()),
            None => self.errors += 1,
        }
    }
}

/// All the lines of one metric have to stand together.
pub fn render(versions: &[(&str, &Metrics)]) -> String {
    let mut counter = header("requests_total", "counter", "Requests, by their outcome.");
    let mut histogram = header("reply_seconds", "histogram", "The time of a good reply.");
    for (name, metrics) in versions {
        let (label, good) = (
            format!("version=\"{}\"", escape(name)),
            metrics.times.count(),
        );
        for (outcome, count) in [("good", good), ("error", metrics.errors)] {
            counter += &format!("requests_total{{{label},outcome=\"{outcome}\"}} {count}\n");
        }
        for (count, limit) in metrics.times.counts.iter().zip(&metrics.times.limits) {
            let limit = limit.to_string().replace("inf", "+Inf");
            histogram += &format!("reply_seconds_bucket{{{label},le=\"{limit}\"}} {count}\n");
        }
        histogram += &format!("reply_seconds_sum{{{label}}} {:.6}\n", metrics.times.sum);
        histogram += &format!("reply_seconds_count{{{label}}} {good}\n");
    }
    counter + &histogram
}

fn header(name: &str, kind: &str, help: &str) -> String {
    format!("# HELP {name} {help}\n# TYPE {name} {kind}\n")
}

fn escape(label: &str) -> String {
    label
        .replace('\\', "\\\\")
        .replace('"', "\\\"")
        .replace('\n', "\\n")
}
