//! The one error type of every file format.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

/// How much of a line is quoted on each side of a fault: a generated file can be one long line.
const QUOTED_BYTES: usize = 80;

/// The longest cause. It may quote a word from the file, which can be of any length.
const CAUSE_LIMIT_BYTES: usize = 2000;

/// Why a file cannot be used. It displays as `file:line:column: cause`, then the line itself.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileError {
    /// The file, as the user named it.
    pub name: String,
    /// What is wrong, in one line.
    pub cause: String,
    place: Option<Place>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Place {
    line: usize,
    column: usize,
    snippet: String,
}

impl FileError {
    /// An error about a whole file. [`Source::error`](super::Source::error) makes one with a line.
    pub fn new(name: impl Into<String>, cause: impl fmt::Display) -> Self {
        let mut cause = cause.to_string();
        if cause.len() > CAUSE_LIMIT_BYTES {
            cause.replace_range(cause.floor_char_boundary(CAUSE_LIMIT_BYTES).., "…");
        }
        Self {
            name: name.into(),
            cause,
            place: None,
        }
    }

    /// The line at fault, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.place.as_ref().map(|place| place.line)
    }

    /// The character at fault in that line, counted from 1.
    pub fn column(&self) -> Option<usize> {
        self.place.as_ref().map(|place| place.column)
    }

    /// Points at the bytes `span` of `text`, which is line number `line` of the file.
    pub(super) fn at(mut self, line: usize, text: &str, span: Range<usize>) -> Self {
        let start = text.floor_char_boundary(span.start);
        let from = text.floor_char_boundary(start.saturating_sub(QUOTED_BYTES));
        let to = text.floor_char_boundary(start + QUOTED_BYTES);
        let end = text.ceil_char_boundary(span.end.clamp(start, to));
        let snippet = Snippet::source(&text[from..to])
            .line_start(line)
            .annotation(AnnotationKind::Primary.span(start - from..end - from));
        self.place = Some(Place {
            line,
            column: text[..start].chars().count() + 1,
            snippet: Renderer::plain().render(&[Group::with_level(Level::ERROR).element(snippet)]),
        });
        self
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, cause, place } = self;
        match place {
            Some(at) => write!(
                out,
                "{name}:{}:{}: {cause}\n{}",
                at.line, at.column, at.snippet
            ),
            None => write!(out, "{name}: {cause}"),
        }
    }
}

impl std::error::Error for FileError {}
