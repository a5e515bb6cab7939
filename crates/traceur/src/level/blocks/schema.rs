//! The JSON Schema of a TOML level, composed from the registry.

use schemars::{Schema, schema_for};
use serde_json::{Value, json};

use super::KINDS;
use super::file::{Block, Group, Placement};
use crate::Registry;
use crate::level::entities::{COMMON, Keys};
use crate::level::{Role, Settings};
use crate::mechanism::Kind;

/// The tables that references point to, by name.
#[derive(Default)]
struct Library(Keys);

/// The whole format, given the schema of the definitions that a level may hold.
pub fn compose(registry: &Registry, definitions: &Schema) -> Schema {
    let mut library = Library::default();
    let common = library.fields("common", &COMMON);
    let placement = library.fields("placement", &schema_for!(Placement));
    let block = library.fields("block", &schema_for!(Block));
    let mut group = library.fields("level", &schema_for!(Group));
    let mut parts = Keys::new();

    library.define("plain", &[&placement, &block], json!(["at", "size"]));
    library.define(
        "wired",
        &[&placement, &block, &common],
        json!(["at", "size"]),
    );
    for kind in KINDS {
        let is_solid = kind.role == Role::Solid;
        let table = if is_solid { "wired" } else { "plain" };
        group.insert(kind.key.into(), list(table, kind.help));
        if is_solid {
            let help = format!("{} They add to its body, in its own frame.", kind.help);
            parts.insert(kind.key.into(), list("plain", &help));
        }
    }
    let help = "Parts that have an origin and a heading of their own.";
    group.insert("group".into(), list("group", help));

    for class in registry.mechanisms.iter() {
        let name = format!("class.{}", class.name);
        let own = library.fields(&format!("{name}.settings"), &class.schema);
        let mut required: Vec<_> = class.form().required().collect();
        if class.example.body().kind == Kind::Point {
            library.define(&name, &[&own, &common, &placement], json!(required));
        } else {
            required.push("at");
            let fields = [&own, &common, &placement, &block, &parts];
            library.define(&name, &fields, json!(required));
        }
        let entities = list(&name, class.form().help());
        group.entry(class.name).or_insert(entities);
    }
    library.define("group", &[&group], json!([]));

    let mut settings = library.fields("settings", Settings::schema());
    library.fields("definitions", definitions);
    let files = settings["definitions"].take();
    settings["definitions"] = json!({
        "description": "Enemies, patterns and weapons for this level, or files that hold them.",
        "anyOf": [files, reference("definitions")],
    });
    let mut schema = Schema::from(table(&[&group, &settings], json!([])));
    schema.insert(
        "$schema".into(),
        Settings::schema().as_value()["$schema"].clone(),
    );
    schema.insert("title".into(), "Traceur level".into());
    schema.insert("$defs".into(), library.0.into());
    schema
}

impl Library {
    /// Takes in a whole schema under `name`, and gives its fields.
    fn fields(&mut self, name: &str, schema: &Schema) -> Keys {
        let mut schema = schema.as_value().clone();
        repoint(&mut schema, name);
        let mut keywords = into_table(schema);
        keywords.remove("$schema");
        for (inner, table) in into_table(keywords.remove("$defs").unwrap_or_default()) {
            self.0.insert(format!("{name}.{inner}"), table);
        }
        let fields = into_table(keywords.get("properties").cloned().unwrap_or_default());
        self.0.insert(name.to_owned(), keywords.into());
        fields
    }

    fn define(&mut self, name: &str, fields: &[&Keys], required: Value) {
        self.0
            .insert(name.to_owned(), table(fields, required).into());
    }
}

/// A table with all these fields. Where two have one name, the first is kept.
fn table(fields: &[&Keys], required: Value) -> Keys {
    let mut properties = Keys::new();
    for (name, field) in fields.iter().copied().flatten() {
        properties.entry(name).or_insert_with(|| field.clone());
    }
    let mut table = into_table(json!({ "type": "object", "additionalProperties": false }));
    table.insert("properties".into(), properties.into());
    table.insert("required".into(), required);
    table
}

fn list(of: &str, help: &str) -> Value {
    json!({ "description": help, "type": "array", "items": reference(of) })
}

fn reference(name: &str) -> Value {
    json!({ "$ref": format!("#/$defs/{name}") })
}

/// Has a schema's references point to where [`Library::fields`] puts its parts.
fn repoint(value: &mut Value, name: &str) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| repoint(item, name)),
        Value::Object(keywords) => {
            keywords.values_mut().for_each(|item| repoint(item, name));
            if let Some(Value::String(target)) = keywords.get_mut("$ref") {
                *target = match target.strip_prefix("#/$defs/") {
                    Some(inner) => format!("#/$defs/{name}.{inner}"),
                    None => format!("#/$defs/{name}"),
                };
            }
        }
        _ => {}
    }
}

fn into_table(value: Value) -> Keys {
    match value {
        Value::Object(table) => table,
        _ => Keys::new(),
    }
}
