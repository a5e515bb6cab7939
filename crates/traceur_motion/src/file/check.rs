//! Holds a parsed TOML value to its [`Form`]. Missing keys are left to serde, which knows the defaults.

use std::fmt::{self, Display};

use toml::Spanned;
use toml::de::{DeString, DeValue};

use super::edit::without_nulls;
use super::spelling::distinct;
use super::{FileError, Form, Source, join, unknown};

type Value<'a> = Spanned<DeValue<'a>>;

/// A dotted key, spelt out only when there is an error to report.
struct Key<'a>(&'a dyn Display, &'a str);

impl Display for Key<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&join(&self.0.to_string(), self.1))
    }
}

impl Form<'_> {
    /// Checks `value`, which `source` holds under the dotted `key`, and everything in it.
    pub fn check(self, source: &Source, key: &str, value: &Value) -> Result<(), FileError> {
        self.check_value(source, &key, value)
    }

    /// As [`Self::check`], for a value that has no text of its own, and in which a null field
    /// counts as left out. On failure, gives the cause.
    pub fn check_json(self, key: &str, value: &serde_json::Value) -> Result<(), String> {
        let value = toml::Value::try_from(without_nulls(value));
        let value = value.map_err(|_| format!("`{key}` has no value"))?;
        let source = Source::new(key, value.to_string());
        let value = DeValue::parse(&source.text).map_err(|error| error.message().to_owned())?;
        self.check(&source, key, &value)
            .map_err(|error| error.cause)
    }

    /// [`Self::field`], or an error that suggests the right spelling.
    pub(crate) fn known_field(
        self,
        source: &Source,
        key: &dyn Display,
        name: &Spanned<DeString>,
    ) -> Result<Self, FileError> {
        let cause = || self.unknown_key(&key.to_string(), name.get_ref());
        (self.field(name.get_ref())).ok_or_else(|| source.error(name.span(), cause()))
    }

    fn check_value(
        self,
        source: &Source,
        key: &dyn Display,
        value: &Value,
    ) -> Result<(), FileError> {
        let must_be = |wanted: String| {
            let found = describe(source, value);
            source.error(
                value.span(),
                format!("`{key}` must be {wanted}, not {found}"),
            )
        };
        if !self.fits(value.get_ref()) {
            let mut error = must_be(self.wanted());
            if value.get_ref().is_table() && self.allows("array") && self.item(0).allows("object") {
                error.cause += &format!("; write `[[{key}]]`, with two brackets");
            }
            return Err(error);
        }
        let variants = self.variants();
        if !variants.is_empty() && self.is_closed(value.get_ref()) {
            return check_variant(&variants, source, key, value);
        }
        let alternatives = self.alternatives().into_iter();
        let outcomes = alternatives
            .filter(|form| form.fits(value.get_ref()))
            .map(|form| form.check_value(source, key, value));
        if let Some(outcome) = outcomes.reduce(Result::or) {
            return outcome;
        }
        match value.get_ref() {
            DeValue::Integer(_) | DeValue::Float(_) => {
                let number = source.deserialize(value.clone())?;
                self.check_number(number).map_err(must_be)
            }
            DeValue::Array(items) => {
                let is_flat = items.iter().all(|item| !item.get_ref().is_array());
                if is_flat && self.item(0).length() == Some(items.len()) {
                    let written = &source.text[value.span()];
                    let cause = format!("`{key}` must be a list of lists; write `[{written}]`");
                    return Err(source.error(value.span(), cause));
                }
                let lengths = ["minItems", "maxItems"].map(|keyword| self.number(keyword));
                if !within(items.len() as f64, lengths) {
                    let count = limits(lengths);
                    return Err(must_be(format!(
                        "a list of {}",
                        count.trim_start_matches("from ")
                    )));
                }
                let mut items = items.iter().enumerate();
                items.try_for_each(|(index, item)| self.item(index).check_value(source, key, item))
            }
            DeValue::Table(table) => table.iter().try_for_each(|(name, item)| {
                let field = self.known_field(source, key, name)?;
                field.check_value(source, &Key(key, name.get_ref()), item)
            }),
            _ => Ok(()),
        }
    }

    /// On failure, says what the number must be.
    fn check_number(self, number: f64) -> Result<(), String> {
        if !number.is_finite() {
            return Err("a finite number".to_owned());
        }
        // Limits declared as `f32` constants are only exact as `f32`s.
        let single = self.text("format") == Some("float");
        let stored = |number: f64| {
            if single {
                f64::from(number as f32)
            } else {
                number
            }
        };
        let range = self.range();
        if !within(stored(number), range.map(|limit| limit.map(stored))) {
            let wanted = format!("{} {}", limits(range), self.unit());
            return Err(wanted.trim_end().to_owned());
        }
        if self.text("format") != Some("double") && (number as f32).is_infinite() {
            return Err(format!("within ±{:e}", f32::MAX));
        }
        Ok(())
    }

    /// Whether the value is of the right type, whatever it holds.
    fn fits(self, value: &DeValue) -> bool {
        let alternatives = self.alternatives();
        if !alternatives.is_empty() {
            // A bare word may be the name of a variant that lacks its settings.
            return alternatives.iter().any(|form| form.fits(value))
                || (value.is_str() && !self.variants().is_empty());
        }
        let found = match value {
            DeValue::Integer(_) if self.allows("integer") => "integer",
            DeValue::Integer(_) | DeValue::Float(_) => "number",
            DeValue::Table(_) => "object",
            other => other.type_str(),
        };
        self.allows(found) || self.is_free()
    }

    /// Whether a value of this type can only be a variant, as opposed to some text or number too.
    fn is_closed(self, value: &DeValue) -> bool {
        let free = |form: &Form| form.variants().is_empty() && form.fields().count() != 1;
        !self
            .alternatives()
            .iter()
            .any(|form| free(form) && form.fits(value))
    }

    fn wanted(self) -> String {
        let variants = self.variants();
        if !variants.is_empty() {
            let names = distinct(variants.iter().map(|&(name, _)| name));
            return format!("one of `{}`", names.join("`, `"));
        }
        let forms = self.alternatives().into_iter().chain([self]);
        let names = forms.flat_map(Form::types).filter_map(|name| match name {
            "number" => Some("a number"),
            "integer" => Some("a whole number"),
            "boolean" => Some("true or false"),
            "string" => Some("text in quotes"),
            "array" => Some("a list"),
            "object" => Some("a table"),
            _ => None,
        });
        names.collect::<Vec<_>>().join(" or ")
    }
}

fn check_variant(
    variants: &[(&str, Option<Form>)],
    source: &Source,
    key: &dyn Display,
    value: &Value,
) -> Result<(), FileError> {
    let entries: Vec<_> = value.get_ref().as_table().into_iter().flatten().collect();
    let (name, span, settings) = match (value.get_ref().as_str(), entries.as_slice()) {
        (Some(name), _) => (name, value.span(), None),
        (_, [(name, settings)]) => (name.get_ref().as_ref(), name.span(), Some(*settings)),
        _ => {
            let cause = format!("`{key}` must name one choice, not {}", entries.len());
            return Err(source.error(value.span(), cause));
        }
    };
    // A choice may be offered both as a word and as a table.
    let named = variants.iter().filter(|variant| variant.0 == name);
    let variant = named.max_by_key(|variant| variant.1.is_some() == settings.is_some());
    let cause = match (variant, settings) {
        (Some((_, None)), None) => return Ok(()),
        (Some((_, Some(form))), Some(settings)) => {
            return form.check_value(source, &Key(key, name), settings);
        }
        (Some((_, None)), Some(_)) => format!("`{name}` has no settings; write `\"{name}\"`"),
        (Some(_), None) => format!("`{name}` has settings; write `{{ {name} = … }}`"),
        (None, _) => unknown("choice", name, variants.iter().map(|variant| variant.0)),
    };
    Err(source.error(span, cause))
}

fn within(number: f64, [least, greatest]: [Option<f64>; 2]) -> bool {
    least.is_none_or(|least| number >= least) && greatest.is_none_or(|most| number <= most)
}

fn limits(range: [Option<f64>; 2]) -> String {
    match range.map(|limit| limit.map(|limit| limit as f32)) {
        [Some(least), Some(most)] if least == most => format!("{least}"),
        [Some(least), Some(most)] => format!("from {least} to {most}"),
        [Some(least), None] => format!("at least {least}"),
        [None, most] => format!("at most {}", most.unwrap_or(f32::MAX)),
    }
}

fn describe(source: &Source, value: &Value) -> String {
    match value.get_ref() {
        DeValue::String(_) => "text".to_owned(),
        DeValue::Array(items) => format!("a list of {}", items.len()),
        DeValue::Table(_) => "a table".to_owned(),
        _ => source.text[value.span()].to_owned(),
    }
}
