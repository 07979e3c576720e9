//! Builds the book. It knows no lecture or exercise by name, and nothing of grades.
//!
//! ```text
//! contents   finds the pages and puts them in order
//! pages      writes each page, from an author's Markdown or from a folder's files
//! expand     replaces the directives and formulas that `scan` finds with `exhibits`
//! render     hands the pages to mdBook
//! links      checks the HTML that comes back
//! shelf      swaps the new book for the old
//! ```
//!
//! No stage stops at a fault. Each notes it in the [`Report`], marks it on the page and carries on,
//! so that one run lists them all.

mod contents;
mod evidence;
mod exhibits;
mod expand;
mod files;
mod html;
mod items;
mod links;
mod maths;
mod pages;
mod plot;
mod render;
mod report;
pub mod scan;
mod serve;
mod shelf;
mod survey;
mod tags;
mod trace;

use std::path::{Path, PathBuf};

use anyhow::Result;
use catalog::Course;

pub use report::{Remark, Report};
pub use serve::Server;

/// Whether a book with faults replaces the previous one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum OnFault {
    KeepPrevious,
    WriteAnyway,
}

/// Builds the book into `out`, and returns that folder's full path if the book was written.
/// Faults in the course go into `report`; an error means that the build itself could not go on.
pub fn build(
    course: &Course,
    out: &Path,
    on_fault: OnFault,
    report: &Report,
) -> Result<Option<PathBuf>> {
    let shelf = shelf::Shelf::prepare(course, out)?;
    let contents = contents::gather(course, report);
    render::render(course, &contents, &shelf.draft(), report)?;
    links::check(&contents, &shelf.draft(), report)?;
    if on_fault == OnFault::KeepPrevious && !report.faults().is_empty() {
        return Ok(None);
    }
    shelf.publish().map(Some)
}
