//! Plays the scenarios of the chapter's stepper on the predictors, and holds `traces/predictors.json`
//! to what they do.

use harness::testing::assert_committed;
use lecture_11_branches::predictors::{Global, OneBit, Predictor, TwoBit};
use lecture_11_branches::trace::Trace;
use serde_json::{Value, json};

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/traces/predictors.json");

/// A predictor whose memory can be shown. The scenarios have only one branch, so one entry will do.
trait Shown: Predictor {
    const FIELDS: &[&str];
    fn values(&self) -> Vec<String>;
    /// What its next guess will be based on.
    fn reason(&self) -> String;
}

impl Shown for OneBit {
    const FIELDS: &[&str] = &["Last outcome"];

    fn values(&self) -> Vec<String> {
        vec![words(self.last[0]).into()]
    }

    fn reason(&self) -> String {
        format!("The bit is {}", u8::from(self.last[0]))
    }
}

impl Shown for TwoBit {
    const FIELDS: &[&str] = &["Counter"];

    fn values(&self) -> Vec<String> {
        vec![self.counters[0].0.to_string()]
    }

    fn reason(&self) -> String {
        format!("The counter is {}", self.counters[0].0)
    }
}

const HISTORIES: [&str; 4] = ["NN", "NT", "TN", "TT"];

impl Shown for Global {
    const FIELDS: &[&str] = &["History", "After NN", "After NT", "After TN", "After TT"];

    fn values(&self) -> Vec<String> {
        let mut values = vec![HISTORIES[self.history % 4].to_owned()];
        values.extend((0..4).map(|history| self.counters[history].0.to_string()));
        values
    }

    fn reason(&self) -> String {
        let counter = self.counters[self.history].0;
        format!(
            "The counter for {} is {counter}",
            HISTORIES[self.history % 4]
        )
    }
}

fn words(taken: bool) -> &'static str {
    if taken { "taken" } else { "not taken" }
}

/// Four runs of a loop with so many turns.
fn scenario<P: Shown>(title: &str, turns: usize, mut predictor: P) -> Value {
    let mut trace = Trace::default();
    (0..4).for_each(|_| trace.for_each(turns, |_, _| ()));

    let pattern = "T".repeat(turns) + "N";
    let mut steps = vec![json!({
        "says": format!("One branch will go {pattern}, four times over."),
        "values": [predictor.values(), ["", "", "0"]],
    })];
    let (mut guesses, mut outcomes, mut misses) = (String::new(), String::new(), 0);
    for (branch, taken) in trace.0 {
        let (reason, guess) = (predictor.reason(), predictor.predict(branch));
        predictor.update(branch, taken);
        guesses.push(if guess { 'T' } else { 'N' });
        outcomes.push(if taken { 'T' } else { 'N' });
        misses += usize::from(guess != taken);
        let verdict = if guess == taken { "Right" } else { "Wrong" };
        let record = [
            format!("`{guesses}`"),
            format!("`{outcomes}`"),
            misses.to_string(),
        ];
        steps.push(json!({
            "says": format!("{reason}, so the guess is “{}”. {verdict}.", words(guess)),
            "values": [predictor.values(), record],
        }));
    }
    let parts = json!([
        {"title": "The predictor, after learning", "fields": P::FIELDS, "wide": true},
        {"title": "So far", "fields": ["Guesses", "Outcomes", "Misses"], "wide": true},
    ]);
    json!({"title": title, "parts": parts, "steps": steps})
}

fn trace() -> Value {
    json!({
        "schema": 1,
        "caption": "One branch under three of the lecture’s predictors. T is taken, and N is not \
                    taken. A history is written with its latest outcome last.",
        "scenarios": [
            scenario("One bit", 2, OneBit::new(0)),
            scenario("Two bits", 2, TwoBit::new(0)),
            scenario("Two bits, alternating", 1, TwoBit::new(0)),
            scenario("History", 2, Global::new(2)),
        ],
    })
}

#[test]
fn the_committed_trace_is_what_the_predictors_do() {
    assert_committed(FILE, trace());
}

#[test]
fn the_scenarios_end_as_the_chapter_says() {
    let trace = trace();
    let guesses = [0, 1, 2, 3].map(|scenario| {
        let steps = trace["scenarios"][scenario]["steps"].as_array().unwrap();
        steps.last().unwrap()["values"][1][0].as_str().unwrap()
    });
    let expected = [
        "`NTTNTTNTTNTT`",
        "`NTTTTTTTTTTT`",
        "`NTNTNTNT`",
        "`NNNNTNTTNTTN`",
    ];
    assert_eq!(guesses, expected);
}
