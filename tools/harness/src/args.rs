//! Command lines of lecture programs: a few words, numbers and flags.

use std::str::FromStr;

use crate::fail;

/// The program's arguments. Take flags and options first, then positional arguments in order,
/// then call [`Args::finish`]. Anything missing or malformed ends the program through [`fail`].
pub struct Args {
    usage: &'static str,
    rest: Vec<String>,
}

impl Args {
    /// Reads the command line. `usage` is one line, shown by `--help` and after each error.
    pub fn new(usage: &'static str) -> Self {
        let rest = std::env::args_os().skip(1);
        let rest = rest.map(|arg| arg.to_string_lossy().into_owned()).collect();
        let mut args = Self { usage, rest };
        if args.flag("--help") || args.flag("-h") {
            println!("usage: {usage}");
            std::process::exit(0);
        }
        args
    }

    /// Whether `name`, such as `--delta`, was given.
    pub fn flag(&mut self, name: &str) -> bool {
        let before = self.rest.len();
        self.rest.retain(|arg| arg != name);
        self.rest.len() < before
    }

    /// The number in `name N` or `name=N`, if the option was given.
    pub fn option<T: FromStr>(&mut self, name: &str) -> Option<T> {
        let is_it = |arg: &String| arg.split('=').next() == Some(name);
        let at = self.rest.iter().position(is_it)?;
        let arg = self.rest.remove(at);
        let text = match arg.split_once('=') {
            Some((_, value)) => value.to_owned(),
            None if at < self.rest.len() => self.rest.remove(at),
            None => self.refuse(format!("{name} needs a number")),
        };
        Some(self.parse(name, &text))
    }

    /// The value that the next argument names among `choices`.
    pub fn choice<T: Copy>(&mut self, what: &str, choices: &[(&str, T)]) -> T {
        let word = self.word(what);
        match choices.iter().find(|(name, _)| *name == word) {
            Some(&(_, value)) => value,
            None => {
                let names: Vec<&str> = choices.iter().map(|(name, _)| *name).collect();
                let names = names.join(", ");
                self.refuse(format!("{what} must be one of {names}, not {word:?}"))
            }
        }
    }

    /// The next argument as a number.
    pub fn number<T: FromStr>(&mut self, what: &str) -> T {
        let text = self.word(what);
        self.parse(what, &text)
    }

    /// Refuses any argument that is left.
    pub fn finish(self) {
        if let Some(extra) = self.rest.first() {
            self.refuse(format!("unexpected argument {extra:?}"));
        }
    }

    /// The next argument as it stands, such as a file's name.
    pub fn word(&mut self, what: &str) -> String {
        if self.rest.is_empty() {
            self.refuse(format!("{what} is missing"));
        }
        self.rest.remove(0)
    }

    fn parse<T: FromStr>(&self, what: &str, text: &str) -> T {
        text.parse()
            .unwrap_or_else(|_| self.refuse(format!("{text:?} is not a valid number for {what}")))
    }

    fn refuse(&self, cause: String) -> ! {
        fail(format!("{cause} (usage: {})", self.usage))
    }
}
