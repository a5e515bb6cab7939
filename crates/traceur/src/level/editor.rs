//! A class's settings as a `.map` editor must offer them: flat, and in map units.

use serde_json::Value;
use traceur_motion::file::Form;

use super::units::{Units, is_length};

/// One key of a `.map` entity, for an editor's entity file.
#[derive(Clone, Debug)]
pub struct MapKey<'a> {
    /// Its name, dotted if it is nested.
    pub name: String,
    /// Its type and choices. The range that this gives is in metres.
    pub form: Form<'a>,
    /// What it is for.
    pub help: &'a str,
    /// Its unit in a map, such as `units/s`; empty if it has none.
    pub unit: String,
    /// Its default as a map would write it; empty if it has none.
    pub default: String,
}

/// The keys by which a `.map` entity gives the settings that `form` describes.
pub fn map_keys(form: Form<'_>) -> Vec<MapKey<'_>> {
    let keys = form.keys().into_iter().filter(|(_, form)| {
        let has_words = form.variants().iter().any(|variant| variant.1.is_none());
        has_words || form.children().is_empty() && !form.allows("object")
    });
    let keys = keys.map(|(name, form)| MapKey {
        name,
        form,
        help: form.help(),
        unit: match form.unit() {
            unit if is_length(unit) => unit.replacen('m', "units", 1),
            unit => unit.to_owned(),
        },
        default: map_text(&Units::TO_MAP.adapt(form, form.default_value().clone())),
    });
    keys.collect()
}

fn map_text(value: &Value) -> String {
    match value {
        Value::Null | Value::Object(_) => String::new(),
        Value::Bool(flag) => u8::from(*flag).to_string(),
        Value::Number(number) => (number.as_f64().unwrap_or_default() as f32).to_string(),
        Value::String(text) => text.clone(),
        Value::Array(items) => {
            let nested = items.iter().any(Value::is_array);
            let items: Vec<_> = items.iter().map(map_text).collect();
            items.join(if nested { ", " } else { " " })
        }
    }
}
