//! Holds the settings reference in `docs/tuning.md` to the schema.

use std::path::Path;

use serde_json::Value as Json;

use super::Tuning;
use crate::file::{self, Form, Source, join};

/// The reference is everything after the line that ends with this.
const MARKER: &str = "UPDATE_DOCS=1 cargo test -p traceur_motion reference -->\n";

#[test]
fn the_reference_is_current() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/tuning.md");
    let page = Source::read(&path).unwrap().text.replace('\r', "");
    let (prose, written) = page.split_once(MARKER).unwrap();
    let momentum = Tuning::preset("momentum").unwrap().to_json();
    let sections = Tuning::form()
        .fields()
        .map(|(name, form)| section(name, form, &momentum[name]));
    let reference: String = sections.collect();
    if std::env::var_os("UPDATE_DOCS").is_some() {
        file::write(&path, [prose, MARKER, &reference].concat()).unwrap();
    } else {
        assert!(
            written == reference,
            "docs/tuning.md is stale; its last comment has the cure"
        );
    }
}

fn section(name: &str, form: Form, value: &Json) -> String {
    let optional = if form.is_optional() { " Optional." } else { "" };
    let header = "\n| Key | In `momentum` | Values | Meaning |\n|---|---|---|---|\n";
    let rows = rows("", form, value);
    let header = if rows.is_empty() { "" } else { header };
    format!(
        "\n### {name}\n\n{}{optional}\n{header}{rows}",
        one_line(form.help())
    )
}

/// A row for everything inside `form`.
fn rows(key: &str, form: Form, value: &Json) -> String {
    let fields = form
        .fields()
        .map(|(name, field)| (name, Some(field), field.help()));
    let variants = form.variants().into_iter();
    let variants = variants.map(|(name, settings)| (name, settings, form.variant_help(name)));
    let rows = fields.chain(variants).map(|(name, form, help)| {
        let Some(form) = form else {
            return format!("| `{key} = \"{name}\"` | | | {} |\n", one_line(help));
        };
        let (key, value) = (join(key, name), &value[name]);
        let shown = match value {
            Json::Object(choice) if !form.variants().is_empty() => choice.keys().cloned().collect(),
            Json::Object(_) | Json::Null => String::new(),
            Json::String(word) => word.clone(),
            _ => value.to_string(),
        };
        let row = format!(
            "| `{key}` | {shown} | {} | {} |\n",
            values(form),
            one_line(help)
        );
        row + &rows(&key, form, value)
    });
    rows.collect()
}

fn values(form: Form) -> String {
    let choices: Vec<_> = form
        .variants()
        .iter()
        .map(|(name, _)| format!("`{name}`"))
        .collect();
    let values = match form.range() {
        _ if !choices.is_empty() => choices.join(", "),
        _ if form.allows("boolean") => "`true`, `false`".to_owned(),
        _ if form.allows("object") => "a table".to_owned(),
        [Some(least), Some(most)] => format!("{} to {} {}", least as f32, most as f32, form.unit()),
        _ => panic!("a number has no range: {}", form.help()),
    };
    values.trim_end().to_owned() + if form.is_optional() { "; optional" } else { "" }
}

fn one_line(help: &str) -> String {
    assert!(!help.is_empty(), "a setting has no help");
    Vec::from_iter(help.split_whitespace()).join(" ")
}
