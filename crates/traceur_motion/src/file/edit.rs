//! Changing a TOML file while keeping its order and its comments.

use std::ops::Range;

use serde_json::Value as Json;
use toml_edit::{
    Array, ArrayOfTables, Decor, DocumentMut, Item, RawString, Table, TableLike, Value,
};

use super::{FileError, Source};

/// New tables this deep or less get a `[header]`; deeper ones are written inline.
const HEADED_DEPTH: usize = 2;

impl Source {
    /// This TOML text, changed as little as possible so that it holds `value`. Nulls are left out,
    /// and the comments of removed lines move to the end.
    pub fn edited(&self, value: &Json) -> Result<String, FileError> {
        let old = self.deserialize(self.toml_tree()?)?;
        let new = without_nulls(value);
        Editor::run(self, |editor, table| editor.mirror(table, &old, &new, 1))
    }
}

/// Edits tables, and loses no comment.
#[derive(Default)]
pub(crate) struct Editor {
    /// The comments of removed lines, which move to the end of the file.
    orphaned_comments: String,
}

impl Editor {
    /// The text of `source` after `edit`.
    pub fn run(
        source: &Source,
        edit: impl FnOnce(&mut Self, &mut dyn TableLike),
    ) -> Result<String, FileError> {
        let document = source.text.parse::<DocumentMut>();
        let mut document =
            document.map_err(|error| FileError::new(&source.name, error.message()))?;
        let mut editor = Self::default();
        edit(&mut editor, document.as_table_mut());
        let trailing = document.trailing().as_str().unwrap_or_default();
        document.set_trailing(editor.orphaned_comments + trailing);
        Ok(document.to_string())
    }

    pub fn set(&mut self, table: &mut dyn TableLike, name: &str, new: &Json) {
        match table.get_mut(name) {
            Some(Item::Value(old)) if !old.is_inline_table() => self.replace(old, new),
            _ => {
                self.remove(table, name);
                table.insert(name, Item::Value(inline(new)));
            }
        }
    }

    pub fn remove(&mut self, table: &mut dyn TableLike, name: &str) {
        self.orphaned_comments += &comments(table, name);
        table.remove(name);
    }

    fn replace(&mut self, old: &mut Value, new: &Json) {
        self.orphaned_comments += &comments_within(old);
        let decor = old.decor().clone();
        *old = inline(new);
        *old.decor_mut() = decor;
    }

    /// Makes a table that holds `old` hold `new`. Its entries are `depth` keys deep.
    fn mirror(&mut self, table: &mut dyn TableLike, old: &Json, new: &Json, depth: usize) {
        for name in names(Some(old)).filter(|name| new.get(name).is_none()) {
            self.remove(table, name);
        }
        for name in names(Some(new)).filter(|name| old[name] != new[name]) {
            let (old, new) = (&old[name], &new[name]);
            if table.get(name).is_none() {
                table.insert(name, blank(new, depth));
            }
            match (table.get_mut(name), new) {
                (Some(Item::Value(value)), _) => self.mirror_value(value, old, new),
                (Some(Item::Table(inner)), Json::Object(_)) => {
                    self.mirror(inner, old, new, depth + 1);
                    inner.set_implicit(inner.is_implicit() && !inner.is_empty());
                    inner.set_dotted(inner.is_dotted() && !inner.is_empty());
                }
                (Some(Item::ArrayOfTables(tables)), Json::Array(new)) if are_tables(new) => {
                    self.mirror_tables(tables, items(old), new, depth + 1);
                }
                _ => self.set(table, name, new),
            }
        }
    }

    fn mirror_value(&mut self, value: &mut Value, old: &Json, new: &Json) {
        match (value, new) {
            _ if old == new => {}
            (Value::InlineTable(table), Json::Object(_)) if !table.is_empty() => {
                self.mirror(table, old, new, HEADED_DEPTH + 2);
                if names(Some(old)).ne(names(Some(new))) && comments_in(table).is_empty() {
                    table.fmt();
                }
            }
            (Value::Array(list), Json::Array(new)) => self.mirror_list(list, items(old), new),
            (value, _) => self.replace(value, new),
        }
    }

    fn mirror_list(&mut self, list: &mut Array, old: &[Json], new: &[Json]) {
        let (removed, added) = splice(old, new);
        for (value, (old, new)) in list.iter_mut().zip(old.iter().zip(&new[..added.start])) {
            self.mirror_value(value, old, new);
        }
        for _ in removed.clone() {
            self.orphaned_comments += &value_comments(&list.remove(removed.start));
        }
        for index in added {
            list.insert(index, inline(&new[index]));
        }
    }

    fn mirror_tables(
        &mut self,
        list: &mut ArrayOfTables,
        old: &[Json],
        new: &[Json],
        depth: usize,
    ) {
        let (removed, added) = splice(old, new);
        let mut tables: Vec<_> = std::mem::take(list).into_iter().zip(old).collect();
        let blanks = added.map(|_| (Table::new(), &Json::Null));
        for (table, _) in tables.splice(removed, blanks) {
            self.orphaned_comments += &table_comments(&table);
        }
        for ((mut table, old), new) in tables.into_iter().zip(new) {
            self.mirror(&mut table, old, new, depth + 1);
            list.push(table);
        }
    }
}

/// The elements to take from `old`, and those to put in from `new`, so that the rest pair up.
fn splice(old: &[Json], new: &[Json]) -> (Range<usize>, Range<usize>) {
    let from_the_end = old.iter().rev().zip(new.iter().rev());
    let kept = from_the_end.take_while(|(old, new)| old == new).count();
    let start = old.len().min(new.len()) - kept;
    (start..old.len() - kept, start..new.len() - kept)
}

/// An empty item in the layout that suits `value`.
fn blank(value: &Json, depth: usize) -> Item {
    let is_long = |table: &Json| names(Some(table)).count() > 2;
    match value {
        Json::Object(_) if depth <= HEADED_DEPTH => {
            let mut table = Table::new();
            table.set_implicit(true);
            Item::Table(table)
        }
        Json::Array(list) if depth <= HEADED_DEPTH + 1 && list.iter().any(is_long) => {
            Item::ArrayOfTables(ArrayOfTables::new())
        }
        _ => Item::Value(false.into()),
    }
}

fn inline(value: &Json) -> Value {
    // TOML has no null: an absent ability is written `false`.
    let text = toml::Value::try_from(value).map(|value| value.to_string());
    let value = text.ok().and_then(|text| text.parse().ok());
    value.unwrap_or(Value::from(false))
}

pub(super) fn without_nulls(value: &Json) -> Json {
    match value {
        Json::Array(list) => list.iter().map(without_nulls).collect(),
        Json::Object(table) => {
            let given = table.iter().filter(|(_, value)| !value.is_null());
            let given = given.map(|(name, value)| (name, without_nulls(value)));
            given.collect()
        }
        other => other.clone(),
    }
}

fn are_tables(list: &[Json]) -> bool {
    !list.is_empty() && list.iter().all(Json::is_object)
}

fn items(list: &Json) -> &[Json] {
    list.as_array().map_or(&[], Vec::as_slice)
}

pub(crate) fn names(settings: Option<&Json>) -> impl Iterator<Item = &str> {
    let settings = settings.and_then(Json::as_object).into_iter().flatten();
    settings.map(|(name, _)| name.as_str())
}

/// The comments above, beside and inside an entry, one a line.
pub(crate) fn comments(table: &dyn TableLike, name: &str) -> String {
    let Some((key, item)) = table.get_key_value(name) else {
        return String::new();
    };
    let inner = match item {
        Item::None => String::new(),
        Item::Value(value) => value_comments(value),
        Item::Table(table) => table_comments(table),
        Item::ArrayOfTables(tables) => tables.iter().map(table_comments).collect(),
    };
    comments_around(key.leaf_decor()) + &inner
}

fn table_comments(table: &Table) -> String {
    comments_around(table.decor()) + &comments_in(table)
}

fn value_comments(value: &Value) -> String {
    comments_around(value.decor()) + &comments_within(value)
}

fn comments_within(value: &Value) -> String {
    match value {
        Value::InlineTable(table) => comments_in(table),
        Value::Array(list) => {
            let elements = list.iter().map(value_comments);
            elements.chain([lines(list.trailing())]).collect()
        }
        _ => String::new(),
    }
}

fn comments_in(table: &dyn TableLike) -> String {
    let entries = table.iter();
    entries.map(|(name, _)| comments(table, name)).collect()
}

fn comments_around(decor: &Decor) -> String {
    let spaces = [decor.prefix(), decor.suffix()].into_iter().flatten();
    spaces.map(lines).collect()
}

fn lines(space: &RawString) -> String {
    let lines = space.as_str().unwrap_or_default().lines().map(str::trim);
    let comments = lines.filter(|line| !line.is_empty());
    comments.map(|line| format!("{line}\n")).collect()
}
