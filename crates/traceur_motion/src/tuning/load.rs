//! Tunings from presets, files and `KEY=VALUE` overrides.

use std::path::Path;
use std::sync::LazyLock;

use schemars::{Schema, schema_for};
use serde::Deserialize;
use serde_json::{Value as Json, json};
use toml::Spanned;
use toml::de::DeValue;

use super::merge::overlay;
use super::{PRESETS, Tuning};
use crate::file::{FileError, Form, Source, unknown};

/// The preset that a file extends unless it names another.
const DEFAULT_PRESET: &str = "momentum";

/// The newest version of the file format.
const FORMAT: i64 = 1;

impl Tuning {
    /// The built-in tuning of this name.
    pub fn preset(name: &str) -> Option<Self> {
        let (_, text) = PRESETS.iter().find(|preset| preset.0 == name)?;
        let layers = Layers::read(&Source::new(name, *text), None);
        Some(
            layers
                .and_then(|layers| parse(name, layers.merged))
                .expect("presets are valid"),
        )
    }

    /// A preset or a file, with `KEY=VALUE` overrides applied as by [`Self::with`].
    pub fn load(preset_or_path: &str, sets: &[String]) -> Result<Self, FileError> {
        let path = Path::new(preset_or_path);
        let is_word = preset_or_path.chars().all(char::is_alphanumeric);
        let tuning = match Self::preset(preset_or_path) {
            Some(preset) => preset,
            None if is_word && !path.exists() => {
                let cause = format!("no such file, and an {}", unknown_preset(preset_or_path));
                return Err(FileError::new(preset_or_path, cause));
            }
            None => Self::from_source(&Source::read(path)?)?,
        };
        tuning.with(sets)
    }

    /// A tuning file: a preset to extend, and what differs from it.
    pub fn from_source(source: &Source) -> Result<Self, FileError> {
        let tuning = parse(&source.name, Layers::of_file(source)?.merged)?;
        match tuning.first_contradiction() {
            Some((keys, cause)) => {
                let span = mention(source, keys).unwrap_or_default();
                Err(source.error(span, cause))
            }
            None => Ok(tuning),
        }
    }

    /// This tuning with overrides such as `body.step_height=0.3`, each read like a line of a file.
    /// A word needs no quotes.
    pub fn with(&self, sets: &[String]) -> Result<Self, FileError> {
        let sources = sets.iter().map(|set| argument(set));
        let sources = sources.collect::<Result<Vec<_>, _>>()?;
        let mut merged = self.to_json();
        for source in &sources {
            source
                .toml_tree()
                .and_then(|layer| overlay(Self::form(), source, "", &layer, &mut merged))
                .map_err(|error| FileError::new(error.name, error.cause))?;
        }
        let tuning = parse("--set", merged)?;
        match tuning.first_contradiction() {
            Some((keys, cause)) => {
                let culprit = sources
                    .iter()
                    .rfind(|source| mention(source, keys).is_some());
                Err(FileError::new(
                    culprit.map_or("--set", |source| &source.name),
                    cause,
                ))
            }
            None => self.moves.registry().equip(tuning),
        }
    }

    /// A tuning that was serialised whole, held to the same ranges and rules as a file. On failure,
    /// gives the cause.
    pub fn from_json(json: &Json) -> Result<Self, String> {
        Self::form().check_json("", json)?;
        let tuning = Self::deserialize(json).map_err(|error| error.to_string())?;
        (tuning.first_contradiction()).map_or(Ok(tuning), |(_, cause)| Err(cause))
    }

    /// Every setting's name, range, unit and help.
    pub fn form() -> Form<'static> {
        static SCHEMA: LazyLock<Schema> = LazyLock::new(|| schema_for!(Tuning));
        Form::new(&SCHEMA)
    }

    /// Goes by way of text, which prints each `f32` in its shortest form.
    pub(super) fn to_json(&self) -> Json {
        let text = serde_json::to_string(self).and_then(|text| serde_json::from_str(&text));
        text.expect("a tuning is plain data")
    }

    fn first_contradiction(&self) -> Option<([&'static str; 2], String)> {
        let found = self.contradictions().into_iter().next()?;
        let [first, second] = found.keys;
        let cause = format!("`{first}` contradicts `{second}`: {}", found.cause);
        Some((found.keys, cause))
    }
}

/// A file's settings before and after the file is laid over the preset that it extends.
pub(super) struct Layers {
    pub base: Json,
    pub merged: Json,
}

impl Layers {
    pub fn of_file(source: &Source) -> Result<Self, FileError> {
        Self::read(source, Some(DEFAULT_PRESET))
    }

    fn read(source: &Source, default_preset: Option<&str>) -> Result<Self, FileError> {
        let mut document = source.toml_tree()?;
        if let Some(format) = take(&mut document, "format") {
            source.check_format(format, FORMAT)?;
        }
        let preset = match take(&mut document, "extends") {
            Some(extends) => {
                let span = extends.span();
                let name: String = source.deserialize(extends)?;
                let preset = Tuning::preset(&name);
                Some(preset.ok_or_else(|| source.error(span, unknown_preset(&name)))?)
            }
            None => default_preset.and_then(Tuning::preset),
        };
        let base = preset.map_or(json!({}), |preset| preset.to_json());
        let mut merged = base.clone();
        overlay(file_form(), source, "", &document, &mut merged)?;
        Ok(Self { base, merged })
    }
}

pub(super) fn parse(name: &str, merged: Json) -> Result<Tuning, FileError> {
    serde_json::from_value(merged).map_err(|error| FileError::new(name, error))
}

fn take<'a>(document: &mut Spanned<DeValue<'a>>, key: &str) -> Option<Spanned<DeValue<'a>>> {
    match document.get_mut() {
        DeValue::Table(table) => table.remove(key),
        _ => None,
    }
}

/// A file has two keys that are not settings, which may be misspelt or misplaced like any other.
fn file_form() -> Form<'static> {
    static SCHEMA: LazyLock<Schema> = LazyLock::new(|| {
        let mut schema = schema_for!(Tuning);
        for key in ["format", "extends"] {
            schema.ensure_object()["properties"][key] = json!(true);
        }
        schema
    });
    Form::new(&SCHEMA)
}

fn unknown_preset(name: &str) -> String {
    unknown("preset", name, PRESETS.iter().map(|preset| preset.0))
}

/// An override as a one-line file.
fn argument(set: &str) -> Result<Source, FileError> {
    let name = format!("--set {set}");
    let Some((key, value)) = set.split_once('=') else {
        return Err(FileError::new(
            name,
            "expected KEY=VALUE, as in body.step_height=0.3",
        ));
    };
    let value = match (value.trim(), value.trim().parse()) {
        (value, _) if DeValue::parse(value).is_ok() => value.to_owned(),
        (_, Ok(number)) => toml::Value::Float(number).to_string(),
        (word, Err(_)) => toml::Value::from(word).to_string(),
    };
    Ok(Source::new(name, format!("{key} = {value}")))
}

/// Where `source` comes closest to setting one of two dotted keys.
fn mention(source: &Source, keys: [&str; 2]) -> Option<std::ops::Range<usize>> {
    let document = source.toml_tree().ok()?;
    let found = keys.into_iter().filter_map(|key| {
        let path = key.split('.').scan(&document, |table, name| {
            *table = table.get_ref().get(name)?;
            Some(table.span())
        });
        let (depth, span) = path.enumerate().last()?;
        Some((key.split('.').count() - depth, span))
    });
    found
        .min_by_key(|(names_left, _)| *names_left)
        .map(|(_, span)| span)
}
