//! Lays what a file states over the settings that it extends.

use serde_json::{Value as Json, json};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::file::{FileError, Form, Source, join};

/// Checks `layer`, which `source` holds under the dotted `key`, and applies it to `setting`.
/// Tables merge key by key; anything else replaces what was there.
pub(super) fn overlay(
    form: Form,
    source: &Source,
    key: &str,
    layer: &Spanned<DeValue>,
    setting: &mut Json,
) -> Result<(), FileError> {
    let variants = form.variants();
    let takes_table = form.allows("object") || form.is_free();
    let variant_settings = |name: &str| variants.iter().find(|variant| variant.0 == name)?.1;
    let empty = Spanned::new(layer.span(), DeValue::Table(DeTable::new()));
    let mut choose = |name: &str, form: Form, layer: &Spanned<DeValue>| {
        if setting.get(name).is_none() {
            *setting = json!({ name: null });
        }
        overlay(form, source, &join(key, name), layer, &mut setting[name])
    };
    match layer.get_ref() {
        DeValue::String(name)
            if let Some(settings) = variant_settings(name)
                && settings.allows("object") =>
        {
            choose(name, settings, &empty)
        }
        DeValue::Table(table)
            if let [(name, layer)] = table.iter().collect::<Vec<_>>()[..]
                && let Some(settings) = variant_settings(name.get_ref()) =>
        {
            choose(name.get_ref(), settings, layer)
        }
        DeValue::Boolean(false) if form.is_optional() => {
            *setting = Json::Null;
            Ok(())
        }
        DeValue::Boolean(true) if form.is_optional() && !setting.is_null() => Ok(()),
        DeValue::Boolean(true) if form.is_optional() && takes_table => {
            overlay(form, source, key, &empty, setting)
        }
        DeValue::Table(table) if takes_table => {
            if !setting.is_object() {
                *setting = json!({});
            }
            for (name, layer) in table {
                let field = form.known_field(source, &key, name)?;
                let name = name.get_ref().as_ref();
                if setting.get(name).is_none() {
                    setting[name] = field.default_value().clone();
                }
                overlay(field, source, &join(key, name), layer, &mut setting[name])?;
            }
            match form.required().find(|name| setting.get(name).is_none()) {
                Some(name) => {
                    let cause = format!("`{}` must be given as well", join(key, name));
                    Err(source.error(layer.span(), cause))
                }
                None => Ok(()),
            }
        }
        _ => {
            form.check(source, key, layer).map_err(|mut error| {
                if form.is_optional() {
                    error.cause += "; `false` switches it off";
                }
                error
            })?;
            *setting = source.deserialize(layer.clone())?;
            Ok(())
        }
    }
}
