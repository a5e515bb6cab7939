//! Widgets for any value that has a JSON schema, so that a new setting needs no code here.

use bevy_egui::egui::{ComboBox, DragValue, RichText, Ui, collapsing_header::CollapsingState};
use serde_json::{Value, json};
use traceur::{combat::Section, motion::file::Form};

/// One pixel of dragging changes a number by this share of itself.
const DRAG_SHARE: f64 = 0.005;
/// A number nearer to zero than this drags as if it were this large.
const LEAST_DRAG_SCALE: f64 = 0.1;
/// One pixel of dragging changes a whole number by this much.
const WHOLE_DRAG: f64 = 0.05;
/// What a piece of text begins as when it must not be empty.
const PLACEHOLDER: &str = "unnamed";
/// A dropdown that is taller than this scrolls.
const MENU_HEIGHT_PIXELS: f32 = 400.0;

/// A value's form, and what other documents of the same type hold in its place. Those give an
/// ability its first numbers when it is switched on.
pub(super) struct Field<'a> {
    pub form: Form<'a>,
    pub examples: Vec<&'a Value>,
    /// What text may refer to: each name, after its kind as a schema's `names` keyword gives it.
    pub names: &'a [(&'a str, String)],
}

impl<'a> Field<'a> {
    pub fn new(form: Form<'a>) -> Self {
        Self {
            form,
            examples: Vec::new(),
            names: &[],
        }
    }

    pub fn under(&self, key: &str, form: Form<'a>) -> Self {
        let examples = self.examples.iter().map(|&example| &example[key]);
        let examples = examples.filter(|example| !example.is_null()).collect();
        Self {
            form,
            examples,
            names: self.names,
        }
    }

    /// A value to start from: the first example, or else the plainest that the form allows.
    pub fn fresh(&self) -> Value {
        if let Some(&example) = self.examples.first() {
            return example.clone();
        }
        if let default @ (Value::Number(_) | Value::String(_)) = self.form.default_value() {
            return default.clone();
        }
        if let Some(&(name, settings)) = self.form.variants().first() {
            return self.variant(name, settings);
        }
        let [least, most] = self.form.range();
        let one = least.unwrap_or(1.0).max(1.0).min(most.unwrap_or(f64::MAX));
        let is_required = |key: &str| self.form.required().any(|required| required == key);
        let required = self.form.fields().filter(|&(key, _)| is_required(key));
        let name = self
            .form
            .text("names")
            .and_then(|kind| self.named(kind).next());
        let plain = [
            ("boolean", json!(false)),
            ("integer", json!(one as i64)),
            ("number", json!(one)),
            ("string", json!(name.unwrap_or(PLACEHOLDER))),
            ("array", json!([])),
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
                Some(setting) => self.under(name, form).row(ui, name, setting, |_| {}),
                None => {}
            }
        }
        for (key, form) in self.form.fields() {
            self.under(key, form).entry(ui, key, value);
        }
    }

    /// Shows `table[key]`. A key that is left out shows its default, and stays out until edited.
    pub fn entry(&self, ui: &mut Ui, key: &str, table: &mut Value) {
        let before = self.in_full(table.get(key).cloned().unwrap_or_else(|| self.left_out()));
        let mut value = before.clone();
        ui.push_id(key, |ui| self.row(ui, key, &mut value, |_| {}));
        if value != before {
            table[key] = value;
        }
    }

    fn left_out(&self) -> Value {
        let is_table = self.form.fields().next().is_some();
        match self.form.default_value() {
            Value::Null if self.form.is_optional() => Value::Null,
            Value::Null if is_table => json!({}),
            // Its fields show their own defaults, and only those that are edited are written.
            Value::Object(_) if is_table && !self.form.is_optional() => self.fresh(),
            Value::Null => self.fresh(),
            default => default.clone(),
        }
    }

    /// A block's bare name stands for the block with no settings given.
    fn in_full(&self, value: Value) -> Value {
        let mut variants = self.form.variants().into_iter();
        match variants.find(|&(name, settings)| value == name && settings.is_some()) {
            Some((name, _)) => json!({ name: {} }),
            None => value,
        }
    }

    fn named(&self, kind: &'a str) -> impl Iterator<Item = &'a str> + use<'a> {
        let names = self.names.iter().filter(move |name| name.0 == kind);
        names.map(|name| name.1.as_str())
    }

    /// `buttons` go at the end of its first line.
    fn row(&self, ui: &mut Ui, key: &str, value: &mut Value, buttons: impl FnOnce(&mut Ui)) {
        if self.form.fields().next().is_some() {
            let section = CollapsingState::load_with_default_open(ui.ctx(), ui.id(), false);
            let section = section.show_header(ui, |ui| {
                self.name(ui, key, value);
                buttons(ui);
            });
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
            buttons(ui);
        });
        self.help(ui);
        if value.is_object() {
            ui.indent("contents", |ui| self.contents(ui, value));
        } else if let Value::Array(items) = value {
            ui.indent("items", |ui| self.items(ui, items));
        }
    }

    fn item(&self) -> Self {
        Self {
            names: self.names,
            ..Self::new(self.form.item(0))
        }
    }

    /// Shows a list's elements, each with buttons that move it and take it out.
    fn items(&self, ui: &mut Ui, items: &mut Vec<Value>) {
        let (field, mut raised, mut removed) = (self.item(), None, None);
        for (index, item) in items.iter_mut().enumerate() {
            let before = field.in_full(item.clone());
            let mut value = before.clone();
            let title = (item["name"].as_str().or(item["to"].as_str())).unwrap_or_default();
            let label = format!("{}. {title}", index + 1);
            let buttons = |ui: &mut Ui| {
                if self.form.length().is_some() {
                    return;
                }
                if index > 0 && ui.small_button("up").clicked() {
                    raised = Some(index);
                }
                if ui.small_button("remove").clicked() {
                    removed = Some(index);
                }
            };
            ui.push_id(index, |ui| {
                field.row(ui, label.trim_end(), &mut value, buttons)
            });
            if value != before {
                *item = value;
            }
        }
        if let Some(index) = raised {
            items.swap(index - 1, index);
        } else if let Some(index) = removed {
            items.remove(index);
        }
    }

    /// A way to add to a list: a choice of blocks, or else a button.
    fn adder(&self, ui: &mut Ui, items: &mut Vec<Value>) {
        let field = self.item();
        if !field.form.variants().is_empty() {
            items.extend(field.choose(ui, "add"));
        } else if self.form.length().is_none() && ui.small_button("add").clicked() {
            items.push(field.fresh());
        }
    }

    /// A dropdown of an enum's variants. Gives a fresh value of one that is picked in place of `shown`.
    fn choose(&self, ui: &mut Ui, shown: &str) -> Option<Value> {
        let mut picked = None;
        let menu = ComboBox::from_id_salt("variant").selected_text(shown);
        menu.height(MENU_HEIGHT_PIXELS).show_ui(ui, |ui| {
            for (name, settings) in self.form.variants() {
                let choice = ui.selectable_label(name == shown, name);
                if choice.on_hover_text(self.form.variant_help(name)).clicked() && name != shown {
                    picked = Some(self.variant(name, settings));
                }
            }
        });
        picked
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
            let help = self.form.help().replace('\n', " ").replace('`', "");
            ui.label(RichText::new(help).italics());
        }
    }

    fn editor(&self, ui: &mut Ui, value: &mut Value) {
        let variants = self.form.variants();
        let is_chosen = |name: &str| *value == name || value.get(name).is_some();
        let is_number = self.form.allows("number") || self.form.allows("integer");
        if let Some(&(chosen, _)) = variants.iter().find(|(name, _)| is_chosen(name)) {
            if let Some(picked) = self.choose(ui, chosen) {
                *value = picked;
            }
        } else if is_number && !value.is_null() {
            if let Some(number) = value.as_f64() {
                self.number(ui, number, value);
            }
            self.shared_value(ui, value);
        } else if let (Some(kind), Some(shown)) = (self.form.text("names"), value.as_str()) {
            if let Some(name) = dropdown(ui, "name", shown, self.named(kind)) {
                *value = json!(name);
            }
        } else if let Value::Array(items) = value {
            self.adder(ui, items);
        } else if let Value::Bool(on) = value {
            ui.checkbox(on, "");
        } else if let Value::String(text) = value {
            ui.text_edit_singleline(text);
        }
    }

    /// Swaps a number for the name of a shared value, and back, where there are any.
    fn shared_value(&self, ui: &mut Ui, value: &mut Value) {
        const PLAIN: &str = "a number";
        let mut names = self.named(Section::Values.noun()).peekable();
        if names.peek().is_none() {
            return;
        }
        let shown = value.as_str().unwrap_or("=");
        match dropdown(ui, "shared", shown, [PLAIN].into_iter().chain(names)) {
            Some(PLAIN) if value.is_string() => *value = self.fresh(),
            Some(PLAIN) | None => {}
            Some(name) => *value = json!(name),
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

/// A dropdown that is as wide as what it shows. Gives the name that is picked.
pub(super) fn dropdown<'a>(
    ui: &mut Ui,
    id: &str,
    shown: &str,
    names: impl Iterator<Item = &'a str>,
) -> Option<&'a str> {
    let mut picked = None;
    let menu = ComboBox::from_id_salt(id).selected_text(shown).width(0.0);
    menu.height(MENU_HEIGHT_PIXELS).show_ui(ui, |ui| {
        for name in names {
            if ui.selectable_label(name == shown, name).clicked() {
                picked = Some(name);
            }
        }
    });
    picked
}
