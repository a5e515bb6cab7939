//! JSON Schemas, from which text editors complete and check TOML files.

use schemars::transform::RecursiveTransform;
use schemars::transform::Transform;
use schemars::{Schema, schema_for};
use serde_json::{Value, json};
use traceur::Registry;
use traceur::combat::Definitions;
use traceur::level::Level;
use traceur::motion::Tuning;
use traceur::motion::tuning::PRESETS;
use traceur::project::Project;

use super::File;

/// A kind of TOML file.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Tuning,
    Level,
    Definitions,
    Project,
}

impl Kind {
    pub const ALL: [Self; 4] = [Self::Tuning, Self::Level, Self::Definitions, Self::Project];

    pub fn schema(self, registry: &Registry) -> Schema {
        match self {
            Self::Tuning => tuning(),
            Self::Level => Level::schema(registry),
            Self::Definitions => Definitions::schema(registry),
            Self::Project => Project::schema(),
        }
    }

    pub(super) fn file(self, registry: &Registry) -> File {
        let path = format!("schemas/{self:?}.json").to_lowercase();
        let text = format!("{:#}\n", self.schema(registry).as_value());
        (path.into(), text.into())
    }
}

/// A tuning file holds only what differs from a preset, which makes it looser than a [`Tuning`].
fn tuning() -> Schema {
    let mut schema = schema_for!(Tuning);
    RecursiveTransform(loosen).transform(&mut schema);
    let keys = &mut schema.ensure_object()["properties"];
    keys["format"] = json!({
        "description": "The version of the format that the file is written in.",
        "enum": [1],
    });
    keys["extends"] = json!({
        "description": "The preset whose settings apply where the file gives none.",
        "enum": PRESETS.map(|preset| preset.0),
    });
    schema
}

/// Any key may be left out, a choice may be its bare name, and a boolean stands in for null.
fn loosen(schema: &mut Schema) {
    let Some(keywords) = schema.as_object_mut() else {
        return;
    };
    keywords.shift_remove("required");
    // The struct's defaults are not those of the preset that a file extends.
    keywords.shift_remove("default");
    if let Some(Value::Array(mut choices)) = keywords.shift_remove("oneOf") {
        let tables = choices
            .iter()
            .filter_map(|choice| choice["properties"].as_object());
        let names = Vec::from_iter(tables.flat_map(|table| table.keys().cloned()));
        choices.extend(names.into_iter().map(|name| json!({ "const": name })));
        keywords.insert("anyOf".into(), choices.into());
    }
    let types = match keywords.get_mut("type") {
        Some(Value::Array(types)) => types,
        one => one.map(std::slice::from_mut).unwrap_or_default(),
    };
    for null in types.iter_mut().filter(|name| *name == "null") {
        *null = "boolean".into();
    }
}
