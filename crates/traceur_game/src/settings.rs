//! The player's own settings. None of them reaches the simulation's rules.
//!
//! Each one's name, help, range and unit are declared once, here, for both the file and the menu.

use std::{collections::BTreeMap, path::Path, sync::LazyLock};

use bevy::{prelude::*, window::WindowMode};
use bevy_traceur::{Controls, Preferences, sound::Sounds};
use schemars::{JsonSchema, Schema, schema_for};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use traceur::motion::{
    Buttons,
    file::{self, FileError, Form, Source},
};

use crate::{
    rules,
    store::{self, Store},
    warnings::Warnings,
};

/// The newest version of the file's format.
const FORMAT: u32 = 1;

pub fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, apply.run_if(resource_changed::<Settings>));
}

#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    #[schemars(range(min = 1, max = FORMAT))]
    format: u32,
    /// How far the view turns when the mouse moves.
    #[schemars(title = "Mouse speed", range(min = 5, max = 400), extend("unit" = "%"))]
    mouse: i16,
    /// How fast a stick turns the view.
    #[schemars(title = "Stick speed", range(min = 25, max = 300), extend("unit" = "%"))]
    stick: i16,
    /// Pushing forward looks down.
    #[schemars(title = "Invert look")]
    invert: bool,
    /// Whether sprinting lasts while its button is held, or until the next press.
    #[schemars(title = "Sprint", extend("false" = "Hold", "true" = "Toggle"))]
    toggle_sprint: bool,
    /// Whether crouching lasts while its button is held, or until the next press.
    #[schemars(title = "Crouch", extend("false" = "Hold", "true" = "Toggle"))]
    toggle_crouch: bool,
    /// How loud every sound is.
    #[schemars(title = "Volume", range(min = 0, max = 100), extend("unit" = "%"))]
    volume: i16,
    /// Fills the screen, with no border.
    #[schemars(title = "Full screen")]
    full_screen: bool,
    /// Your best run races you, from the next start.
    #[schemars(title = "Ghost")]
    pub ghost: bool,
    /// Widens or narrows the view that each level has.
    #[schemars(title = "Field of view", range(min = -20, max = 40), extend("unit" = "°"))]
    field_of_view: i16,
    /// How much jumps and landings bob the view.
    #[schemars(title = "Bob", range(min = 0, max = 200), extend("unit" = "%"))]
    spring: i16,
    /// How much the view tilts as you speed up, slow down and turn.
    #[schemars(title = "Lean", range(min = 0, max = 200), extend("unit" = "%"))]
    lean: i16,
    /// How far the view rolls away from a wall that you run along.
    #[schemars(title = "Wall roll", range(min = 0, max = 200), extend("unit" = "%"))]
    wall_roll: i16,
    /// How much speed widens the view.
    #[schemars(title = "Speed zoom", range(min = 0, max = 200), extend("unit" = "%"))]
    widen: i16,
    /// How much a dash, a slide or a wall-run jolts the view wider.
    #[schemars(title = "Dash zoom", range(min = 0, max = 200), extend("unit" = "%"))]
    kick: i16,
    /// The lines of a bindings file.
    pub bindings: BTreeMap<String, Vec<String>>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            format: FORMAT,
            mouse: 100,
            stick: 100,
            invert: false,
            toggle_sprint: false,
            toggle_crouch: false,
            volume: 100,
            full_screen: false,
            ghost: true,
            field_of_view: 0,
            spring: 100,
            lean: 100,
            wall_roll: 100,
            widen: 100,
            kick: 100,
            bindings: default(),
        }
    }
}

impl Settings {
    /// The key and the form of each setting that has a title, and so a place in the menu.
    pub fn listed() -> impl Iterator<Item = (&'static str, Form<'static>)> {
        static SCHEMA: LazyLock<Schema> = LazyLock::new(|| schema_for!(Settings));
        let fields = Form::new(&SCHEMA).fields();
        fields.filter(|(_, form)| form.text("title").is_some())
    }

    pub fn get(&self, key: &str) -> Value {
        json!(self)[key].take()
    }

    /// These settings with one changed, unless the value is not of its type.
    pub fn with(&self, key: &str, value: Value) -> Option<Self> {
        let mut all = json!(self);
        all[key] = value;
        serde_json::from_value(all).ok()
    }

    /// Those on file, and the controls that they make. Without a usable file, the defaults.
    pub fn load(store: &Store, warnings: &mut Warnings) -> (Self, Controls) {
        let loaded = (store.settings.as_ref()).map(|path| store::load(path, read, warnings));
        let loaded = loaded.and_then(|loaded| warnings.unless(loaded)?);
        loaded.unwrap_or_else(|| (default(), rules::controls()))
    }

    fn write(&self, path: &Path, warnings: &mut Warnings) -> Result<(), FileError> {
        // The file may have been damaged, or replaced by a newer game's, since it was loaded.
        store::load(path, read, warnings)?;
        store::make_room(path)?;
        file::write(
            path,
            toml::to_string(self).expect("settings are plain data"),
        )
    }
}

fn read(path: &Path) -> Result<(Settings, Controls), FileError> {
    let source = Source::read(path)?;
    let settings = (source.toml()).map_err(|error| source.too_new(FORMAT).unwrap_or(error))?;
    Ok((settings, rules::controls().rebound_in(&source, "bindings")?))
}

/// Takes up these settings, and keeps them on file.
pub fn change(world: &mut World, settings: Settings) {
    let path = world.resource::<Store>().settings.clone();
    if world
        .resource_mut::<Settings>()
        .set_if_neq(settings.clone())
        && let Some(path) = path
    {
        let mut warnings = world.resource_mut::<Warnings>();
        if let Err(error) = settings.write(&path, &mut warnings) {
            warnings.add(format!("The settings were not kept: {error}"));
        }
    }
}

fn apply(
    settings: Res<Settings>,
    player: Single<(&mut Preferences, &mut Controls)>,
    mut sounds: ResMut<Sounds>,
    mut windows: Query<&mut Window>,
) {
    let (mut preferences, controls) = player.into_inner();
    let share = |percent: i16| f32::from(percent) / 100.0;
    *preferences = Preferences {
        mouse: share(settings.mouse),
        stick: share(settings.stick),
        invert: settings.invert,
        field_of_view: settings.field_of_view.into(),
        spring: share(settings.spring),
        lean: share(settings.lean),
        wall_roll: share(settings.wall_roll),
        widen: share(settings.widen),
        kick: share(settings.kick),
    };
    let mut toggles = Buttons::NONE;
    toggles.set(Buttons::SPRINT, settings.toggle_sprint);
    toggles.set(Buttons::CROUCH, settings.toggle_crouch);
    (controls.map_unchanged(|controls| &mut controls.toggles)).set_if_neq(toggles);
    // Squared, so that equal steps sound more nearly equal.
    sounds.volume = share(settings.volume).powi(2);
    for mut window in &mut windows {
        window.mode = match settings.full_screen {
            true => WindowMode::BorderlessFullscreen(MonitorSelection::Current),
            false => WindowMode::Windowed,
        };
    }
}
