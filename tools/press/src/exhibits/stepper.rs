//! `{{#stepper NAME}}`. Every step of the trace goes into the page, so that it can be read on paper
//! and without a script. `book/theme/stepper.js` only chooses which one shows.

use anyhow::{Context, Result, anyhow};
use catalog::unknown;

use super::Site;
use crate::html::{self, label};
use crate::trace::{Part, Scenario, Step, Trace};

pub fn stepper(site: &Site, name: &str) -> Result<String> {
    let unit = site.unit()?;
    let file = format!("traces/{name}.json");
    let missing = || {
        let files = unit.sources.keys();
        let known = files.filter_map(|file| file.strip_prefix("traces/")?.strip_suffix(".json"));
        anyhow!(unknown("trace", name, known))
    };
    let text = unit.sources.get(&file).ok_or_else(missing);
    let trace = text.and_then(|text| Trace::parse(text));
    let trace = trace.with_context(|| unit.lecture.dir.join(&file).display().to_string())?;

    let scenarios: String = trace.scenarios.iter().map(scenario).collect();
    Ok(format!(
        r#"<figure class="stepper" id="stepper-{}">{scenarios}<figcaption>{}</figcaption></figure>"#,
        html::escape(name),
        label(&trace.caption)
    ))
}

fn scenario(scenario: &Scenario) -> String {
    let mut steps = String::new();
    for (number, now) in scenario.steps.iter().enumerate() {
        let before = &scenario.steps[number.saturating_sub(1)];
        steps += &step(&scenario.parts, before, now);
    }
    format!(
        r#"<div class="scenario"><p class="scenario-title">{}</p> <ol start="0">{steps}</ol></div>"#,
        label(&scenario.title)
    )
}

fn step(parts: &[Part], before: &Step, now: &Step) -> String {
    let values = before.values.iter().zip(&now.values);
    let parts: String = (parts.iter().zip(values))
        .map(|(layout, (before, now))| part(layout, before, now))
        .collect();
    format!(
        r#"<li><p class="says">{}</p> <div class="parts">{parts}</div></li>"#,
        label(&now.says)
    )
}

fn part(part: &Part, before: &[String], now: &[String]) -> String {
    let fields: String = (part.fields.iter().zip(before.iter().zip(now)))
        .map(|(name, (before, now))| field(name, before, now))
        .collect();
    let class = if part.wide { "part wide" } else { "part" };
    format!(
        r#"<div class="{class}"><b>{}</b> {fields}</div>"#,
        label(&part.title)
    )
}

/// The spaces between the tags keep the words apart for search and for screen readers.
fn field(name: &str, before: &str, now: &str) -> String {
    let is_news = now != before && !now.is_empty();
    let tag = if is_news { "strong" } else { "span" };
    format!(
        r#"<span class="field"><span>{}</span> <{tag} class="value">{}</{tag}></span> "#,
        label(name),
        label(now)
    )
}
