//! The tuning panel: a draft of the player's tuning, which applies whenever it is sound.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{self, Align2, ComboBox, ScrollArea, Ui},
};
use bevy_enhanced_input::prelude::ActionSources;
use serde::Deserialize;
use serde_json::{Value, json};
use traceur::motion::{
    PRESETS, Registry, Tuning,
    file::{self, FileError, Source},
};

use super::{Inspector, form::Field, graph::speed_graph, history::History};
use crate::{Player, PlayerCamera, TuningFile};

const WIDTH_PIXELS: f32 = 360.0;
const MARGIN_PIXELS: f32 = 8.0;
/// Where a tuning that came from no file is offered to be saved.
const NEW_FILE: &str = "tuning.toml";
/// The table that holds the settings of a game's own moves.
const CUSTOM: &str = "custom";

pub(super) struct Panel {
    presets: Vec<(&'static str, Value)>,
    /// The tuning that the draft began as. When the player's is another, the draft starts again.
    basis: Option<Arc<Tuning>>,
    draft: Value,
    /// Why the draft is not applied.
    refusal: Option<String>,
    path: Option<String>,
    /// What came of the last save.
    outcome: String,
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
            refusal: None,
            path: None,
            outcome: String::new(),
        }
    }
}

pub(super) fn show(
    (inspector, history): (Res<Inspector>, Res<History>),
    mut panel: Local<Panel>,
    mut contexts: EguiContexts,
    camera: Single<&PlayerCamera>,
    mut players: Query<(&mut Player, Option<&TuningFile>)>,
    sources: Option<ResMut<ActionSources>>,
    mut commands: Commands,
) -> Result {
    let context = contexts.ctx_mut()?;
    if let Some(mut sources) = sources {
        sources.keyboard = !(inspector.panel && context.text_edit_focused());
    }
    let (true, Ok((mut player, file))) = (inspector.panel, players.get_mut(camera.player)) else {
        return Ok(());
    };
    let height = context.content_rect().height() - 4.0 * MARGIN_PIXELS;
    let window = egui::Window::new("Tuning")
        .title_bar(false)
        .anchor(Align2::RIGHT_TOP, [-MARGIN_PIXELS, MARGIN_PIXELS])
        .fixed_size([WIDTH_PIXELS, height]);
    context.set_theme(egui::Theme::Light);
    window.show(context, |ui| {
        speed_graph(ui, &history);
        let mut tuning = player.tuning.clone();
        if let Some(saved) = panel.ui(ui, &mut tuning, file) {
            commands.entity(camera.player).insert(saved);
        }
        if !Arc::ptr_eq(&tuning, &player.tuning) {
            player.tuning = tuning;
        }
    });
    Ok(())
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
            (self.basis, self.draft, self.refusal) = (Some(tuning.clone()), json!(**tuning), None);
        }
        let before = self.draft.clone();
        self.preset_dropdown(ui);
        let saved = self.save_row(ui, tuning, file);
        // In a scope of its own, so that the widgets after it keep their ids as it comes and goes.
        ui.scope(|ui| {
            if let Some(refusal) = &self.refusal {
                ui.colored_label(
                    ui.visuals().error_fg_color,
                    format!("Not applied: {refusal}"),
                );
            } else if !self.outcome.is_empty() {
                ui.label(&self.outcome);
            }
        });
        ui.separator();
        let registry = tuning.moves.registry().clone();
        ScrollArea::vertical()
            .auto_shrink(false)
            .show(ui, |ui| self.settings(ui, &registry));

        if self.draft != before {
            self.refusal = checked(&self.draft, &registry)
                .map(|sound| *tuning = Arc::new(sound))
                .err();
            self.basis = Some(tuning.clone());
            self.outcome.clear();
        }
        saved
    }

    fn settings(&mut self, ui: &mut Ui, registry: &Registry) {
        let examples = self.presets.iter().map(|(_, preset)| preset).collect();
        let whole = Field {
            form: Tuning::form(),
            examples,
        };
        for (key, form) in whole.form.fields().filter(|&(key, _)| key != CUSTOM) {
            whole.under(key, form).entry(ui, key, &mut self.draft);
        }
        for (name, form) in registry.forms() {
            let field = Field {
                form,
                examples: Vec::new(),
            };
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
        let text = self.path.get_or_insert_with(|| {
            followed.map_or(NEW_FILE.to_owned(), |path| path.display().to_string())
        });
        let path = PathBuf::from(&*text);
        // A file that the tuning did not come from is someone's other work: the button says so.
        let verb = if path.exists() && followed != Some(&path) {
            "Overwrite"
        } else {
            "Save"
        };
        let row = ui.horizontal(|ui| {
            let button = ui.add_enabled(self.refusal.is_none(), egui::Button::new(verb));
            ui.text_edit_singleline(text);
            button.clicked()
        });
        let saved = row.inner.then(|| save(tuning, &path))?;
        self.outcome = match &saved {
            Ok(()) => format!("Saved {}", path.display()),
            Err(error) => error.to_string(),
        };
        // The file now holds the command line's overrides too, so it is followed without them.
        saved.ok().map(|()| TuningFile::new(path))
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
