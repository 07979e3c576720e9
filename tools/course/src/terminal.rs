//! Colours and messages. `anstream` drops the colours unless they go to a terminal that wants them.

use std::io::IsTerminal;
use std::path::Path;

use anstream::{eprintln, println};
use anstyle::{AnsiColor, Style};
use catalog::Finding;

use crate::meter;

pub const GOOD: Style = AnsiColor::Green.on_default();
pub const BAD: Style = AnsiColor::Red.on_default();
pub const UNDECIDED: Style = AnsiColor::Yellow.on_default();
pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();

/// Progress and warnings go to standard error, which leaves standard output to results.
pub fn note(message: &str) {
    meter::above(|| eprintln!("{message}"));
}

pub fn warning(message: &str) {
    note(&format!("{UNDECIDED}warning:{UNDECIDED:#} {message}"));
}

/// Moves the progress bar on, or else says in a line what it would have shown.
pub fn step(name: &str) {
    if !meter::step(name) {
        note(name);
    }
}

/// Starts a fresh screen; what was there stays in the scrollback.
pub fn clear() {
    let is_dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
    if std::io::stdout().is_terminal() && !is_dumb {
        let screen = console::Term::stdout();
        std::print!("{}", "\n".repeat(screen.size().0.into()));
        // A terminal that cannot do this has still scrolled.
        let _ = screen.move_cursor_to(0, 0);
    }
}

/// The student's text, with nothing in it that a terminal would obey.
pub fn printable(text: &str) -> String {
    text.replace(
        |c: char| c.is_control() && !matches!(c, '\n' | '\t'),
        "\u{fffd}",
    )
}

/// The student's text on one line, with no command of GitHub Actions in it. It must not begin a line.
pub fn inert(text: &str) -> String {
    let is_risky =
        |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.replace(is_risky, "\u{fffd}").replace("##[", "## [")
}

pub fn error(error: &anyhow::Error) {
    let text = printable(&format!("{error:#}")).replace("##[", "## [");
    note(&format!("{BAD}error:{BAD:#} {text}"));
}

pub fn finding(finding: &Finding) {
    let (style, mark, text) = match finding {
        Finding::Holds(text) => (GOOD, "ok", text),
        Finding::Fails(text) => (BAD, "FAILED", text),
        Finding::Unavailable(text) => (UNDECIDED, "not run", text),
    };
    let text = text.replace('\n', "\n          ");
    meter::above(|| println!("  {style}{mark:7}{style:#} {text}"));
}

/// `path` from the current folder, if it lies below it.
pub fn short(path: &Path) -> String {
    let here = dunce::canonicalize(".").unwrap_or_default();
    path.strip_prefix(here)
        .unwrap_or(path)
        .display()
        .to_string()
}
