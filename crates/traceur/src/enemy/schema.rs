//! The schema of a definition, with the blocks that a registry holds.

use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, Schema};
use serde_json::{Value, json};

use super::Definition;
use super::file::{Abilities, Actions, Conditions, Family, File, Movements};
use crate::Registry;
use crate::registry::Catalogue;

impl Definition {
    /// The form of [`Self::written`]. Each block is a variant: a table whose one key is its name.
    ///
    /// Text that names something else says what, under the keyword `names`: a `pattern`, an `enemy`
    /// or one of this enemy's `state`s.
    pub fn schema(registry: &Registry) -> Schema {
        let blocks = &registry.blocks;
        let mut schema = schemars::schema_for!(File);
        let families = &mut schema.ensure_object()["$defs"];
        families[Movements::TITLE] = choice(&blocks.movements);
        families[Abilities::TITLE] = choice(&blocks.abilities);
        families[Conditions::TITLE] = choice(&blocks.conditions);
        families[Actions::TITLE] = choice(&blocks.actions);
        schema
    }
}

/// A schema without references, so that it can be set inside another.
pub(crate) fn standalone<T: JsonSchema>() -> Schema {
    let settings = SchemaSettings::default().with(|settings| {
        settings.inline_subschemas = true;
        settings.meta_schema = None;
    });
    settings.into_generator().into_root_schema_for::<T>()
}

/// One of a catalogue's blocks, as a table whose one key is its name.
pub(crate) fn choice<T: ?Sized>(catalogue: &Catalogue<T>) -> Value {
    let variants = catalogue.iter().map(|block| {
        json!({
            "description": block.form().help(),
            "type": "object",
            "properties": { block.name: block.schema },
            "required": [block.name],
            "additionalProperties": false,
        })
    });
    json!({ "oneOf": variants.collect::<Vec<_>>() })
}
