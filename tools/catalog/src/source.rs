//! A text file as editors really save it, and errors that point into it.

use std::fmt::Display;
use std::fs::{File, Metadata};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::DeTable;

use crate::Error;

const LARGEST_FILE: u64 = 1 << 20;
const SCHEMA: i64 = 1;

/// Reads a text file of at most 1 MiB through [`decode_text`].
pub fn read_text(path: &Path) -> Result<String, Error> {
    let bytes = path.metadata().and_then(|about| read_bytes(path, &about));
    let bytes = bytes.map_err(|error| Error::in_file(path, error))?;
    decode_text(&bytes).map_err(|line| {
        Error::at_line(path, line, "this line is not UTF-8; save the file as UTF-8")
    })
}

/// Reads a regular file of at most 1 MiB, whose metadata is `about`.
pub fn read_bytes(path: &Path, about: &Metadata) -> io::Result<Vec<u8>> {
    // Opening a named pipe would wait for ever.
    if !about.is_file() {
        return Err(io::Error::other("this is not a regular file"));
    }
    let mut file = File::open(path)?.take(LARGEST_FILE + 1);
    // A read that is offered one byte more, and stops at the known size, has found the end.
    let mut bytes = vec![0; about.len().min(LARGEST_FILE) as usize + 1];
    let count = match file.read(&mut bytes) {
        Err(error) if error.kind() == io::ErrorKind::Interrupted => 0,
        other => other?,
    };
    bytes.truncate(count);
    if count as u64 != about.len() {
        file.read_to_end(&mut bytes)?;
    }
    if bytes.len() as u64 > LARGEST_FILE {
        return Err(io::Error::other("the file is over the limit of 1 MiB"));
    }
    Ok(bytes)
}

/// Decodes UTF-8, or UTF-16 with a byte-order mark, into text with no such mark and with `\n` for
/// every line end. The error is the first line that cannot be decoded.
pub fn decode_text(bytes: &[u8]) -> Result<String, usize> {
    let text = match bytes {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes)?,
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes)?,
        _ => str::from_utf8(bytes)
            .map_err(|error| line_after(&bytes[..error.valid_up_to()]))?
            .to_owned(),
    };
    if !text.starts_with('\u{feff}') && !text.contains('\r') {
        return Ok(text);
    }
    let text = text.trim_start_matches('\u{feff}');
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, usize> {
    let (pairs, odd) = bytes.as_chunks::<2>();
    let mut text = String::new();
    for character in char::decode_utf16(pairs.iter().copied().map(unit)) {
        text.push(character.map_err(|_| line_after(text.as_bytes()))?);
    }
    match odd {
        [] => Ok(text),
        _ => Err(line_after(text.as_bytes())),
    }
}

fn line_after(before: &[u8]) -> usize {
    before.iter().filter(|&&byte| byte == b'\n').count() + 1
}

/// The text of one TOML file.
pub struct Source {
    path: PathBuf,
    text: String,
}

impl Source {
    pub fn read(path: PathBuf) -> Result<Self, Error> {
        let text = read_text(&path)?;
        Ok(Self { path, text })
    }

    /// Parses the file. The version comes first, because a newer file may have unknown keys.
    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, Error> {
        #[derive(Deserialize)]
        struct Versioned {
            schema: Spanned<i64>,
        }
        let table = DeTable::parse(&self.text).map_err(|error| self.located(error))?;
        let version = table
            .get_ref()
            .iter()
            .filter(|(key, _)| key.get_ref() == "schema");
        let version = version
            .map(|(key, value)| (key.clone(), value.clone()))
            .collect();
        let Versioned { schema } = self.deserialize(Spanned::new(table.span(), version))?;
        let found = *schema.get_ref();
        let cause = format!("schema {found} is not one that this tool reads; it reads {SCHEMA}");
        self.require(found == SCHEMA, &schema, cause)?;
        self.deserialize(table)
    }

    fn deserialize<T: DeserializeOwned>(&self, table: Spanned<DeTable>) -> Result<T, Error> {
        T::deserialize(toml::Deserializer::from(table)).map_err(|error| self.located(error))
    }

    fn located(&self, error: toml::de::Error) -> Error {
        match error.span() {
            Some(span) => self.error_at(span.start, error.message()),
            None => self.error(error.message()),
        }
    }

    pub fn error(&self, cause: impl Display) -> Error {
        Error::in_file(&self.path, cause)
    }

    /// An error on the line where `place` starts.
    pub fn fault<T>(&self, place: &Spanned<T>, cause: impl Display) -> Error {
        self.error_at(place.span().start, cause)
    }

    pub(crate) fn line_of<T>(&self, place: &Spanned<T>) -> usize {
        line_after(&self.text.as_bytes()[..place.span().start])
    }

    pub fn require<T>(
        &self,
        holds: bool,
        place: &Spanned<T>,
        or: impl Display,
    ) -> Result<(), Error> {
        if holds {
            Ok(())
        } else {
            Err(self.fault(place, or))
        }
    }

    /// Refuses a list in which two entries share a name.
    pub fn distinct<T>(&self, entries: &[Spanned<T>], name: fn(&T) -> &str) -> Result<(), Error> {
        for (index, entry) in entries.iter().enumerate() {
            let this = name(entry.get_ref());
            let is_new = entries[..index].iter().all(|e| name(e.get_ref()) != this);
            self.require(is_new, entry, format!("the name {this} is used twice"))?;
        }
        Ok(())
    }

    /// Refuses an entry that sets a key which its `kind` has no use for.
    pub fn only<T>(
        &self,
        entry: &Spanned<T>,
        kind: &str,
        given: &[(&str, bool)],
        allowed: &[&str],
    ) -> Result<(), Error> {
        match given
            .iter()
            .find(|(key, set)| *set && !allowed.contains(key))
        {
            Some((key, _)) => Err(self.fault(entry, format!("`{key}` does not apply to {kind}"))),
            None => Ok(()),
        }
    }

    /// The value of a key that this kind of entry must have.
    pub fn needed<T, V: Clone>(
        &self,
        entry: &Spanned<T>,
        key: &str,
        value: &Option<V>,
    ) -> Result<V, Error> {
        let missing = || self.fault(entry, format!("missing field `{key}`"));
        value.clone().ok_or_else(missing)
    }

    fn error_at(&self, offset: usize, cause: impl Display) -> Error {
        let before = &self.text.as_bytes()[..offset.min(self.text.len())];
        Error::at_line(&self.path, line_after(before), cause)
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    #[test]
    fn a_file_that_is_saved_after_its_size_was_asked_is_read_whole() {
        let dir = tempfile::tempdir().unwrap();
        let path = dir.path().join("file");
        for (before, after) in [(0, 0), (0, 9), (9, 0), (9, 8), (9, 9), (9, 10), (9, 99_999)] {
            fs::write(&path, vec![1; before]).unwrap();
            let about = path.metadata().unwrap();
            fs::write(&path, vec![2; after]).unwrap();
            assert_eq!(super::read_bytes(&path, &about).unwrap(), vec![2; after]);
        }
    }
}
