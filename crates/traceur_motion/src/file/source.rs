//! A file's text, and the way from it to typed values.

use std::fmt::Display;
use std::ops::Range;
use std::path::Path;
use std::sync::OnceLock;

use schemars::{JsonSchema, schema_for};
use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue, ValueDeserializer};

use super::read::{TOML_LIMIT_BYTES, read, within_limit};
use super::{FileError, Form};

/// The most of `= , . [ {` in a TOML file. Each can cost its parsed tree a few hundred bytes.
const TOML_MARK_LIMIT: usize = 4_000_000;

/// How deep tables and lists may nest. The parser's own limits multiply, as they are on each way of nesting.
const TOML_DEPTH_LIMIT: usize = 64;

/// The spaces and quotes that come with text from a web page or a word processor.
const LOOKALIKES: [char; 6] = ['\u{a0}', '\u{200b}', '“', '”', '‘', '’'];

/// Lines are counted ahead in blocks of this many bytes, so that the counts are smaller than the text.
const BLOCK_BYTES: usize = 256;

/// The text of a file, with the name that messages call it by.
#[derive(Clone, Debug)]
pub struct Source {
    /// The file, as the user named it.
    pub name: String,
    /// Its text, with no byte-order mark.
    pub text: String,
    /// The line on which each block of the text begins.
    block_lines: OnceLock<Vec<usize>>,
}

impl Source {
    /// Text that is already in memory.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            text: text.into(),
            block_lines: OnceLock::new(),
        }
    }

    /// UTF-8, or UTF-16 with a byte-order mark. Malformed bytes become U+FFFD. In a text with no
    /// line feed, carriage returns end the lines.
    pub fn decode(name: impl Into<String>, bytes: &[u8]) -> Self {
        match encoding_rs::UTF_8.decode(bytes).0 {
            text if text.contains('\n') => Self::new(name, text),
            text => Self::new(name, text.replace('\r', "\n")),
        }
    }

    /// Reads and decodes a file.
    pub fn read(path: &Path) -> Result<Self, FileError> {
        Ok(Self::decode(path.display().to_string(), &read(path)?))
    }

    /// The line that holds the byte at `offset`, counted from 1.
    pub fn line(&self, offset: usize) -> usize {
        let breaks = |bytes: &[u8]| bytes.iter().filter(|&&byte| byte == b'\n').count();
        let text = self.text.as_bytes();
        let block_lines = self.block_lines.get_or_init(|| {
            let later = text.chunks(BLOCK_BYTES).scan(1, |line, block| {
                *line += breaks(block);
                Some(*line)
            });
            std::iter::once(1).chain(later).collect()
        });
        let offset = offset.min(text.len());
        let block = offset / BLOCK_BYTES;
        block_lines[block] + breaks(&text[block * BLOCK_BYTES..offset])
    }

    /// An error that points at the bytes `span` of the text.
    pub fn error(&self, span: Range<usize>, cause: impl Display) -> FileError {
        // A fault at the very end of a file is shown on its last line of text.
        let offset = span.start.min(self.text.trim_end().len());
        let before = &self.text[..self.text.floor_char_boundary(offset)];
        let start = before.rfind('\n').map_or(0, |at| at + 1);
        let text = self.text[start..].lines().next().unwrap_or_default();
        let span = offset - start..span.end.saturating_sub(start);
        FileError::new(&self.name, cause).at(self.line(offset), text, span)
    }

    /// Parses the text as TOML and holds it to `T`'s schema: known keys and variants, the right
    /// types and lengths, and finite numbers within their ranges.
    pub fn toml<T: DeserializeOwned + JsonSchema>(&self) -> Result<T, FileError> {
        let document = self.toml_tree()?;
        Form::new(&schema_for!(T)).check(self, "", &document)?;
        self.deserialize(document)
    }

    /// The text as a TOML table, in which every key and value has its span. `5.0` is read as `5`,
    /// which serves for any kind of number.
    pub fn toml_tree(&self) -> Result<Spanned<DeValue<'_>>, FileError> {
        within_limit(&self.name, self.text.len() as u64, TOML_LIMIT_BYTES)?;
        let marks = self.text.bytes().filter(|byte| b"=,.[{".contains(byte));
        if self.text.len() > TOML_MARK_LIMIT && marks.count() > TOML_MARK_LIMIT {
            let cause = format!("has more than the limit of {TOML_MARK_LIMIT} keys and values");
            return Err(FileError::new(&self.name, cause));
        }
        let table = DeTable::parse(&self.text).map_err(|error| self.syntax_error(error))?;
        let mut tree = Spanned::new(table.span(), DeValue::Table(table.into_inner()));
        self.prepare(&mut tree, 0)?;
        Ok(tree)
    }

    /// Makes whole numbers integers, and refuses what is nested too deep for later readers' stacks.
    fn prepare<'a>(
        &'a self,
        value: &mut Spanned<DeValue<'a>>,
        depth: usize,
    ) -> Result<(), FileError> {
        let span = value.span();
        if depth > TOML_DEPTH_LIMIT {
            return Err(self.error(span, too_deep()));
        }
        let prepare = |item| self.prepare(item, depth + 1);
        match value.get_mut() {
            DeValue::Array(items) => items.iter_mut().try_for_each(prepare)?,
            DeValue::Table(table) => table
                .iter_mut()
                .map(|entry| entry.1)
                .try_for_each(prepare)?,
            number @ DeValue::Float(_) => {
                let digits = self.text[span].trim_end_matches('0').strip_suffix('.');
                let digits = digits.filter(|digits| digits.parse::<i32>().is_ok());
                if let Some(Ok(whole)) = digits.map(DeValue::parse) {
                    *number = whole.into_inner();
                }
            }
            _ => {}
        }
        Ok(())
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
        let cause = match self.deserialize::<i64>(value) {
            Ok(format) if format == newest => return Ok(()),
            Ok(format) if format > newest => {
                format!("format {format} needs a newer Traceur; this one reads format {newest}")
            }
            _ => format!(
                "`format` must be {newest}, not {}",
                &self.text[span.clone()]
            ),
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

    fn syntax_error(&self, error: toml::de::Error) -> FileError {
        let mut error = self.toml_error(error);
        if error.cause.contains("recursion depth") {
            error.cause = too_deep();
        } else if error.cause == "duplicate key" {
            error.cause += "; give it once, or write each of a list's items as a `[[table]]`";
        }
        let line = error
            .line()
            .and_then(|line| self.text.lines().nth(line - 1));
        if let Some(odd) = line.and_then(|line| line.chars().find(|it| LOOKALIKES.contains(it))) {
            let code = u32::from(odd);
            error.cause += &format!("; retype `{odd}` (U+{code:04X}) as a plain space or quote");
        }
        error
    }

    fn toml_error(&self, error: toml::de::Error) -> FileError {
        self.error(error.span().unwrap_or_default(), error.message())
    }
}

fn too_deep() -> String {
    format!("this is nested deeper than the limit of {TOML_DEPTH_LIMIT}")
}
