//! The save button, its file's name, and what came of the last edit or save.

use std::path::{Path, PathBuf};

use bevy_egui::egui::{Button, Ui};
use traceur::motion::file::FileError;

#[derive(Default)]
pub(super) struct SaveBar {
    /// Why the draft is not applied.
    refusal: Option<String>,
    /// The file's name, once it has been typed over.
    path: Option<String>,
    /// What came of the last save.
    outcome: String,
}

impl SaveBar {
    /// Notes an edit, and why it was refused if it was.
    pub fn edited(&mut self, refusal: Option<String>) {
        self.refusal = refusal;
        self.outcome.clear();
    }

    /// Notes that the draft has started again from what is in play.
    pub fn restarted(&mut self) {
        self.refusal = None;
    }

    /// `save` says which files it wrote. After it has, this gives the file that was named.
    pub fn ui(
        &mut self,
        ui: &mut Ui,
        suggestion: String,
        would_overwrite: impl Fn(&Path) -> bool,
        save: impl FnOnce(&Path) -> Result<String, FileError>,
    ) -> Option<PathBuf> {
        let mut text = self.path.clone().unwrap_or(suggestion);
        let path = PathBuf::from(&text);
        let verb = if would_overwrite(&path) {
            "Overwrite"
        } else {
            "Save"
        };
        let row = ui.horizontal(|ui| {
            let button = ui.add_enabled(self.refusal.is_none(), Button::new(verb));
            if ui.text_edit_singleline(&mut text).changed() {
                self.path = Some(text);
            }
            button.clicked()
        });
        let saved = row.inner.then(|| save(&path));
        match &saved {
            Some(Ok(files)) => self.outcome = format!("Saved {files}"),
            Some(Err(error)) => self.outcome = error.to_string(),
            None => {}
        }
        // In a scope of its own, so that the widgets after it keep their ids as it comes and goes.
        ui.scope(|ui| {
            if let Some(refusal) = &self.refusal {
                let colour = ui.visuals().error_fg_color;
                ui.colored_label(colour, format!("Not applied: {refusal}"));
            } else if !self.outcome.is_empty() {
                ui.label(&self.outcome);
            }
        });
        ui.separator();
        saved?.ok().map(|_| path)
    }
}
