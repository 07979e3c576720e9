//! `{{#flame NAME}}`: a flame graph.
//!
//! Its frames are HTML boxes with widths in per cent, for the reasons that `plot` gives: the text
//! keeps its size and follows the theme. The browser shortens each name to fit.

use anyhow::{Context, Result, ensure};
use catalog::Flame;
use experiments::{Results, Stacks};

use super::{Site, entry};
use crate::evidence::Both;
use crate::html::{escape, label};

/// The height of a frame, in pixels.
const ROW: usize = 21;

pub fn flame(site: &Site, name: &str) -> Result<String> {
    let flame = entry("flame graph", name, &site.lecture()?.flames, |f| &f.name)?;
    let experiments = std::slice::from_ref(&flame.experiment);
    let Both { recorded, own } = site.both(experiments, |results| draw(flame, results))?;

    let is_compared = own.is_some();
    let (mut panels, mut credits) = (String::new(), String::new());
    for measured in [Some(recorded), own].into_iter().flatten() {
        credits += &measured.origin.credit();
        let heading = match is_compared {
            true => format!(
                r#"<div class="machine">{}</div>"#,
                measured.origin.heading()
            ),
            false => String::new(),
        };
        panels += &format!(r#"<div class="panel">{heading}{}</div>"#, measured.value);
    }
    Ok(format!(
        r#"<figure class="plot" id="flame-{name}"><div class="panels">{panels}</div><figcaption>{}{credits}</figcaption></figure>"#,
        label(&flame.caption)
    ))
}

fn draw(flame: &Flame, results: &Results) -> Result<String> {
    let record = results.record(&flame.experiment);
    let stacks = record.and_then(|record| record.stacks.as_ref());
    let stacks = stacks.with_context(|| format!("{} holds no stacks", flame.experiment))?;
    for function in flame.mark.iter().chain([&flame.root]) {
        ensure!(stacks.within(function) > 0, "no sample fell in {function}");
    }
    let (frames, all) = (stacks.layout(Some(&flame.root)), stacks.within(&flame.root));

    let mut boxes = String::new();
    for frame in &frames {
        let (function, left, width) = (frame.function, frame.left, frame.width);
        boxes += &format!(
            r#"<div class="{}" style="left:{left:.2}%;width:{width:.2}%;bottom:{}px" title="{}: {} of {all} samples, {width:.1}%"><span>{}</span></div>"#,
            class(flame, function),
            frame.row * ROW,
            escape(function),
            frame.samples,
            escape(Stacks::short(function)),
        );
    }
    let rows = frames.iter().map(|frame| frame.row + 1).max().unwrap_or(0);
    Ok(format!(
        r#"<div class="flame" role="img" aria-label="{}" style="height:{}px">{boxes}</div><div class="x-title">Share of {} samples, sorted by name</div>"#,
        escape(&flame.alt),
        rows * ROW,
        all
    ))
}

fn class(flame: &Flame, function: &str) -> &'static str {
    // A lecture's library is the crate `lecture_NN_slug`, and the root is in one of its programs.
    let owner = function.trim_start_matches('<').split("::").next();
    let is_lectures = owner.is_some_and(|name| name.starts_with("lecture_"));
    if flame.mark.iter().any(|mark| Stacks::names(mark, function)) {
        "marked"
    } else if is_lectures || owner == flame.root.split("::").next() {
        "program"
    } else {
        "library"
    }
}
