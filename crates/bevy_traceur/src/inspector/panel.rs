//! The tuning panel: a draft of the player's tuning, which applies whenever it is sound.

use std::{path::Path, sync::Arc};

use bevy_egui::egui::{ComboBox, ScrollArea, Ui};
use serde::Deserialize;
use serde_json::{Value, json};
use traceur::motion::{
    PRESETS, Registry, Tuning,
    file::{self, FileError, Source},
};

use super::{form::Field, save_bar::SaveBar};
use crate::TuningFile;

/// Where a tuning that came from no file is offered to be saved.
const NEW_FILE: &str = "tuning.toml";
/// The table that holds the settings of a game's own moves.
const CUSTOM: &str = "custom";

pub(super) struct Panel {
    presets: Vec<(&'static str, Value)>,
    /// The tuning that the draft began as. When the player's is another, the draft starts again.
    basis: Option<Arc<Tuning>>,
    draft: Value,
    bar: SaveBar,
}

impl Default for Panel {
    fn default() -> Self {
        let presets = PRESETS
            .iter()
            .map(|&(name, _)| (name, json!(Tuning::preset(name))));
        Self {
            presets: presets.collect(),
            basis: None,
            draft: Value::Null,
            bar: SaveBar::default(),
        }
    }
}

impl Panel {
    /// Edits `tuning`, which came from `file` if any. After a save, gives the file to follow.
    pub fn ui(
        &mut self,
        ui: &mut Ui,
        tuning: &mut Arc<Tuning>,
        file: Option<&TuningFile>,
    ) -> Option<TuningFile> {
        if !self
            .basis
            .as_ref()
            .is_some_and(|basis| Arc::ptr_eq(basis, tuning))
        {
            (self.basis, self.draft) = (Some(tuning.clone()), json!(**tuning));
            self.bar.restarted();
        }
        let before = self.draft.clone();
        self.preset_dropdown(ui);
        let saved = self.save_row(ui, tuning, file);
        let registry = tuning.moves.registry().clone();
        ScrollArea::vertical()
            .auto_shrink(false)
            .show(ui, |ui| self.settings(ui, &registry));

        if self.draft != before {
            let applied = checked(&self.draft, &registry).map(|sound| *tuning = Arc::new(sound));
            self.bar.edited(applied.err());
            self.basis = Some(tuning.clone());
        }
        saved
    }

    fn settings(&mut self, ui: &mut Ui, registry: &Registry) {
        let examples = self.presets.iter().map(|(_, preset)| preset).collect();
        let whole = Field {
            examples,
            ..Field::new(Tuning::form())
        };
        for (key, form) in whole.form.fields().filter(|&(key, _)| key != CUSTOM) {
            whole.under(key, form).entry(ui, key, &mut self.draft);
        }
        for (name, form) in registry.forms() {
            let field = Field::new(form);
            ui.push_id(CUSTOM, |ui| field.entry(ui, name, &mut self.draft[CUSTOM]));
        }
    }

    fn preset_dropdown(&mut self, ui: &mut Ui) {
        // No preset knows a game's own moves, so picking one leaves their settings alone.
        for (_, preset) in &mut self.presets {
            preset[CUSTOM] = self.draft[CUSTOM].clone();
        }
        let current = self
            .presets
            .iter()
            .find(|(_, preset)| *preset == self.draft);
        let current = current.map_or("edited", |&(name, _)| name);
        ComboBox::from_label("preset")
            .selected_text(current)
            .show_ui(ui, |ui| {
                for (name, preset) in &self.presets {
                    ui.selectable_value(&mut self.draft, preset.clone(), *name);
                }
            });
    }

    fn save_row(
        &mut self,
        ui: &mut Ui,
        tuning: &Tuning,
        file: Option<&TuningFile>,
    ) -> Option<TuningFile> {
        let followed = file.map(TuningFile::path);
        let suggestion = followed.map_or(NEW_FILE.to_owned(), |path| path.display().to_string());
        // A file that the tuning did not come from is someone's other work: the button says so.
        let would_overwrite = |path: &Path| path.exists() && followed != Some(path);
        let write = |path: &Path| save(tuning, path).map(|()| path.display().to_string());
        let saved = self.bar.ui(ui, suggestion, would_overwrite, write);
        // The file now holds the command line's overrides too, so it is followed without them.
        saved.map(TuningFile::new)
    }
}

fn checked(draft: &Value, registry: &Registry) -> Result<Tuning, String> {
    let tuning = Tuning::deserialize(draft).map_err(|error| error.to_string())?;
    match tuning.contradictions().first() {
        Some(found) => Err(format!(
            "`{}` and `{}`: {}",
            found.keys[0], found.keys[1], found.cause
        )),
        None => registry.equip(tuning).map_err(|error| error.cause),
    }
}

/// Edits the file to hold `tuning`. A new one extends the preset that leaves the least to say.
fn save(tuning: &Tuning, path: &Path) -> Result<(), FileError> {
    let starts = match path.exists() {
        true => vec![Source::read(path)?.text],
        false => PRESETS
            .iter()
            .map(|(name, _)| format!("extends = \"{name}\"\n"))
            .collect(),
    };
    let texts: Result<Vec<_>, _> = starts.iter().map(|start| tuning.to_toml(start)).collect();
    let shortest = texts?.into_iter().min_by_key(String::len);
    file::write(path, shortest.unwrap_or_default())
}
