//! Follows the names in a definition, guided by its schema, so that it works for any game's blocks.
//!
//! Text where a number is wanted names a shared value. Text whose schema has the keyword `names`
//! names a definition of that kind.

use std::collections::BTreeMap;
use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};
use traceur_motion::file::{FileError, Form, Source, unknown};

use super::Section;
use super::file::Entry;
use crate::Name;

/// Every name that is defined.
pub struct Known<'a, 'b> {
    pub names: &'b [BTreeMap<Name, usize>],
    pub values: BTreeMap<Name, DeValue<'a>>,
}

/// A name, and where it is used.
pub type Mention = (Name, Range<usize>);

struct Resolver<'a, 'b> {
    known: &'b Known<'a, 'b>,
    source: &'a Source,
    patterns: Vec<Mention>,
    values: Vec<Mention>,
}

impl<'a> Known<'a, '_> {
    /// Puts numbers in place of shared values, holds the entry to `form`, and returns the patterns
    /// that it names.
    pub fn resolve(&self, entry: &mut Entry<'a>, form: Form) -> Result<Vec<Mention>, FileError> {
        let source = entry.source;
        let mut resolver = Resolver {
            known: self,
            source,
            patterns: Vec::new(),
            values: Vec::new(),
        };
        resolver.walk(form, None, &mut entry.value)?;
        let checked = form.check(source, &entry.key(), &entry.value);
        checked.map_err(|error| resolver.explain(error))?;
        Ok(resolver.patterns)
    }
}

impl<'a> Resolver<'a, '_> {
    /// What does not fit `form` is left for the check to report.
    fn walk(
        &mut self,
        form: Form,
        names: Option<&str>,
        value: &mut Spanned<DeValue<'a>>,
    ) -> Result<(), FileError> {
        let (span, names) = (value.span(), form.text("names").or(names));
        let forms: Vec<_> = form.alternatives().into_iter().chain([form]).collect();
        let allowing = |kind| forms.iter().copied().find(|form| form.allows(kind));
        let variants = form.variants();
        let settings = |name: &str| {
            let mut named = variants.iter().filter(|variant| variant.0 == name);
            named.find_map(|variant| variant.1)
        };
        match value.get_mut() {
            DeValue::String(word) if let Some(kind) = names => self.mention(kind, word, span)?,
            // A block's bare name is that block with its default settings.
            DeValue::String(word) if settings(word).is_some_and(|form| form.allows("object")) => {
                let name = Spanned::new(span.clone(), word.clone());
                let none = Spanned::new(span, DeValue::Table(DeTable::new()));
                *value.get_mut() = DeValue::Table([(name, none)].into_iter().collect());
            }
            DeValue::String(word)
                if allowing("string").is_none()
                    && allowing("number").or(allowing("integer")).is_some() =>
            {
                self.exists(Section::Values, word, span.clone())?;
                let name = Name::from(&**word);
                *value.get_mut() = self.known.values[&name].clone();
                self.values.push((name, span));
            }
            DeValue::Array(items) if let Some(list) = allowing("array") => {
                for (index, item) in items.iter_mut().enumerate() {
                    self.walk(list.item(index), names, item)?;
                }
            }
            DeValue::Table(table) => {
                for (name, item) in table.iter_mut() {
                    let name = name.get_ref();
                    let field = settings(name).or_else(|| allowing("object")?.field(name));
                    field.map_or(Ok(()), |field| self.walk(field, None, item))?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn mention(&mut self, kind: &str, name: &str, span: Range<usize>) -> Result<(), FileError> {
        let Some(section) = Section::ALL.into_iter().find(|known| known.noun() == kind) else {
            return Ok(());
        };
        self.exists(section, name, span.clone())?;
        if section == Section::Patterns {
            self.patterns.push((name.into(), span));
        }
        Ok(())
    }

    fn exists(&self, section: Section, name: &str, span: Range<usize>) -> Result<(), FileError> {
        let names = &self.known.names[section as usize];
        if names.contains_key(name) {
            return Ok(());
        }
        let names = names.keys().map(|name| &**name);
        Err(self
            .source
            .error(span, unknown(section.noun(), name, names)))
    }

    /// Adds the number to an error about a shared value, whose line shows only its name.
    fn explain(&mut self, mut error: FileError) -> FileError {
        self.values.sort_by_key(|(_, span)| span.start);
        let place = |error: &FileError| (error.line(), error.column());
        let culprit = (self.values).binary_search_by_key(&place(&error), |(_, span)| {
            place(&self.source.error(span.clone(), ""))
        });
        if let Ok((name, span)) = culprit.map(|index| &self.values[index]) {
            let value = Spanned::new(span.clone(), self.known.values[name].clone());
            if let Ok(number) = self.source.deserialize::<f64>(value) {
                error.cause += &format!(", which is {number}");
            }
        }
        error
    }
}
