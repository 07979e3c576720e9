//! A progress bar on standard error. It is drawn only at a terminal, and leaves nothing behind.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

static SHOWN: Mutex<Option<ProgressBar>> = Mutex::new(None);

/// There is one at a time, and it goes when this is dropped.
pub struct Meter(ProgressBar);

impl Meter {
    /// For work of unknown length.
    pub fn spinner(title: &str) -> Self {
        Self::show(
            ProgressBar::no_length(),
            title,
            "{spinner} {prefix} ({elapsed})",
        )
        .ticking()
    }

    /// Drawn only when it moves, so that it takes nothing from what is being timed.
    pub fn bar(title: &str, steps: usize) -> Self {
        let template = "{prefix} [{bar:20}] {pos}/{len} ({elapsed}) {wide_msg}";
        Self::show(ProgressBar::new(steps as u64), title, template)
    }

    pub fn ticking(self) -> Self {
        if !self.0.is_hidden() {
            self.0.enable_steady_tick(Duration::from_millis(250));
        }
        self
    }

    fn show(bar: ProgressBar, title: &str, template: &str) -> Self {
        let style = ProgressStyle::with_template(template).expect("the template is valid");
        let style = style.progress_chars("#>-").tick_chars("|/-\\ ");
        let bar = bar.with_style(style).with_prefix(title.to_owned());
        bar.tick();
        *shown() = Some(bar.clone());
        Self(bar)
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        *shown() = None;
        self.0.finish_and_clear();
    }
}

/// Moves the bar on to a step called `name`. Returns whether anybody can see that.
pub fn step(name: &str) -> bool {
    let Some(bar) = shown().clone() else {
        return false;
    };
    // The bar shows the steps that are over.
    if !bar.message().is_empty() {
        bar.inc(1);
    }
    bar.set_message(name.to_owned());
    bar.force_draw();
    !bar.is_hidden()
}

/// Takes the bar away while `print` writes.
pub fn above(print: impl FnOnce()) {
    match shown().clone() {
        Some(bar) => bar.suspend(print),
        None => print(),
    }
}

fn shown() -> MutexGuard<'static, Option<ProgressBar>> {
    SHOWN.lock().unwrap_or_else(PoisonError::into_inner)
}
