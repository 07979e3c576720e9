//! `question`: one line of the answers file, against the key of the student's variant.

use answers::{Form, Sheet, Value};
use anyhow::{Context, Result};
use catalog::{ANSWERS, Check, Fingerprint, Question, STUDENT};

use crate::Location;
use crate::attempt::Attempt;
use crate::setback::{Setback, excerpt};

/// The id in the staff's answers. Its variant ignores the term, so that they are right every year.
const STAFF: &str = "staff";

pub(super) fn run(attempt: &Attempt, check: &Check, rule: &Question) -> Result<String, Setback> {
    let text = attempt.submission.answers().map_err(|cause| {
        Setback::failed(format!(
            "{ANSWERS} cannot be read: {cause}. The starter's is in baseline/."
        ))
    })?;
    let sheet = Sheet::parse(text);
    let paper = Paper { attempt, sheet };
    let (student, mismatch) = paper.student()?;
    let variant = variant(&attempt.grader.course.term, &student);
    let (name, wanted) = (&check.name, rule.form.wanted());

    let advice = format!("Your variant is {variant}.{mismatch} Give {wanted}.");
    let (line, text) = paper.only_answer(name, &advice)?;
    let Some(given) = rule.form.read(text) else {
        let text = excerpt(text, 1);
        return Err(at(line, format!("`{text}` cannot be read. Give {wanted}.")));
    };
    let key = value(&key(attempt, variant)?, name, &rule.form).context("in the driver's key")?;
    let shown = excerpt(&given.to_string(), 1);
    if rule.form.agree(&given, &key) {
        return Ok(format!("For variant {variant}, `{shown}` is right."));
    }
    let advice = rule.advice.as_deref().unwrap_or_default();
    let point = if given.looks_grouped() {
        " Its point is read as a decimal point."
    } else {
        ""
    };
    let message =
        format!("`{shown}` is not right for variant {variant}.{point}{mismatch} {advice}");
    Err(at(line, message))
}

pub(crate) fn claimed_student(answers: &str) -> Option<String> {
    let sheet = Sheet::parse(answers);
    let answers = sheet.answers(STUDENT);
    answers.first().map(|answer| plain(&answer.text))
}

/// Six digits that anybody can work out. Students' answers rest on it, so the method must not change.
pub(crate) fn variant(term: &str, student: &str) -> u64 {
    let term = if student == STAFF { "" } else { term };
    let hash = Fingerprint::default().text(term).text(student).hex();
    let number = u64::from_str_radix(&hash[..16], 16).expect("a hash is hexadecimal");
    100_000 + number % 900_000
}

pub(crate) fn key(attempt: &Attempt, variant: u64) -> Result<Sheet> {
    let job = attempt.trusted()?.args(["key", &variant.to_string()]);
    let run = job.run()?.require_success("printing the key")?;
    Ok(Sheet::parse(&run.stdout))
}

/// The answer to `name` on a sheet that a program wrote. The error does not quote it.
pub(crate) fn value(sheet: &Sheet, name: &str, form: &Form) -> Result<Value> {
    let value = match sheet.answers(name)[..] {
        [answer] => form.read(&answer.text),
        _ => None,
    };
    value.with_context(|| format!("`{name}` must be followed by {}", form.wanted()))
}

struct Paper<'a> {
    attempt: &'a Attempt<'a>,
    sheet: Sheet,
}

impl Paper<'_> {
    /// Whose variant counts, and a sentence for when the file names somebody else.
    fn student(&self) -> Result<(String, String), Setback> {
        let advice = "Write your student id there, and check again to learn your variant.";
        let written = self.only_answer(STUDENT, advice).map(|(_, id)| plain(id));
        let Some(known) = self.attempt.submission.student.as_deref().map(plain) else {
            return Ok((written?, String::new()));
        };
        let mismatch = match written {
            Ok(id) if id != known => format!(
                " The file names `{}`, but this is graded as the work of `{}`.",
                excerpt(&id, 1),
                excerpt(&known, 1)
            ),
            _ => String::new(),
        };
        Ok((known, mismatch))
    }

    fn only_answer(&self, name: &str, advice: &str) -> Result<(u32, &str), Setback> {
        match self.sheet.answers(name)[..] {
            [answer] => Ok((answer.line, &answer.text)),
            [first, second, ..] => Err(at(
                second.line,
                format!(
                    "`{name}` has another answer on line {}. Keep one.",
                    first.line
                ),
            )),
            [] => Err(self.unanswered(name, advice)),
        }
    }

    fn unanswered(&self, name: &str, advice: &str) -> Setback {
        let questions = self.attempt.exercise.questions();
        let names = questions.map(|(check, _)| check.name.as_str());
        let stray = self
            .sheet
            .stray_line(&Vec::from_iter(names.chain([STUDENT])));
        let stray = stray.map(|line| {
            format!(
                " Line {line} was skipped: it does not begin with a question's name and a colon."
            )
        });
        let advice = format!("{advice}{}", stray.unwrap_or_default());
        match self.sheet.line_of(name) {
            Some(line) => at(line, format!("`{name}` is blank. {advice}")),
            None => Setback::failed(format!("{ANSWERS} needs a line `{name}:`. {advice}")),
        }
    }
}

fn plain(id: &str) -> String {
    id.trim().trim_start_matches('@').to_lowercase()
}

fn at(line: u32, message: String) -> Setback {
    let message = message.trim_end().to_owned();
    Setback::failed(format!("{ANSWERS}:{line}: {message}")).at([Location {
        file: ANSWERS.into(),
        line,
        message,
    }])
}
