use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use crate::fixture::{CHAPTER, Fixture, assert_has, between, text};

const TRACES: &str = "lectures/10-sums/traces";

/// Pieces of text that mean something to Markdown, HTML, JSON or the press.
const SCRAPS: [&str; 14] = [
    "<b>",
    "</figure>",
    "<!--",
    "&amp;",
    "\"",
    "\\",
    "*",
    "_",
    "$x$",
    "[a](b.md)",
    "{{#machine}}",
    "|",
    "\n\n# ",
    "é",
];

fn trace() -> Value {
    json!({
        "schema": 1,
        "caption": "Adding to `total`.",
        "scenarios": [{
            "title": "Two numbers",
            "parts": [
                {"title": "Adder", "fields": ["Input", "Carry"]},
                {"title": "Memory", "fields": ["`total`"], "wide": true},
            ],
            "steps": [
                {"says": "Nothing yet.", "values": [["3", "no"], ["0"]]},
                {"says": "It adds 3.", "values": [["4", "no"], ["3"]]},
                {"says": "It adds 4.", "values": [["", "no"], ["7"]]},
            ],
        }],
    })
}

/// The sound trace, with another value at a JSON pointer.
fn changed(pointer: &str, value: Value) -> String {
    let mut trace = trace();
    *trace.pointer_mut(pointer).unwrap() = value;
    trace.to_string()
}

fn with_trace(body: &str, trace: &str) -> Fixture {
    let fixture = Fixture::new(body);
    fixture.write(&format!("{TRACES}/adder.json"), trace);
    fixture
}

fn figure(trace: &Value) -> String {
    let fixture = with_trace("{{#stepper adder}}", &trace.to_string());
    assert_eq!(fixture.build(), "");
    let page = fixture.page("10-sums");
    between(&page, r#"id="stepper-adder">"#, "</figure>").to_owned()
}

#[test]
fn every_step_is_in_the_page() {
    let html = figure(&trace());
    let shown = text(&html);
    assert_has(
        &shown.split_whitespace().collect::<Vec<_>>().join(" "),
        &[
            "Two numbers",
            "Nothing yet. Adder Input 3 Carry no Memory total 0",
            "It adds 3. Adder Input 4 Carry no Memory total 3",
            "It adds 4. Adder Input Carry no Memory total 7",
            "Adding to total.",
        ],
    );
    assert_has(
        &html,
        &[
            r#"class="part"><b>Adder"#,
            r#"class="part wide"><b>Memory"#,
            "<code>total</code>",
        ],
    );
}

#[test]
fn only_a_new_value_is_marked() {
    let marked = |step: &str| {
        let marks = step.split(r#"<strong class="value">"#).skip(1);
        let values = marks.map(|rest| rest.split_once("</strong>").unwrap().0);
        values.collect::<Vec<_>>().join(" ")
    };
    let html = figure(&trace());
    let steps: Vec<String> = html.split("<li>").skip(1).map(marked).collect();
    assert_eq!(steps, ["", "4 3", "7"]);
}

#[test]
fn a_missing_trace_is_a_fault_that_names_its_file() {
    let fixture = with_trace("{{#stepper ader}}", &trace().to_string());
    fixture.write("book/src/glossary.md", "# Glossary\n\n{{#stepper adder}}");
    assert_has(
        &fixture.faults().join("\n"),
        &[
            &format!("{CHAPTER}:3: {TRACES}/ader.json: "),
            "did you mean adder?",
            "glossary.md:3: this directive needs a lecture",
        ],
    );
}

#[test]
fn a_malformed_trace_is_a_fault_with_its_file_and_cause() {
    let step = |key: &str, value| changed(&format!("/scenarios/0/steps/2/{key}"), value);
    let cases = [
        ("{\n\n?".to_owned(), "at line 3"),
        ("7".to_owned(), "expected an object with a schema"),
        ("{}".to_owned(), "missing field `schema`"),
        (r#"{"schema": 2}"#.to_owned(), "schema 2 is not one"),
        (
            trace().to_string().replace("wide", "broad"),
            "unknown field `broad`",
        ),
        (changed("/scenarios", json!([])), "needs a scenario"),
        (
            changed("/scenarios/0/title", json!("")),
            "scenario 1: it needs a title",
        ),
        (
            changed("/scenarios/0/steps", json!([])),
            "scenario 1: it needs a start",
        ),
        (step("says", json!(" ")), "step 2: it says nothing"),
        (step("values/1/0", json!(7)), "expected a string"),
        (step("values", json!([])), "for each part: 2, not 0"),
        (
            step("values/0", json!(["1"])),
            "scenario 1: step 2: \"Adder\" needs a value for each field: 2, not 1",
        ),
    ];
    let directive = |n| format!("{{{{#stepper bad-{n}}}}}\n");
    let fixture = Fixture::new(&(0..cases.len()).map(directive).collect::<String>());
    for (n, (trace, _)) in cases.iter().enumerate() {
        fixture.write(&format!("{TRACES}/bad-{n}.json"), trace);
    }
    let faults = fixture.faults();
    assert_eq!(faults.len(), cases.len(), "{faults:#?}");
    for (n, (fault, (_, cause))) in faults.iter().zip(&cases).enumerate() {
        let place = format!("{CHAPTER}:{}: {TRACES}/bad-{n}.json: ", n + 3);
        assert_has(fault, &[&place, cause]);
    }
}

proptest! {
    // Few cases, because each builds a book.
    #![proptest_config(ProptestConfig {
        cases: 4,
        max_shrink_iters: 16,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn text_stays_text(scraps in prop::collection::vec(select(&SCRAPS[..]), 30)) {
        let words = scraps.concat();
        let step = json!({"says": words, "values": [[words]]});
        let parts = json!([{"title": words, "fields": [words]}]);
        let scenario = json!({"title": words, "parts": parts, "steps": [step, step]});
        let html = figure(&json!({"schema": 1, "caption": words, "scenarios": [scenario]}));
        // The scenario's title, four times in each step, and the caption.
        prop_assert_eq!(text(&html).matches(words.as_str()).count(), 10);
    }
}
