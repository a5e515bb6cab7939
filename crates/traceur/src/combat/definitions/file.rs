//! One file of definitions: its version, its sections and their entries.

use std::ops::Range;
use std::sync::Arc;

use serde_json::{Value as Json, json};
use toml::Spanned;
use toml::de::{DeTable, DeValue};
use traceur_motion::file::{FileError, Source, unknown};

use super::Section;
use crate::Name;

/// The newest version of the file format.
pub const FORMAT: i64 = 1;

/// The most definitions of one kind in a file.
const ENTRY_LIMIT: usize = 10_000;

/// The longest name of a definition.
const NAME_LIMIT_BYTES: usize = 200;

#[derive(Clone, Debug)]
pub struct File {
    pub source: Arc<Source>,
    /// The table that holds the definitions, unless they are the whole file.
    pub key: Option<&'static str>,
}

/// One named definition.
pub struct Entry<'a> {
    pub source: &'a Source,
    pub section: Section,
    pub name: Name,
    /// Where its name is written.
    pub span: Range<usize>,
    pub value: Spanned<DeValue<'a>>,
}

impl File {
    pub fn whole(source: Source) -> Self {
        let source = Arc::new(source);
        Self { source, key: None }
    }

    pub fn part(source: Source, key: &'static str) -> Self {
        Self {
            key: Some(key),
            ..Self::whole(source)
        }
    }

    pub fn entries(&self) -> Result<Vec<Entry<'_>>, FileError> {
        let source = &*self.source;
        let mut top = self.open("", source.toml_tree()?)?;
        if let Some(key) = self.key {
            let part = top.remove(key).map(|part| self.open(key, part));
            top = part.transpose()?.unwrap_or_default();
        }
        if let Some(format) = top.remove("format") {
            source.check_format(format, FORMAT)?;
        }
        let mut entries = Vec::new();
        for (key, names) in top {
            let (span, key) = (key.span(), key.get_ref());
            let Some(section) = Section::ALL.into_iter().find(|known| known.key() == key) else {
                let keys = Section::ALL.map(Section::key).into_iter().chain(["format"]);
                return Err(source.error(span, unknown("key", key, keys)));
            };
            for (index, (name, value)) in self.open(key, names)?.into_iter().enumerate() {
                let (span, name) = (name.span(), Name::from(name.into_inner()));
                if index == ENTRY_LIMIT {
                    let cause = format!("there are more than the limit of {ENTRY_LIMIT} {key}");
                    return Err(source.error(span, cause));
                }
                if name.len() > NAME_LIMIT_BYTES {
                    let cause =
                        format!("a name is longer than the limit of {NAME_LIMIT_BYTES} bytes");
                    return Err(source.error(span, cause));
                }
                entries.push(Entry {
                    source,
                    section,
                    name,
                    span,
                    value,
                });
            }
        }
        Ok(entries)
    }

    fn open<'a>(&self, key: &str, value: Spanned<DeValue<'a>>) -> Result<DeTable<'a>, FileError> {
        let span = value.span();
        match value.into_inner() {
            DeValue::Table(table) => Ok(table),
            _ => {
                let cause = format!("`{key}` must be a table of names, as in `[{key}.NAME]`");
                Err(self.source.error(span, cause))
            }
        }
    }

    /// The whole file.
    pub fn json(&self) -> Result<Json, FileError> {
        self.source.deserialize(self.source.toml_tree()?)
    }

    /// The table of definitions within [`Self::json`], once [`Self::entries`] has passed it.
    pub fn table<'a>(&self, whole: &'a mut Json) -> &'a mut Json {
        match self.key {
            Some(key) => &mut whole[key],
            None => whole,
        }
    }

    pub fn rewrite(
        &self,
        section: Section,
        name: &str,
        value: Option<&Json>,
    ) -> Result<Source, FileError> {
        self.entries()?;
        let mut whole = self.json()?;
        if whole == json!({}) && self.key.is_none() {
            whole = json!({ "format": FORMAT });
        }
        self.table(&mut whole)[section.key()][name] = value.cloned().unwrap_or_default();
        Ok(Source::new(&self.source.name, self.source.edited(&whole)?))
    }
}

impl Entry<'_> {
    /// Its dotted key.
    pub fn key(&self) -> String {
        format!("{}.{}", self.section.key(), self.name)
    }

    /// An error at the part of it that a JSON pointer names, or as near there as is written.
    pub fn error_at(&self, pointer: &str, cause: String) -> FileError {
        let path = pointer.split('/').skip(1).scan(&self.value, |value, step| {
            let inner = value.get_ref();
            *value = inner
                .get(step)
                .or_else(|| inner.get(step.parse::<usize>().ok()?))?;
            Some(value.span())
        });
        self.source
            .error(path.last().unwrap_or(self.span.clone()), cause)
    }
}
