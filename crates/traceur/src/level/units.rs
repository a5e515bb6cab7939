//! From the values that an editor writes to those that a schema asks for.
//!
//! A `.map` file holds only text, Blender has no booleans or nested lists, and each has its own axes.
//! The schema alone says what a value should be and whether it is a length, so no class has code here.

use serde_json::Value;
use traceur_motion::file::Form;

/// How many of a `.map` file's units make a metre.
pub const UNITS_PER_METRE: f64 = 32.0;

/// A change of scale and axes.
#[derive(Clone, Copy)]
pub(super) struct Units {
    scale: f64,
    axes: fn([f64; 3]) -> [f64; 3],
}

impl Units {
    /// Metres with Y up.
    pub const OURS: Self = Self {
        scale: 1.0,
        axes: |vector| vector,
    };

    /// From metres with Z up. Subtracting from zero, unlike negating, never gives −0.
    pub const BLENDER: Self = Self {
        scale: 1.0,
        axes: |[x, y, z]| [x, z, 0.0 - y],
    };

    /// From map units with Z up.
    pub const MAP: Self = Self {
        scale: 1.0 / UNITS_PER_METRE,
        ..Self::BLENDER
    };

    /// The reverse of [`Self::MAP`].
    pub const TO_MAP: Self = Self {
        scale: UNITS_PER_METRE,
        axes: |[x, y, z]| [x, 0.0 - z, y],
    };

    pub fn is_scaled(self) -> bool {
        self.scale != 1.0
    }

    pub fn point(self, point: [f64; 3]) -> [f64; 3] {
        (self.axes)(point).map(|coordinate| coordinate * self.scale)
    }

    /// `value` as `form` wants it. What cannot be converted is left for the form's check to explain.
    pub fn adapt(self, form: Form, value: Value) -> Value {
        self.within(form, "", value)
    }

    /// A list's elements and an enum's alternatives have the `unit` of what holds them.
    fn within(self, form: Form, unit: &str, value: Value) -> Value {
        let unit = Some(form.unit())
            .filter(|own| !own.is_empty())
            .unwrap_or(unit);
        let adapted = form.alternatives().into_iter().map(|choice| {
            let adapted = self.within(choice, unit, value.clone());
            // Anything reads as text, so that is the last resort.
            let rank = (
                choice.check_json("", &adapted).is_err(),
                adapted.is_string(),
            );
            (rank, adapted)
        });
        if let Some((_, best)) = adapted.min_by_key(|&(rank, _)| rank) {
            return best;
        }
        let value = match value {
            Value::String(text) if !form.allows("string") => parse(form, text),
            other => other,
        };
        match value {
            Value::Array(items) => self.list(form, unit, items),
            single if form.allows("array") => self.list(form, unit, vec![single]),
            Value::Object(table) => {
                let entries = table.into_iter().map(|(name, value)| {
                    let value = match form.field(&name) {
                        Some(field) => self.adapt(field, value),
                        None => value,
                    };
                    (name, value)
                });
                entries.collect()
            }
            Value::Number(number) => match number.as_f64().unwrap_or_default() {
                flag @ (0.0 | 1.0) if form.allows("boolean") => Value::from(flag == 1.0),
                whole if form.allows("integer") && whole.fract() == 0.0 => {
                    Value::from(whole as i64)
                }
                _ if form.allows("string") => Value::from(number.to_string()),
                length if is_length(unit) => Value::from(length * self.scale),
                _ => Value::Number(number),
            },
            other => other,
        }
    }

    fn list(self, form: Form, unit: &str, mut items: Vec<Value>) -> Value {
        if let Some(length @ 1..) = form.item(0).length()
            && !items.iter().any(Value::is_array)
        {
            items = items.chunks(length).map(Value::from).collect();
        }
        let items = items.into_iter().enumerate();
        let items = items.map(|(index, item)| self.within(form.item(index), unit, item));
        let items: Vec<_> = items.collect();
        let is_vector = form.length() == Some(3)
            && form.item(0).allows("number")
            && (unit.is_empty() || is_length(unit));
        let numbers: Option<Vec<_>> = items.iter().map(Value::as_f64).collect();
        match numbers.and_then(|numbers| <[f64; 3]>::try_from(numbers).ok()) {
            Some(vector) if is_vector => {
                // A size has axes but no direction.
                let is_size = form.item(0).range()[0].is_some_and(|least| least >= 0.0);
                let signs = if is_size {
                    (self.axes)([1.0; 3])
                } else {
                    [1.0; 3]
                };
                let turned = (self.axes)(vector).into_iter().zip(signs);
                turned.map(|(part, sign)| part * sign).collect()
            }
            _ => Value::Array(items),
        }
    }
}

/// Whether a unit is metres, or metres over some power of time.
pub(super) fn is_length(unit: &str) -> bool {
    unit == "m" || unit.starts_with("m/")
}

/// Text that stands for something else: a list of words, a number, a boolean, or any value in TOML.
fn parse(form: Form, text: String) -> Value {
    let word = text.trim();
    let parsed = if word.starts_with(['[', '{']) {
        let literal = word.parse::<toml::Value>().ok();
        literal.and_then(|literal| serde_json::to_value(literal).ok())
    } else if form.allows("array") {
        let words = word.split(|letter: char| letter == ',' || letter.is_whitespace());
        Some(words.filter(|word| !word.is_empty()).collect())
    } else if let Ok(whole) = word.parse::<i64>() {
        Some(whole.into())
    } else if let Ok(number) = word.parse::<f64>() {
        number.is_finite().then(|| number.into())
    } else {
        word.to_lowercase().parse::<bool>().ok().map(Value::from)
    };
    parsed.unwrap_or(Value::String(text))
}
