//! The page. It has no script, and `maud` escapes all that goes into it.

use catalog::Section;
use grader::{CheckReport, Verdict};
use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::{Findings, figures, source, subject, visible};

const NOTHING_FROM_OUTSIDE: &str = "default-src 'none'; style-src 'unsafe-inline'";

impl Findings<'_> {
    /// `book` is the address of the built book's folder, from where the page will be.
    pub fn page(&self, book: Option<&str>) -> String {
        let (title, report) = (&self.exercise.title, self.report);
        let diagnosis = self.diagnosis();
        let counted = self.analysis.filter(|it| !it.counts.is_empty());
        let focus = subject(self.exercise, report).map(|(_, metric)| metric);
        let page = html! {
            (DOCTYPE)
            html lang="en-GB" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    meta http-equiv="Content-Security-Policy" content=(NOTHING_FROM_OUTSIDE);
                    title { (title) ", explained" }
                    style { (PreEscaped(include_str!("page.css"))) }
                }
                body { main {
                    h1 { (title) ": " (report.score) "/" (report.max_score) }
                    section #diagnosis {
                        p { @for sentence in &diagnosis.sentences { (prose(sentence)) " " } }
                        @for section in &diagnosis.reading { p { (reading(section, book)) } }
                    }
                    @if let Some(analysis) = self.analysis {
                        (figures::comparison(analysis, focus))
                    }
                    (source::listing(self, counted.zip(focus)))
                    @if let Some(analysis) = counted {
                        (figures::flame(analysis, self.exercise))
                        (figures::allocations(analysis, self.submission))
                    }
                    section #checks {
                        h2 { "The checks" }
                        @for check in &report.checks { (check_entry(check)) }
                    }
                    footer { (report.machine) ". Seed " (report.seed) "." }
                } }
            }
        };
        page.into_string()
    }
}

fn reading(section: &Section, book: Option<&str>) -> Markup {
    let link = &section.link;
    html! {
        "Read "
        @if let Some(book) = book {
            a href={ (book) "/" (link.page) ".html#" (link.anchor) } { (section.heading) }
        } @else {
            "“" (section.heading) "”"
        }
        ", in the chapter “" (section.chapter) "”."
    }
}

fn check_entry(check: &CheckReport) -> Markup {
    html! {
        details open[check.verdict != Verdict::Pass] {
            summary {
                code { (check.name) } " " (check.score) "/" (check.max_score) " "
                span class=(check.verdict.name()) { (check.verdict.name()) }
            }
            pre tabindex="0" { (visible(&check.message)) }
        }
    }
}

/// Backticks mark code.
pub(crate) fn prose(text: &str) -> Markup {
    html! {
        @for (index, part) in visible(text).split('`').enumerate() {
            @if index % 2 == 1 { code { (part) } } @else { (part) }
        }
    }
}
