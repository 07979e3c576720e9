//! What each directive becomes. `docs/lectures.md` describes them for authors.

mod diagram;
mod figure;
mod flame;
mod listing;
mod stepper;
mod table;
mod values;

use anyhow::{Context as _, Result, anyhow, bail};
use catalog::{Expression, Lecture, unknown};
use experiments::Results;

use crate::evidence::Both;
use crate::pages::{Context, Unit};
use crate::report::Place;

pub enum Html {
    /// Part of a sentence.
    Inline(String),
    Block(String),
}

/// Where a directive stands.
pub struct Site<'a> {
    pub context: Context<'a>,
    /// The page's Markdown path in the book.
    pub page: &'a str,
    pub place: &'a Place,
}

type Maker = fn(&Site, &str) -> Result<String>;
type Shape = fn(String) -> Html;

const DIRECTIVES: [(&str, Maker, Shape); 10] = [
    ("listing", listing::listing, Html::Block),
    ("number", values::number, Html::Inline),
    ("table", table::table, Html::Block),
    ("figure", figure::figure, Html::Block),
    ("flame", flame::flame, Html::Block),
    ("claim", values::claim, Html::Block),
    ("transcript", values::transcript, Html::Block),
    ("machine", values::machine, Html::Inline),
    ("diagram", diagram::diagram, Html::Block),
    ("stepper", stepper::stepper, Html::Block),
];

pub fn exhibit(site: &Site, name: &str, arguments: &str) -> Result<Html> {
    match DIRECTIVES.iter().find(|(known, ..)| *known == name) {
        Some((_, make, shape)) => make(site, arguments).map(shape),
        None if matches!(name, "include" | "rustdoc_include" | "playground") => {
            bail!("mdBook's {{{{#{name}}}}} is not supported; use {{{{#listing FILE ITEM...}}}}")
        }
        None => bail!(unknown("directive", name, DIRECTIVES.map(|d| d.0))),
    }
}

impl<'a> Site<'a> {
    fn unit(&self) -> Result<&'a Unit> {
        let unit = self.context.unit;
        unit.context("this directive needs a lecture, and this page belongs to none")
    }

    fn lecture(&self) -> Result<&'a Lecture> {
        Ok(&self.unit()?.lecture)
    }

    fn both<T>(
        &self,
        experiments: &[String],
        work: impl Fn(&Results) -> Result<T>,
    ) -> Result<Both<'a, T>> {
        let warn = |cause| self.context.report.warn(self.place, cause);
        self.unit()?.evidence.both(experiments, work, warn)
    }

    fn value(&self, expression: &Expression) -> Result<Both<'a, f64>> {
        self.both(&expression.experiments(), |r| r.value(expression))
    }
}

/// The entry of `lecture.toml` that a directive names.
fn entry<'a, T>(what: &str, name: &str, all: &'a [T], name_of: fn(&T) -> &str) -> Result<&'a T> {
    let found = all.iter().find(|entry| name_of(entry) == name);
    found.ok_or_else(|| anyhow!(unknown(what, name, all.iter().map(name_of))))
}
