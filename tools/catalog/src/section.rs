//! Links from the TOML files to sections of the book.

use serde::Deserialize;

use crate::{Course, Error, read_text, unknown};

/// A chapter's file and a heading's anchor, as in `10-caches.md#you-pay-by-the-line`.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub struct SectionLink {
    /// Without `.md`.
    pub page: String,
    pub anchor: String,
}

/// What a [`SectionLink`] leads to.
#[derive(Clone, Debug, PartialEq)]
pub struct Section {
    pub link: SectionLink,
    pub chapter: String,
    pub heading: String,
}

/// Why a program is slow, as far as counts can tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Cause {
    Work,
    CacheMisses,
    BranchMisses,
    Allocation,
    PeakMemory,
    SystemCalls,
    Contention,
    Latency,
}

impl TryFrom<String> for SectionLink {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let is_plain = |part: &str| !part.is_empty() && part.chars().all(is_kept);
        match text.split_once(".md#") {
            Some((page, anchor)) if is_plain(page) && is_plain(anchor) => Ok(Self {
                page: page.into(),
                anchor: anchor.into(),
            }),
            _ => Err("write a section as the book links to it: 10-caches.md#what-misses-cost"),
        }
    }
}

impl Course {
    pub fn section(&self, link: &SectionLink) -> Result<Section, Error> {
        let path = self.root.join(format!("book/src/{}.md", link.page));
        let text = read_text(&path)?;
        let headings = headings(&text);
        let anchors = || headings.iter().map(|heading| anchor(heading));
        match anchors().position(|anchor| anchor == link.anchor) {
            Some(index) => Ok(Section {
                link: link.clone(),
                chapter: headings[0].clone(),
                heading: headings[index].clone(),
            }),
            None => Err(Error::in_file(
                &path,
                unknown("section", &link.anchor, anchors()),
            )),
        }
    }
}

fn headings(markdown: &str) -> Vec<String> {
    let prose = markdown.split("\n```").step_by(2).flat_map(str::lines);
    let marked = prose.filter(|line| line.starts_with('#'));
    let titles = marked.filter_map(|line| line.trim_start_matches('#').strip_prefix(' '));
    titles.map(|title| title.trim().replace('`', "")).collect()
}

/// As mdBook makes it.
fn anchor(heading: &str) -> String {
    let joined = heading.to_lowercase().replace(' ', "-");
    joined.chars().filter(|&c| is_kept(c)).collect()
}

fn is_kept(c: char) -> bool {
    c.is_alphanumeric() || c == '-' || c == '_'
}
