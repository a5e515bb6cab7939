//! Writes a tuning back into the file that it came from, changing as little as possible.

use serde_json::Value as Json;
use toml_edit::{Item, Table, TableLike};

use super::Tuning;
use super::load::{Layers, parse};
use crate::file::edit::{Editor, comments, names};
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
        let source = Source::new(NAME, existing);
        let Layers { base, merged } = Layers::of_file(&source)?;
        let change = Change {
            base: Some(&base),
            old: Some(&parse(NAME, merged)?.to_json()),
            new: &self.to_json(),
        };
        let saved = Editor::run(&source, |editor, table| {
            editor.edit_fields(Self::form(), table, change);
        });
        let saved = Source::new(NAME, saved?);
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
}
