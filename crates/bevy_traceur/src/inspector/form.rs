//! Widgets for any value that has a JSON schema, so that a new setting needs no code here.

use bevy_egui::egui::{ComboBox, DragValue, RichText, Ui, collapsing_header::CollapsingState};
use serde_json::{Value, json};
use traceur::motion::file::Form;

/// One pixel of dragging changes a number by this share of itself.
const DRAG_SHARE: f64 = 0.005;
/// A number nearer to zero than this drags as if it were this large.
const LEAST_DRAG_SCALE: f64 = 0.1;
/// One pixel of dragging changes a whole number by this much.
const WHOLE_DRAG: f64 = 0.05;

/// A value's form, and what other documents of the same type hold in its place. Those give an
/// ability its first numbers when it is switched on.
pub(super) struct Field<'a> {
    pub form: Form<'a>,
    pub examples: Vec<&'a Value>,
}

impl<'a> Field<'a> {
    pub fn under(&self, key: &str, form: Form<'a>) -> Self {
        let examples = self.examples.iter().map(|&example| &example[key]);
        let examples = examples.filter(|example| !example.is_null()).collect();
        Self { form, examples }
    }

    /// A value to start from: the first example, or else the least that the form allows.
    pub fn fresh(&self) -> Value {
        if let Some(&example) = self.examples.first() {
            return example.clone();
        }
        if let Some(&(name, settings)) = self.form.variants().first() {
            return self.variant(name, settings);
        }
        let least = self.form.range()[0].unwrap_or_default();
        let required = self.form.fields().filter(|(_, form)| !form.is_optional());
        let plain = [
            ("boolean", json!(false)),
            ("integer", json!(least as i64)),
            ("number", json!(least)),
            ("string", json!("")),
        ];
        match plain.into_iter().find(|(kind, _)| self.form.allows(kind)) {
            Some((_, value)) => value,
            None => required
                .map(|(key, form)| (key, self.under(key, form).fresh()))
                .collect(),
        }
    }

    pub fn variant(&self, name: &str, settings: Option<Form<'a>>) -> Value {
        settings.map_or(
            json!(name),
            |form| json!({ name: self.under(name, form).fresh() }),
        )
    }

    /// Shows each field of a struct, or the settings of an enum's variant.
    pub fn contents(&self, ui: &mut Ui, value: &mut Value) {
        let variants = self.form.variants().into_iter();
        for (name, form) in variants.filter_map(|(name, form)| Some((name, form?))) {
            match value.get_mut(name) {
                Some(settings @ Value::Object(_)) => self.under(name, form).contents(ui, settings),
                Some(setting) => self.under(name, form).row(ui, name, setting),
                None => {}
            }
        }
        for (key, form) in self.form.fields() {
            self.under(key, form).entry(ui, key, value);
        }
    }

    /// Shows `table[key]`. A key that is left out shows its default, and stays out until edited.
    pub fn entry(&self, ui: &mut Ui, key: &str, table: &mut Value) {
        let before = table.get(key).cloned().unwrap_or_else(|| self.left_out());
        let mut value = before.clone();
        ui.push_id(key, |ui| self.row(ui, key, &mut value));
        if value != before {
            table[key] = value;
        }
    }

    fn left_out(&self) -> Value {
        match self.form.default_value() {
            Value::Null if self.form.is_optional() => Value::Null,
            Value::Null if self.form.fields().next().is_some() => json!({}),
            Value::Null => self.fresh(),
            default => default.clone(),
        }
    }

    fn row(&self, ui: &mut Ui, key: &str, value: &mut Value) {
        if self.form.fields().next().is_some() {
            let section = CollapsingState::load_with_default_open(ui.ctx(), ui.id(), false);
            let section = section.show_header(ui, |ui| self.name(ui, key, value));
            section.body(|ui| {
                self.help(ui);
                if !value.is_null() {
                    self.contents(ui, value);
                }
            });
            return;
        }
        ui.horizontal(|ui| {
            self.name(ui, key, value);
            self.editor(ui, value);
        });
        self.help(ui);
        if value.is_object() {
            ui.indent(key, |ui| self.contents(ui, value));
        }
    }

    /// The key, with a checkbox if the value may be absent.
    fn name(&self, ui: &mut Ui, key: &str, value: &mut Value) {
        let key = RichText::new(key).strong();
        let mut present = !value.is_null();
        if !self.form.is_optional() {
            ui.label(key);
        } else if ui.checkbox(&mut present, key).changed() {
            // What is switched off comes back as it was.
            let id = ui.id().with("shelved");
            ui.data_mut(|data| std::mem::swap(data.get_temp_mut_or_default(id), value));
            if !present {
                *value = Value::Null;
            } else if value.is_null() {
                *value = self.fresh();
            }
        }
    }

    fn help(&self, ui: &mut Ui) {
        if !self.form.help().is_empty() {
            ui.label(RichText::new(self.form.help().replace('\n', " ")).italics());
        }
    }

    fn editor(&self, ui: &mut Ui, value: &mut Value) {
        let variants = self.form.variants();
        let is_chosen = |name: &str| *value == name || value.get(name).is_some();
        if let Some(&(chosen, _)) = variants.iter().find(|(name, _)| is_chosen(name)) {
            ComboBox::from_id_salt("variant")
                .selected_text(chosen)
                .show_ui(ui, |ui| {
                    for (name, settings) in variants {
                        let choice = ui.selectable_label(name == chosen, name);
                        if choice.on_hover_text(self.form.variant_help(name)).clicked()
                            && name != chosen
                        {
                            *value = self.variant(name, settings);
                        }
                    }
                });
        } else if let Some(number) = value.as_f64() {
            self.number(ui, number, value);
        } else if let Value::Bool(on) = value {
            ui.checkbox(on, "");
        } else if let Value::String(text) = value {
            ui.text_edit_singleline(text);
        }
    }

    fn number(&self, ui: &mut Ui, mut number: f64, value: &mut Value) {
        let [least, most] = self.form.range();
        let whole = self.form.allows("integer");
        let speed = if whole {
            WHOLE_DRAG
        } else {
            number.abs().max(LEAST_DRAG_SCALE) * DRAG_SHARE
        };
        let drag = DragValue::new(&mut number)
            .range(least.unwrap_or(f64::MIN)..=most.unwrap_or(f64::MAX))
            .clamp_existing_to_range(false)
            .update_while_editing(false)
            .speed(speed)
            .custom_formatter(|number, _| (number as f32).to_string());
        if ui.add(drag).changed() && number.is_finite() {
            *value = if whole {
                json!(number.round() as i64)
            } else {
                json!(number)
            };
        }
        ui.label(self.form.unit());
    }
}
