//! An editor's flat keys, such as a `.map` entity's or Blender's custom properties.

use serde_json::Value;
use traceur_motion::file::{FileError, Form, mistyped, printable, unknown};

use super::draft::{Draft, Place};
use super::entities::{COMMON, Class, Keys};
use super::units::{UNITS_PER_METRE, Units, is_length};

/// One key, dotted if it is nested, with its value as the editor wrote it.
pub(super) struct Property {
    pub key: String,
    pub value: Value,
    pub place: Place,
}

/// Whether keys that mean nothing to Traceur are to be expected.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Strangers {
    /// No, so each is worth a warning.
    Unexpected,
    /// Yes, for other programs. Only those that look like slips are worth one.
    Expected,
}

impl Draft<'_> {
    /// An entity's settings and common keys. `owner` is what a warning calls the entity.
    pub fn entity_keys(
        &mut self,
        owner: &str,
        class: &Class,
        properties: impl IntoIterator<Item = Property>,
        units: Units,
    ) -> Result<Keys, FileError> {
        let forms = [class.form(), Form::new(&COMMON)];
        self.keys(owner, &forms, properties, units, Strangers::Unexpected)
    }

    /// Converts each property by the first of `forms` that has its key, and checks it.
    pub fn keys(
        &mut self,
        owner: &str,
        forms: &[Form],
        properties: impl IntoIterator<Item = Property>,
        units: Units,
        strangers: Strangers,
    ) -> Result<Keys, FileError> {
        let mut keys = Keys::new();
        for Property { key, value, place } in properties {
            // Editors keep their own notes under such keys, and leave a cleared key empty.
            if key.starts_with('_') || value.is_null() || value == "" {
                continue;
            }
            let Some(form) = forms.iter().find_map(|&form| nested(form, &key)) else {
                if let Some(cause) = stranger(forms, &key, strangers) {
                    self.warn(place, format!("{owner}: {cause}"));
                }
                continue;
            };
            let value = units.adapt(form, value);
            form.check_json(&key, &value).map_err(|mut cause| {
                if units.is_scaled() && is_length(form.unit()) {
                    cause += &format!(" ({UNITS_PER_METRE} map units make a metre)");
                }
                self.error(place, cause)
            })?;
            insert(&mut keys, &key, value);
        }
        Ok(keys)
    }
}

/// The form of a dotted key.
fn nested<'a>(form: Form<'a>, key: &str) -> Option<Form<'a>> {
    key.split('.').try_fold(form, |form, name| {
        let child = form.children().into_iter().find(|child| child.0 == name);
        // A table of the user's own names says what its values are, and a struct without fields does not.
        let entry = || form.field(name).filter(|entry| !entry.is_free());
        child.map(|child| child.1).or_else(entry)
    })
}

/// What to say of a key that no form has, if anything.
fn stranger(forms: &[Form], key: &str, strangers: Strangers) -> Option<String> {
    let known: Vec<_> = forms.iter().flat_map(|form| form.keys()).collect();
    let known = || known.iter().map(|(key, _)| key.as_str());
    let deeper = known().find(|known| known.rsplit('.').next() == Some(key));
    match deeper.or_else(|| mistyped(key, known())) {
        Some(meant) => {
            let key = printable(key);
            Some(format!("unknown key `{key}`; did you mean `{meant}`?"))
        }
        None => (strangers == Strangers::Unexpected).then(|| unknown("key", key, known())),
    }
}

fn insert(keys: &mut Keys, key: &str, value: Value) {
    let nest = |value, name: &str| Value::from_iter([(name, value)]);
    let (first, rest) = key.split_once('.').unwrap_or((key, ""));
    let value = rest.rsplit_terminator('.').fold(value, nest);
    merge(keys.entry(first).or_insert(Value::Null), value);
}

/// Tables merge key by key, and anything else replaces what was there.
fn merge(old: &mut Value, new: Value) {
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => {
            for (key, value) in new {
                merge(old.entry(key).or_insert(Value::Null), value);
            }
        }
        (old, new) => *old = new,
    }
}
