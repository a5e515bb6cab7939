//! A file's text, and the way from bytes on disk to typed values.

use std::fmt::Display;
use std::fs::File;
use std::io::Read;
use std::iter;
use std::ops::Range;
use std::path::Path;
use std::sync::OnceLock;

use schemars::{JsonSchema, schema_for};
use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue, ValueDeserializer};

use super::{FileError, Form};

const MEBIBYTE: u64 = 1 << 20;

/// The largest file that is read.
pub const FILE_LIMIT_BYTES: u64 = 512 * MEBIBYTE;

/// The largest TOML file: its parsed tree takes some fifty times as much memory as its text.
const TOML_LIMIT_BYTES: u64 = 32 * MEBIBYTE;

/// Reads a whole file of at most [`FILE_LIMIT_BYTES`].
pub fn read(path: &Path) -> Result<Vec<u8>, FileError> {
    let name = path.display().to_string();
    let file = File::open(path).map_err(|error| unreadable(&name, error))?;
    let metadata = file.metadata().map_err(|error| unreadable(&name, error))?;
    within_limit(&name, metadata.len(), FILE_LIMIT_BYTES)?;
    read_from(&name, file)
}

/// Reads a stream of at most [`FILE_LIMIT_BYTES`], such as standard input.
pub fn read_from(name: &str, stream: impl Read) -> Result<Vec<u8>, FileError> {
    let mut bytes = Vec::new();
    stream
        .take(FILE_LIMIT_BYTES + 1)
        .read_to_end(&mut bytes)
        .map_err(|error| unreadable(name, error))?;
    within_limit(name, bytes.len() as u64, FILE_LIMIT_BYTES)?;
    Ok(bytes)
}

fn unreadable(name: &str, error: std::io::Error) -> FileError {
    FileError::new(name, format!("cannot be read: {error}"))
}

fn within_limit(name: &str, bytes: u64, limit: u64) -> Result<(), FileError> {
    if bytes > limit {
        let cause = format!("is larger than the limit of {} MiB", limit / MEBIBYTE);
        return Err(FileError::new(name, cause));
    }
    Ok(())
}

/// The text of a file, with the name that messages call it by.
#[derive(Clone, Debug)]
pub struct Source {
    /// The file, as the user named it.
    pub name: String,
    /// Its text, with no byte-order mark.
    pub text: String,
    line_starts: OnceLock<Vec<usize>>,
}

impl Source {
    /// Text that is already in memory.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            text: text.into(),
            line_starts: OnceLock::new(),
        }
    }

    /// UTF-8, or UTF-16 with a byte-order mark. Malformed bytes become U+FFFD.
    pub fn decode(name: impl Into<String>, bytes: &[u8]) -> Self {
        Self::new(name, encoding_rs::UTF_8.decode(bytes).0)
    }

    /// Reads and decodes a file.
    pub fn read(path: &Path) -> Result<Self, FileError> {
        Ok(Self::decode(path.display().to_string(), &read(path)?))
    }

    /// The line that holds the byte at `offset`, counted from 1.
    pub fn line(&self, offset: usize) -> usize {
        self.line_starts().partition_point(|&start| start <= offset)
    }

    /// An error that points at the bytes `span` of the text.
    pub fn error(&self, span: Range<usize>, cause: impl Display) -> FileError {
        // A fault at the very end of a file is shown on its last line of text.
        let offset = span.start.min(self.text.trim_end().len());
        let line = self.line(offset);
        let start = self.line_starts()[line - 1];
        let text = self.text[start..].lines().next().unwrap_or_default();
        let span = offset - start..span.end.saturating_sub(start);
        FileError::new(&self.name, cause).at(line, text, span)
    }

    /// Parses the text as TOML and holds it to `T`'s schema: known keys and variants, the right
    /// types and lengths, and finite numbers within their ranges.
    pub fn toml<T: DeserializeOwned + JsonSchema>(&self) -> Result<T, FileError> {
        let document = self.toml_tree()?;
        Form::new(&schema_for!(T)).check(self, "", &document)?;
        self.deserialize(document)
    }

    /// The text as a TOML table, in which every key and value has its span.
    pub fn toml_tree(&self) -> Result<Spanned<DeValue<'_>>, FileError> {
        within_limit(&self.name, self.text.len() as u64, TOML_LIMIT_BYTES)?;
        let table = DeTable::parse(&self.text).map_err(|error| self.toml_error(error))?;
        Ok(Spanned::new(
            table.span(),
            DeValue::Table(table.into_inner()),
        ))
    }

    /// Converts a part of [`Self::toml_tree`].
    pub fn deserialize<T: DeserializeOwned>(
        &self,
        value: Spanned<DeValue>,
    ) -> Result<T, FileError> {
        T::deserialize(ValueDeserializer::from(value)).map_err(|error| self.toml_error(error))
    }

    /// Holds the value of a file's `format` key to the version that this program reads.
    pub fn check_format(&self, value: Spanned<DeValue>, newest: i64) -> Result<(), FileError> {
        let span = value.span();
        let cause = match self.deserialize::<i64>(value)? {
            format if format == newest => return Ok(()),
            format if format > newest => {
                format!("format {format} needs a newer Traceur; this one reads format {newest}")
            }
            format => format!("`format` must be {newest}, not {format}"),
        };
        Err(self.error(span, cause))
    }

    /// What [`Self::check_format`] finds wrong with the text's `format`, if it has one. A newer file's
    /// keys are not misspellings, so this is the better thing to report.
    pub fn too_new(&self, newest: u32) -> Option<FileError> {
        let document = self.toml_tree().ok()?;
        let format = document.get_ref().get("format")?;
        self.check_format(format.clone(), newest.into()).err()
    }

    fn toml_error(&self, error: toml::de::Error) -> FileError {
        self.error(error.span().unwrap_or_default(), error.message())
    }

    fn line_starts(&self) -> &[usize] {
        self.line_starts.get_or_init(|| {
            let after_breaks = self.text.match_indices('\n').map(|(at, _)| at + 1);
            iter::once(0).chain(after_breaks).collect()
        })
    }
}
