//! Holds the reference in `docs/entities.md` to the registry.

use std::path::Path;

use schemars::schema_for;
use serde_json::Value;
use traceur::Registry;
use traceur::level::{Colour, Settings};
use traceur::mechanism::{Body, Common, Kind};
use traceur::motion::file::{self, Form, Source};

/// The reference is everything after the line that ends with this.
const MARKER: &str = "UPDATE_DOCS=1 cargo test reference -->\n";

#[test]
fn the_entity_reference_is_current() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/entities.md");
    let page = Source::read(&path).unwrap().text.replace('\r', "");
    let (prose, written) = page.split_once(MARKER).unwrap();
    let mut reference = format!(
        "\n## The level's settings\n{}\n## Keys of every entity\n{}\n## Classes\n",
        table(Settings::form()),
        table(Form::new(&schema_for!(Common)))
    );
    for class in Registry::default().mechanisms.iter() {
        let (name, form, body) = (class.name, class.form(), body(class.example.body()));
        reference += &format!("\n### {name}\n\n{} {body}\n{}", help(form), table(form));
    }
    if std::env::var_os("UPDATE_DOCS").is_some() {
        file::write(&path, [prose, MARKER, &reference].concat()).unwrap();
    } else {
        assert!(
            written == reference,
            "docs/entities.md is stale; its comment has the cure"
        );
    }
}

fn body(Body { kind, size, colour }: Body) -> String {
    let named = Colour::PALETTE.iter().find(|named| Some(named.1) == colour);
    let look = named.map_or("unseen", |named| named.0);
    let size = format!("{} × {} × {} m", size.x, size.y, size.z);
    match kind {
        Kind::Point => "*A point.*".to_owned(),
        Kind::Solid => format!("*Solid; by default {size}, {look}.*"),
        Kind::Volume => format!("*A volume; by default {size}, {look}.*"),
    }
}

fn table(form: Form) -> String {
    let mut keys = form.keys();
    // Each nested key goes under the table that holds it.
    let position = |key: &str| {
        form.fields()
            .position(|field| key.split('.').next() == Some(field.0))
    };
    keys.sort_by_key(|(key, _)| position(key));
    let rows = keys.into_iter().map(|(key, form)| {
        let default = match form.default_value() {
            Value::Null | Value::Object(_) => String::new(),
            Value::Array(items) if items.is_empty() => String::new(),
            value => format!("`{}`", literal(value)),
        };
        format!(
            "| `{key}` | {default} | {} | {} |\n",
            values(form),
            help(form)
        )
    });
    match String::from_iter(rows) {
        rows if rows.is_empty() => rows,
        rows => format!("\n| Key | Default | Values | Meaning |\n|---|---|---|---|\n{rows}"),
    }
}

fn literal(value: &Value) -> String {
    match value {
        Value::Array(items) => {
            format!("[{}]", Vec::from_iter(items.iter().map(literal)).join(", "))
        }
        _ => value
            .as_f64()
            .map_or(value.to_string(), |number| (number as f32).to_string()),
    }
}

fn values(form: Form) -> String {
    let choices = Vec::from_iter(form.variants().iter().map(|(name, _)| format!("`{name}`")));
    let alternatives = form.alternatives();
    let values = match (form.range(), &alternatives[..]) {
        (_, [one, list]) if list.allows("array") && list.length().is_none() => {
            format!("{}; or a list", values(*one))
        }
        _ if !choices.is_empty() => choices.join(", "),
        ([Some(least), Some(most)], _) => format!("{} to {}", least as f32, most as f32),
        _ if form.length() == Some(3) => "`[x, y, z]`".to_owned(),
        _ if form.allows("array") => format!("a list, each {}", values(form.item(0))),
        _ if form.allows("boolean") => "`true`, `false`".to_owned(),
        _ if form.allows("string") => "text".to_owned(),
        _ if form.allows("object") => "a table".to_owned(),
        _ if form.allows("integer") => "a whole number".to_owned(),
        _ => "a number".to_owned(),
    };
    // A list and its items may both give the unit.
    let unit = format!(" {}", form.unit());
    (values.trim_end_matches(&unit).to_owned() + &unit)
        .trim_end()
        .to_owned()
}

fn help(form: Form) -> String {
    assert!(
        !form.help().is_empty(),
        "a key or a class has no help: {form:?}"
    );
    form.help().replace('\n', " ")
}
