//! The form of a definitions file, for the loader, the workshop and text editors.

use schemars::transform::{RecursiveTransform, Transform};
use schemars::{Schema, json_schema, schema_for};
use serde_json::{Map, Value as Json, json};

use super::Definitions;
use super::file::FORMAT;
use crate::combat::Weapon;
use crate::combat::pattern::Written;
use crate::{Registry, enemy};

/// One of the tables of a definitions file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Section {
    /// Numbers that other definitions use by name.
    Values,
    /// Shot patterns.
    Patterns,
    /// Guns and swords.
    Weapons,
    /// Enemies.
    Enemies,
}

impl Section {
    /// Every section.
    pub const ALL: [Self; 4] = [Self::Values, Self::Patterns, Self::Weapons, Self::Enemies];

    /// Its key in a file.
    pub fn key(self) -> &'static str {
        ["values", "patterns", "weapons", "enemies"][self as usize]
    }

    /// What one of its entries is called, in messages and in a schema's `names` keyword.
    pub fn noun(self) -> &'static str {
        ["shared value", "pattern", "weapon", "enemy"][self as usize]
    }

    /// The form of one of its entries, once shared values are replaced by their numbers.
    pub fn schema(self, registry: &Registry) -> Schema {
        match self {
            Self::Values => json_schema!({
                "description": "A number that other definitions may use by this name.",
                "type": "number",
            }),
            Self::Patterns => pattern_schema(registry),
            Self::Weapons => schema_for!(Weapon),
            Self::Enemies => enemy::Definition::schema(registry),
        }
    }
}

impl Definitions {
    /// The JSON Schema of a whole file, with every block in `registry`.
    pub fn schema(registry: &Registry) -> Schema {
        let mut shared = Map::new();
        let mut properties = json!({ "format": {
            "description": "The version of the format that the file is written in.",
            "type": "integer", "minimum": 1, "maximum": FORMAT,
        }});
        for section in Section::ALL {
            let mut schema = section.schema(registry);
            if section != Section::Values {
                RecursiveTransform(allow_shared_value).transform(&mut schema);
                RecursiveTransform(allow_bare_name).transform(&mut schema);
            }
            let entry = embed(schema, &mut shared);
            properties[section.key()] = json!({ "type": "object", "additionalProperties": entry });
        }
        json_schema!({
            "$schema": "https://json-schema.org/draft/2020-12/schema",
            "title": "Traceur definitions",
            "type": "object",
            "properties": properties,
            "additionalProperties": false,
            "$defs": shared,
        })
    }
}

fn pattern_schema(registry: &Registry) -> Schema {
    let mut schema = schema_for!(Written);
    let shape = &mut schema.ensure_object()["properties"]["shape"];
    shape["oneOf"] = enemy::schema::choice(&registry.patterns)["oneOf"].take();
    shape["default"] = json!({ "single": {} });
    schema
}

/// A whole schema as a part of another, whose `$defs` are `shared`.
fn embed(mut schema: Schema, shared: &mut Map<String, Json>) -> Json {
    schema.remove("$schema");
    if let Some(Json::Object(own)) = schema.remove("$defs") {
        shared.extend(own);
    }
    schema.to_value()
}

fn allow_shared_value(schema: &mut Schema) {
    let Some(kinds) = schema.get_mut("type") else {
        return;
    };
    let mut list = kinds.as_array().cloned().unwrap_or(vec![kinds.clone()]);
    if list
        .iter()
        .any(|kind| kind == "number" || kind == "integer")
    {
        list.push("string".into());
        *kinds = list.into();
    }
}

/// A block's name alone stands for the block with its default settings.
fn allow_bare_name(schema: &mut Schema) {
    let Some(Json::Array(choices)) = schema.get_mut("oneOf") else {
        return;
    };
    let tables = choices.iter().filter_map(|choice| {
        let name = choice["required"][0].as_str()?;
        let settings = &choice["properties"][name];
        let word = json!({ "const": name, "description": choice["description"].as_str()? });
        (settings["type"] == "object" || settings["$ref"].is_string()).then_some(word)
    });
    let words: Vec<_> = tables.collect();
    choices.extend(words);
}
