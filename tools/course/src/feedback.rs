//! A report, for a person at a terminal.

use grader::{CheckReport, Report, Status, Verdict};

use crate::terminal::{BAD, BOLD, GOOD, UNDECIDED};

const WIDEST: usize = 100;

pub fn render(report: &Report) -> String {
    let Report {
        exercise,
        score,
        max_score,
        seed,
        ..
    } = report;
    let column = report
        .checks
        .iter()
        .map(|check| check.name.len())
        .max()
        .unwrap_or(0);
    let mut text: String = report
        .checks
        .iter()
        .map(|check| render_check(check, column))
        .collect();
    let verdict = match report.status {
        Status::Passed => format!("{score}/{max_score}, full marks"),
        Status::Failed => format!("{score}/{max_score}"),
        Status::Pending => format!("at least {score}/{max_score}; some checks are undecided"),
        Status::Error => "no mark, because the grader broke. This is not your code's fault".into(),
    };
    let seed = (!seed.is_empty()).then(|| format!(" (seed {seed})"));
    let seed = seed.unwrap_or_default();
    text += &format!("\n{BOLD}{exercise}: {verdict}{BOLD:#}{seed}\n");
    if let Some(error) = &report.error {
        text += &format!("{error}\n");
    }
    for flag in &report.flags {
        let held = "In a class, a person looks at that before the mark counts.";
        text += &format!("{}\n", paragraph(&format!("{flag} {held}")));
    }
    if !report.official
        && report
            .checks
            .iter()
            .any(|check| check.instruction_ratio.is_some())
    {
        text += "These counts are unofficial: official ones come from x86-64 Linux with AVX2.\n";
    }
    text
}

fn render_check(check: &CheckReport, column: usize) -> String {
    let style = match check.verdict {
        Verdict::Pass => GOOD,
        Verdict::Fail => BAD,
        Verdict::Blocked | Verdict::Inconclusive | Verdict::Unavailable => UNDECIDED,
    };
    let CheckReport {
        name,
        score,
        max_score,
        ..
    } = check;
    let mut text = format!(
        "{BOLD}{name:column$}{BOLD:#}  {score}/{max_score}  {style}{}{style:#}\n",
        check.verdict.name()
    );
    text += &indented(&check.message);
    text + "\n"
}

pub fn indented(text: &str) -> String {
    wrapped(text, "  ")
}

pub fn paragraph(text: &str) -> String {
    wrapped(text, "")
}

fn wrapped(text: &str, indent: &str) -> String {
    let columns = console::Term::stdout().size_checked();
    let width = columns.map_or(WIDEST, |(_, columns)| WIDEST.min(columns.into()));
    let wrap = |line: &str| {
        // Quoted code and the compiler's drawings keep their shape.
        let is_prose =
            line.starts_with(|c: char| c.is_alphanumeric() || c == '`') && !line.contains(" | ");
        let options = textwrap::Options::new(if is_prose { width } else { usize::MAX })
            .break_words(false)
            .word_splitter(textwrap::WordSplitter::NoHyphenation);
        textwrap::fill(
            line,
            options.initial_indent(indent).subsequent_indent(indent),
        )
    };
    Vec::from_iter(text.lines().map(wrap)).join("\n")
}
