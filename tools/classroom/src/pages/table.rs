//! `marks.csv`

use crate::Class;
use crate::mark::shown;
use crate::sheet::quoted;

const HEADINGS: [&str; 8] = [
    "id", "name", "status", "mark", "out_of", "raw", "least", "most",
];

pub(crate) fn table(class: &Class) -> String {
    let mut checks: Vec<&str> = Vec::new();
    let graded = class.graded().filter(|(_, it)| it.problem.is_none());
    for check in graded.flat_map(|(_, it)| &it.report.checks) {
        if !checks.contains(&&*check.name) {
            checks.push(&check.name);
        }
    }
    let header = [&HEADINGS[..], &checks, &["reasons"]].concat();
    let mut text = header.join(",") + "\n";
    for row in &class.rows {
        let (mark, number) = (&row.mark, |it: Option<f64>| {
            it.map(shown).unwrap_or_default()
        });
        let mut cells = vec![
            inert(&row.student.id),
            inert(&row.student.name),
            mark.standing.name().into(),
            number(mark.standing.points()),
            class.run.out_of.to_string(),
            number(mark.raw),
            number(mark.range.map(|range| range.0)),
            number(mark.range.map(|range| range.1)),
        ];
        let own = Vec::from_iter(row.outcome.iter().flat_map(|it| &it.report.checks));
        for name in &checks {
            let check = own
                .iter()
                .find(|it| it.name == *name && !it.verdict.is_undecided());
            cells.push(number(check.map(|check| check.score.into())));
        }
        cells.push(inert(&mark.reasons.join(" ")));
        text += &(cells.join(",") + "\n");
    }
    text
}

/// Text that no spreadsheet takes for a formula, also not one that splits at semicolons.
fn inert(text: &str) -> String {
    let text = text.replace(char::is_control, " ");
    let guarded = text.split(';').map(|part| {
        let start = part.trim_start_matches(|c: char| c.is_whitespace() || c == '"');
        let guard = if start.starts_with(['=', '+', '-', '@']) {
            "'"
        } else {
            ""
        };
        format!("{guard}{part}")
    });
    quoted(
        &Vec::from_iter(guarded).join(";"),
        text.contains([',', ';']),
    )
}
