//! One table of a TOML level, from which each reader takes the keys that are its own.

use std::ops::Range;

use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue};
use traceur_motion::file::{FileError, Source};

use crate::level::draft::Place;
use crate::level::entities::Keys;

/// A table that has been checked against its schema.
pub struct Table<'a> {
    source: &'a Source,
    span: Range<usize>,
    entries: DeTable<'a>,
}

impl<'a> Table<'a> {
    pub fn new(source: &'a Source, value: Spanned<DeValue<'a>>) -> Self {
        let span = value.span();
        let entries = match value.into_inner() {
            DeValue::Table(entries) => entries,
            _ => DeTable::new(),
        };
        Self {
            source,
            span,
            entries,
        }
    }

    pub fn place(&self) -> Place {
        Some(self.span.start)
    }

    pub fn get(&self, key: &str) -> Option<&Spanned<DeValue<'a>>> {
        self.entries.get(key)
    }

    pub fn place_of(&self, key: &str) -> Place {
        self.get(key).map(|value| value.span().start)
    }

    /// Refuses a table that lacks `key`.
    pub fn require(&self, key: &str) -> Result<(), FileError> {
        let missing = || (self.source).error(self.span.clone(), format!("`{key}` must be given"));
        self.get(key).map(drop).ok_or_else(missing)
    }

    /// Takes out the list of tables under `key`.
    pub fn list(&mut self, key: &str) -> Vec<Self> {
        match self.entries.remove(key).map(Spanned::into_inner) {
            Some(DeValue::Array(items)) => {
                let tables = items.into_iter().map(|item| Self::new(self.source, item));
                tables.collect()
            }
            _ => Vec::new(),
        }
    }

    /// Takes out the entries whose keys are `wanted`.
    pub fn take(&mut self, wanted: impl Fn(&str) -> bool) -> Self {
        let entries = std::mem::take(&mut self.entries).into_iter();
        let (taken, kept) = entries.partition(|(key, _)| wanted(key.get_ref()));
        self.entries = kept;
        Self {
            entries: taken,
            span: self.span.clone(),
            ..*self
        }
    }

    /// Reads the keys that `T` has, and passes over the rest.
    pub fn read<T: DeserializeOwned>(&self) -> Result<T, FileError> {
        let entries = DeValue::Table(self.entries.clone());
        (self.source).deserialize(Spanned::new(self.span.clone(), entries))
    }

    pub fn keys(&self) -> Result<Keys, FileError> {
        self.read()
    }
}
