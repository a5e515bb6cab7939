//! Writes a tuning back into the file that it came from, changing as little as possible.

use serde_json::Value as Json;
use toml_edit::{DocumentMut, Item, RawString, Table, TableLike, Value};

use super::Tuning;
use super::load::{Layers, parse};
use crate::file::{FileError, Form, Source};

/// What errors call the text that is being edited.
const NAME: &str = "tuning";

impl Tuning {
    /// `existing`, the text of a tuning file, edited so that it loads as this tuning. It gains only
    /// what differs from the preset that it extends, and keeps its order and comments.
    /// For a new file, pass `""` or `extends = "PRESET"`.
    ///
    /// Fails if `existing` is broken, or if the result would not load.
    pub fn to_toml(&self, existing: &str) -> Result<String, FileError> {
        let Layers { base, merged } = Layers::of_file(&Source::new(NAME, existing))?;
        let change = Change {
            base: Some(&base),
            old: Some(&parse(NAME, merged)?.to_json()),
            new: &self.to_json(),
        };
        let document = existing.parse::<DocumentMut>();
        let mut document = document.map_err(|error| FileError::new(NAME, error.message()))?;
        let mut editor = Editor::default();
        editor.edit_fields(Self::form(), document.as_table_mut(), change);
        let trailing = document.trailing().as_str().unwrap_or_default();
        document.set_trailing(editor.orphaned_comments + trailing);
        let saved = Source::new(NAME, document.to_string());
        Self::from_source(&saved).map(|_| saved.text)
    }
}

/// One setting as the preset has it, as the file has it, and as it is to be.
#[derive(Clone, Copy)]
struct Change<'a> {
    base: Option<&'a Json>,
    old: Option<&'a Json>,
    new: &'a Json,
}

#[derive(Default)]
struct Editor {
    /// The comments of removed lines, which move to the end of the file.
    orphaned_comments: String,
}

impl Editor {
    fn edit_fields(&mut self, form: Form, table: &mut dyn TableLike, change: Change) {
        for name in names(change.old).filter(|name| change.new.get(name).is_none()) {
            self.remove(table, name);
        }
        let variants = form.variants();
        for name in names(Some(change.new)) {
            let variant = variants.iter().find(|variant| variant.0 == name);
            let field = variant.map_or_else(|| form.field(name), |variant| variant.1);
            let change = Change {
                base: change.base.and_then(|base| base.get(name)),
                old: change.old.and_then(|old| old.get(name)),
                new: &change.new[name],
            };
            if let Some(field) = field
                && change.old != Some(change.new)
            {
                self.edit(field, table, name, change);
            }
        }
    }

    fn edit(&mut self, form: Form, table: &mut dyn TableLike, name: &str, mut change: Change) {
        if change.base == Some(change.new) && comments(table, name).is_empty() {
            table.remove(name);
            return;
        }
        if !change.new.is_object() {
            return self.set(table, name, change.new);
        }
        // Switching an ability on, or to another variant, starts again from the preset.
        let is_enum = !form.variants().is_empty();
        let merges = |old: &Json| {
            old.is_object() && (!is_enum || names(Some(old)).eq(names(Some(change.new))))
        };
        if !change.old.is_some_and(merges) {
            self.remove(table, name);
            change.old = change.base;
        }
        if !table.get(name).is_some_and(Item::is_table_like) {
            self.remove(table, name);
            let mut fresh = Table::new();
            fresh.set_implicit(names(Some(change.new)).next().is_some());
            table.insert(name, Item::Table(fresh));
        }
        if let Some(inner) = table.get_mut(name).and_then(Item::as_table_like_mut) {
            self.edit_fields(form, inner, change);
        }
    }

    fn set(&mut self, table: &mut dyn TableLike, name: &str, new: &Json) {
        // TOML has no null: an absent ability is written `false`.
        let text = toml::Value::try_from(new).map(|value| value.to_string());
        let value = text.ok().and_then(|text| text.parse().ok());
        let mut value = value.unwrap_or(Value::from(false));
        match table.get_mut(name) {
            Some(Item::Value(old)) if !old.is_inline_table() => {
                *value.decor_mut() = old.decor().clone();
                *old = value;
            }
            _ => {
                self.remove(table, name);
                table.insert(name, Item::Value(value));
            }
        }
    }

    fn remove(&mut self, table: &mut dyn TableLike, name: &str) {
        self.orphaned_comments += &comments(table, name);
        table.remove(name);
    }
}

fn names(settings: Option<&Json>) -> impl Iterator<Item = &str> {
    let settings = settings.and_then(Json::as_object).into_iter().flatten();
    settings.map(|(name, _)| name.as_str())
}

/// The comments above, beside and inside an entry, one a line.
fn comments(table: &dyn TableLike, name: &str) -> String {
    let Some((key, item)) = table.get_key_value(name) else {
        return String::new();
    };
    let header = item.as_table().map(Table::decor);
    let decors = [
        Some(key.leaf_decor()),
        header,
        item.as_value().map(Value::decor),
    ];
    let spaces = decors
        .into_iter()
        .flatten()
        .flat_map(|decor| [decor.prefix(), decor.suffix()]);
    let lines = spaces
        .flatten()
        .filter_map(RawString::as_str)
        .flat_map(str::lines);
    let own = lines
        .map(str::trim)
        .filter(|line| !line.is_empty())
        .map(|line| format!("{line}\n"));
    let inner = item.as_table_like().into_iter();
    own.chain(inner.flat_map(|inner| inner.iter().map(|(name, _)| comments(inner, name))))
        .collect()
}
