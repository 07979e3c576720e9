//! `{{#listing FILE ITEM...}}`. On a lecture's pages, a listing can show only a file that has a page
//! in the lecture's crate, so it cannot leave the lecture's folder, and its link always leads
//! somewhere. On any other page, the path starts at the course's root, and there is no link.

use anyhow::{Context, Result, anyhow, ensure};
use catalog::unknown;

use super::Site;
use crate::pages::Unit;
use crate::{files, html, items};

pub fn listing(site: &Site, arguments: &str) -> Result<String> {
    let mut words = arguments.split_whitespace();
    let file = words.next().context("a listing needs a file")?;
    let names: Vec<&str> = words.collect();

    let (mut caption, source) = match site.context.unit {
        Some(unit) => from_lecture(site, unit, file)?,
        None => from_course(site, file)?,
    };
    if names.is_empty() {
        return Ok(html::listing(&caption, file, &source));
    }
    let is_rust = file.ends_with(".rs");
    ensure!(
        is_rust,
        "{file} is not Rust, so it can only be listed whole"
    );
    let text = items::extract(&source, &names).with_context(|| format!("in {file}"))?;
    caption += &format!(" · {}", html::escape(names.join(", ")));
    Ok(html::listing(&caption, file, &text))
}

/// The caption and the text of a file in the lecture's folder.
fn from_lecture(site: &Site, unit: &Unit, file: &str) -> Result<(String, String)> {
    ensure!(stays_inside(file), "{file} is outside the lecture's folder");
    let missing = || anyhow!(unknown("file", file, unit.sources.keys()));
    let source = unit.sources.get(file).ok_or_else(missing)?;
    let caption = html::link(site.page, &unit.source_page(file), &html::escape(file));
    Ok((caption, source.clone()))
}

/// The caption and the text of any file that the book may show.
fn from_course(site: &Site, file: &str) -> Result<(String, String)> {
    ensure!(
        stays_inside(file),
        "{file} is not a path down from the course's root"
    );
    let course = site.context.course;
    let source = files::read(course, &course.root.join(file))?;
    Ok((html::escape(file), source))
}

fn stays_inside(file: &str) -> bool {
    file.split('/').all(|part| !matches!(part, "" | ".."))
}
