//! The workshop: a draft of one enemy, weapon, pattern or shared value, which applies whenever it is sound.

mod edits;
#[cfg(test)]
mod tests;
mod trial;

use std::sync::Arc;

use bevy_egui::egui::{Button, ScrollArea, TextEdit, Ui};
use schemars::Schema;
use serde_json::{Value, json};
use traceur::{
    PlayerId, World,
    combat::{Definitions, Section},
    motion::file::Form,
};

use self::{edits::Edits, trial::Trial};
use super::{
    form::{Field, dropdown},
    save_bar::SaveBar,
};

const NAME_WIDTH_PIXELS: f32 = 140.0;

#[derive(Default)]
pub(super) struct Workshop {
    /// The name that is open in each section.
    chosen: [String; Section::ALL.len()],
    new_name: String,
    draft: Option<Draft>,
    edits: Edits,
    trial: Trial,
    bar: SaveBar,
}

struct Draft {
    section: Section,
    name: String,
    /// What it began from. When the world has other definitions, it starts again.
    basis: Arc<Definitions>,
    schema: Schema,
    value: Value,
}

impl Workshop {
    /// Edits one section of the world's definitions. What is tried out appears before `player`.
    pub fn ui(
        &mut self,
        ui: &mut Ui,
        section: Section,
        world: &mut World,
        player: Option<PlayerId>,
    ) {
        let mut draft = self.open(section, world);
        let before = (draft.name.clone(), draft.value.clone());
        let definitions = world.definitions().clone();
        ui.horizontal(|ui| {
            let chosen = &mut self.chosen[section as usize];
            if let Some(name) = dropdown(ui, "definition", chosen, definitions.names(section)) {
                *chosen = name.to_owned();
            }
            (self.trial).ui(ui, section, &draft.name, world, player);
        });
        ui.horizontal(|ui| self.creation(ui, &mut draft));
        let suggestion = self.edits.suggestion(&definitions);
        let save = |path: &std::path::Path| self.edits.save(world, path);
        self.bar.ui(ui, suggestion, |_| false, save);
        let scroll = ScrollArea::vertical().id_salt((section.key(), &draft.name));
        scroll.auto_shrink(false).show(ui, |ui| {
            ui.push_id((section.key(), before.0.clone()), |ui| draft.settings(ui));
        });

        if (&draft.name, &draft.value) != (&before.0, &before.1) {
            let applied = self.edits.apply(world, section, &draft.name, &draft.value);
            self.bar.edited(applied.err().map(|error| error.cause));
            draft.basis = world.definitions().clone();
        }
        self.draft = Some(draft);
    }

    /// The draft that was being worked on, if it is still the one that is wanted.
    fn open(&mut self, section: Section, world: &World) -> Draft {
        let (definitions, chosen) = (world.definitions(), &mut self.chosen[section as usize]);
        let is_wanted = |draft: &Draft| {
            (draft.section, &draft.name) == (section, &*chosen)
                && Arc::ptr_eq(&draft.basis, definitions)
        };
        if let Some(draft) = self.draft.take().filter(is_wanted) {
            return draft;
        }
        if definitions.names(section).all(|name| name != chosen) {
            *chosen = (definitions.names(section).next().unwrap_or_default()).to_owned();
        }
        self.bar.restarted();
        let written = definitions.written(section, chosen);
        Draft {
            section,
            name: chosen.clone(),
            basis: definitions.clone(),
            schema: section.schema(&world.level().registry),
            value: written.map(|(_, value)| value).unwrap_or_default(),
        }
    }

    /// Begins a definition under a name that is not taken, from nothing or from the open one.
    fn creation(&mut self, ui: &mut Ui, draft: &mut Draft) {
        let field = TextEdit::singleline(&mut self.new_name).hint_text("new name");
        ui.add(field.desired_width(NAME_WIDTH_PIXELS));
        let name = self.new_name.trim().to_owned();
        let is_free = !name.is_empty() && (draft.basis.names(draft.section)).all(|it| it != name);
        let [new, copy] = ["New", "Copy"].map(|verb| ui.add_enabled(is_free, Button::new(verb)));
        if new.clicked() {
            draft.value = Field::new(Form::new(&draft.schema)).fresh();
        }
        if new.clicked() || copy.clicked() {
            self.chosen[draft.section as usize].clone_from(&name);
            draft.name = name;
            self.new_name.clear();
        }
    }
}

impl Draft {
    fn settings(&mut self, ui: &mut Ui) {
        let states = self.value["states"].as_array().into_iter().flatten();
        let states = states.filter_map(|state| Some(("state", state["name"].as_str()?.to_owned())));
        let defined = Section::ALL.into_iter().flat_map(|section| {
            let names = self.basis.names(section);
            names.map(move |name| (section.noun(), name.to_owned()))
        });
        // A shared value is itself a plain number.
        let names = defined.chain(states);
        let names: Vec<_> = names.filter(|_| self.section != Section::Values).collect();
        let field = Field {
            names: &names,
            ..Field::new(Form::new(&self.schema))
        };
        if field.form.fields().next().is_some() {
            field.contents(ui, &mut self.value);
        } else {
            let (key, mut holder) = (self.section.noun(), json!({}));
            holder[key] = self.value.take();
            field.entry(ui, key, &mut holder);
            self.value = holder[key].take();
        }
    }
}
