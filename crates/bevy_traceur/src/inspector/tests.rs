//! Works the panel as a user does: finds its words in what egui draws, and clicks and types there.

use std::{fs, sync::Arc};

use bevy::prelude::{Deref, DerefMut};
use bevy_egui::egui::{
    Context, Event, Key, Modifiers, PointerButton, Pos2, RawInput, Rect, Shape, Ui, vec2,
};
use serde::Deserialize;
use serde_json::{Value, json};
use traceur::motion::{Tuning, camera::View};

use super::{form::Field, panel::Panel};
use crate::{TuningFile, tests::own_move};

/// Something that draws itself with egui.
pub(super) trait Screen {
    fn show(&mut self, ui: &mut Ui);
}

#[derive(Deref, DerefMut)]
pub(super) struct Desk<S> {
    #[deref]
    screen: S,
    context: Context,
    /// What was drawn last, in order.
    pub words: Vec<(String, Pos2)>,
}

struct Tuner {
    panel: Panel,
    tuning: Arc<Tuning>,
    file: Option<TuningFile>,
}

impl Screen for Tuner {
    fn show(&mut self, ui: &mut Ui) {
        let saved = self.panel.ui(ui, &mut self.tuning, self.file.as_ref());
        self.file = saved.or(self.file.take());
    }
}

fn tuner(tuning: Tuning, file: Option<TuningFile>) -> Desk<Tuner> {
    let (panel, tuning) = (Panel::default(), Arc::new(tuning));
    Desk::showing(Tuner {
        panel,
        tuning,
        file,
    })
}

fn press(key: Key) -> Event {
    Event::Key {
        key,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers: Modifiers::NONE,
    }
}

impl<S: Screen> Desk<S> {
    pub fn showing(screen: S) -> Self {
        let (context, words) = (Context::default(), Vec::new());
        context.all_styles_mut(|style| style.animation_time = 0.0);
        let mut desk = Self {
            screen,
            context,
            words,
        };
        desk.send([]);
        desk
    }

    /// Gives each event a frame, then lets the layout settle.
    pub fn send(&mut self, events: impl IntoIterator<Item = Event>) {
        for event in events.into_iter().map(Some).chain([None, None, None]) {
            let input = RawInput {
                screen_rect: Some(Rect::from_min_size(Pos2::ZERO, vec2(600.0, 20_000.0))),
                events: Vec::from_iter(event),
                ..RawInput::default()
            };
            let output = self.context.run_ui(input, |ui| self.screen.show(ui));
            let texts = output
                .shapes
                .into_iter()
                .filter_map(|clipped| match clipped.shape {
                    Shape::Text(text) => Some((
                        text.galley.text().to_owned(),
                        text.visual_bounding_rect().center(),
                    )),
                    _ => None,
                });
            self.words = texts.collect();
        }
    }

    pub fn find(&self, word: &str) -> usize {
        let found = self.words.iter().position(|(text, _)| text == word);
        found.unwrap_or_else(|| panic!("no `{word}` among {:?}", self.words))
    }

    pub fn click_at(&mut self, pos: Pos2) {
        let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
        let click = [true, false].map(|pressed| Event::PointerButton {
            pos,
            button,
            pressed,
            modifiers,
        });
        self.send([Event::PointerMoved(pos)].into_iter().chain(click));
    }

    /// Clicks the topmost drawing of a word: an open dropdown is drawn last.
    pub fn click(&mut self, word: &str) {
        let topmost = self.words.iter().rfind(|(text, _)| text == word);
        self.click_at(topmost.expect(word).1);
    }

    /// Clicks the arrow at the left of a top-level section.
    fn open(&mut self, section: &str) {
        self.click_at(Pos2::new(8.0, self.words[self.find(section)].1.y));
    }

    /// Types into the number that follows the first `key`.
    pub fn enter(&mut self, key: &str, number: &str) {
        self.click_at(self.words[self.find(key) + 1].1);
        self.write(number);
    }

    /// Types into whatever has the focus, and presses Enter.
    pub fn write(&mut self, text: &str) {
        self.send([Event::Text(text.to_owned()), press(Key::Enter)]);
    }

    pub fn write_at_end(&mut self, text: &str) {
        self.send([press(Key::End)]);
        self.write(text);
    }

    /// Clicks the arrow of a list's first element.
    pub fn open_within(&mut self, element: &str, list: &str) {
        let row = self.words[self.find(list)..]
            .iter()
            .find(|it| it.0 == element);
        self.click_at(Pos2::new(26.0, row.expect(element).1.y));
    }

    pub fn shows(&self, part: &str) -> bool {
        self.words.iter().any(|(text, _)| text.contains(part))
    }
}

fn preset(name: &str) -> Tuning {
    Tuning::preset(name).unwrap()
}

#[test]
fn the_dropdown_switches_preset() {
    let mut desk = tuner(preset("momentum"), None);
    desk.click("momentum");
    desk.click("blade");
    assert_eq!(*desk.tuning, preset("blade"));
}

#[test]
fn a_setting_shows_its_unit_and_help_and_applies_at_once() {
    let mut desk = tuner(preset("momentum"), None);
    desk.open("body");
    let form = Tuning::form()
        .field("body")
        .unwrap()
        .field("radius")
        .unwrap();
    let row = desk.find("radius");
    let texts = [1, 2, 3].map(|next| desk.words[row + next].0.as_str());
    assert_eq!(texts, ["0.4", "m", &form.help().replace('\n', " ")]);
    desk.enter("radius", "0.35");
    assert_eq!(desk.tuning.body.radius, 0.35);
    assert!(desk.shows("edited"));
}

#[test]
fn checkboxes_switch_abilities_and_dropdowns_choose_variants() {
    let mut desk = tuner(preset("blade"), None);
    desk.click("slide");
    assert_eq!(desk.tuning.slide, None);
    desk.click("slide");
    assert_eq!(*desk.tuning, preset("blade"));
    desk.open("camera");
    desk.click("first_person");
    desk.click("orbit");
    assert_eq!(desk.tuning.camera.view, View::Orbit);
}

#[test]
fn a_contradiction_is_shown_and_not_applied() {
    let mut desk = tuner(preset("momentum"), None);
    desk.open("crouch");
    desk.enter("height", "2.5");
    assert!(desk.shows("Not applied") && desk.shows("crouch.height") && desk.shows("body.height"));
    assert_eq!(*desk.tuning, preset("momentum"));
    desk.enter("height", "1.2");
    assert!(!desk.shows("Not applied"));
    assert_eq!(json!(*desk.tuning)["crouch"]["height"], json!(1.2_f32));
}

#[test]
fn saving_keeps_the_comments_of_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.toml");
    let text = "# Heavy.\nextends = \"momentum\"\n\n[body]\nradius = 0.45 # fits the doors\n";
    fs::write(&path, text).unwrap();
    let load = || Tuning::load(path.to_str().unwrap(), &[]).unwrap();
    let mut desk = tuner(load(), Some(TuningFile::new(&path)));
    desk.open("body");
    desk.enter("radius", "0.3");
    desk.click("Save");
    assert_eq!(
        fs::read_to_string(&path).unwrap(),
        text.replace("0.45", "0.3")
    );
    assert_eq!(load(), *desk.tuning);
}

#[test]
fn a_games_own_move_is_shown_and_survives_edits_and_presets() {
    let mut desk = tuner(
        own_move::registry().equip(preset("momentum")).unwrap(),
        None,
    );
    desk.open("rocket");
    assert!(desk.shows("How fast it rises.") && desk.shows("momentum"));
    assert_eq!(desk.words[desk.find("speed") + 1].0, "3");
    desk.enter("speed", "8");
    desk.click("momentum");
    desk.click("blade");
    let wanted = own_move::registry().load("blade", &["custom.rocket.speed=8.0".into()]);
    assert_eq!(*desk.tuning, wanted.unwrap());
}

/// Every checkbox and every choice of every dropdown must give a value of the right shape.
#[test]
fn every_choice_can_be_built_from_the_schema_alone() {
    fn choices(field: &Field) -> Vec<Value> {
        let mut all = vec![field.fresh()];
        for (name, settings) in field.form.variants() {
            all.push(field.variant(name, settings));
            let inner = settings
                .into_iter()
                .flat_map(|form| choices(&field.under(name, form)));
            all.extend(inner.map(|choice| json!({ name: choice })));
        }
        for (key, form) in field.form.fields() {
            all.extend(choices(&field.under(key, form)).into_iter().map(|choice| {
                let mut whole = field.fresh();
                whole[key] = choice;
                whole
            }));
        }
        all
    }
    let all = choices(&Field::new(Tuning::form()));
    assert!(all.iter().any(|tuning| tuning["camera"]["view"] == "orbit"));
    for tuning in all {
        Tuning::deserialize(&tuning).unwrap_or_else(|error| panic!("{error} in {tuning}"));
    }
}
