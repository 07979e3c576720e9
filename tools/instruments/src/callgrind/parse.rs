//! Callgrind's output format, as the options in the parent module make it: one absolute address
//! before each row of costs, and no compressed names.

use std::collections::HashMap;

use anyhow::{Context, Result, ensure};
use metric::Metric;

use super::{Call, Costs, Function, Profile};

/// The events that each metric sums.
fn events_of(metric: Metric) -> &'static [&'static str] {
    match metric {
        Metric::Instructions => &["Ir"],
        Metric::Reads => &["Dr"],
        Metric::Writes => &["Dw"],
        Metric::L1Misses => &["D1mr", "D1mw"],
        Metric::LlMisses => &["DLmr", "DLmw"],
        Metric::Branches => &["Bc", "Bi"],
        Metric::BranchMisses => &["Bcm", "Bim"],
        Metric::SystemCalls => &["sysCount"],
        Metric::Atomics => &["Ge"],
        Metric::Allocations | Metric::AllocatedBytes | Metric::PeakBytes => &[],
    }
}

impl Profile {
    /// Parses a whole profile. One that is cut short or has no instructions is an error.
    pub fn parse(text: &str) -> Result<Self> {
        let mut parser = Parser::default();
        for (index, line) in text.lines().enumerate() {
            parser
                .line(line)
                .with_context(|| format!("line {}", index + 1))?;
        }
        let totals = parser.totals.filter(|_| text.ends_with('\n'));
        let totals = totals.context("it ends before its totals")?;
        ensure!(
            totals[Metric::Instructions as usize] > 0,
            "it counts no instructions"
        );
        Ok(Self {
            totals,
            counted: parser.counted,
            functions: parser.functions,
        })
    }
}

#[derive(Default)]
struct Parser<'a> {
    /// The metric that each column adds to.
    columns: Vec<Option<Metric>>,
    counted: Vec<Metric>,
    totals: Option<Costs>,
    functions: Vec<Function>,
    index: HashMap<(&'a str, &'a str), usize>,
    object: &'a str,
    function: Option<usize>,
    /// Set only for the next call, and only if it leaves `object`.
    callee_object: Option<&'a str>,
    callee_name: &'a str,
    /// Set by `calls=`: the next row is that call's inclusive cost.
    callee: Option<usize>,
}

impl<'a> Parser<'a> {
    fn line(&mut self, line: &'a str) -> Result<()> {
        if let Some(row) = line.strip_prefix("0x") {
            return self.row(row);
        }
        if let Some(events) = line.strip_prefix("events:") {
            self.events(events);
        }
        if let Some(totals) = line.strip_prefix("totals:") {
            self.totals = Some(self.costs(totals)?);
        }
        match line.split_once('=') {
            Some(("ob", object)) => self.object = object,
            Some(("fn", name)) => self.function = Some(self.function_named(self.object, name)),
            Some(("cob", object)) => self.callee_object = Some(object),
            Some(("cfn", name)) => self.callee_name = name,
            Some(("calls", _)) => {
                let object = self.callee_object.take().unwrap_or(self.object);
                self.callee = Some(self.function_named(object, self.callee_name));
            }
            _ => {}
        }
        Ok(())
    }

    fn events(&mut self, line: &str) {
        let names: Vec<&str> = line.split_whitespace().collect();
        let is_counted =
            |metric: &Metric| events_of(*metric).iter().all(|event| names.contains(event));
        self.counted = Metric::COUNTED.into_iter().filter(is_counted).collect();
        let metric_of = |name| {
            Metric::COUNTED
                .into_iter()
                .find(|&m| events_of(m).contains(name))
        };
        self.columns = names.iter().map(metric_of).collect();
    }

    fn row(&mut self, row: &str) -> Result<()> {
        let (address, costs) = row.split_once(' ').unwrap_or((row, ""));
        let (address, costs) = (u64::from_str_radix(address, 16)?, self.costs(costs)?);
        let function = &mut self.functions[self.function.context("a cost outside any function")?];
        match self.callee.take() {
            Some(callee) => function.calls.push(Call {
                address,
                callee,
                inclusive: costs,
            }),
            None => function.instructions.push((address, costs)),
        }
        Ok(())
    }

    /// Missing trailing counts are zero.
    fn costs(&self, text: &str) -> Result<Costs> {
        let mut costs = Costs::default();
        for (column, count) in text.split_whitespace().enumerate() {
            if let Some(metric) = self
                .columns
                .get(column)
                .context("more counts than events")?
            {
                let cost = &mut costs[*metric as usize];
                *cost = cost
                    .checked_add(count.parse()?)
                    .context("a count overflows")?;
            }
        }
        Ok(costs)
    }

    fn function_named(&mut self, object: &'a str, name: &'a str) -> usize {
        *self.index.entry((object, name)).or_insert_with(|| {
            self.functions.push(Function {
                name: name.to_owned(),
                object: object.to_owned(),
                ..Function::default()
            });
            self.functions.len() - 1
        })
    }
}
