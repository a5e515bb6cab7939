//! What a level says of itself as a whole.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::LazyLock;

use schemars::{JsonSchema, Schema, schema_for};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use traceur_motion::camera::View;
use traceur_motion::file::{FileError, Form, unknown};
use traceur_motion::tuning::PRESETS;

use super::COORDINATE_LIMIT_METRES as FAR;
use super::draft::{Draft, Place};
use super::entities::Keys;
use super::medals::Medals;
use super::path::named_file;
use super::properties::{Property, Strangers};
use super::units::Units;
use crate::combat::Definitions;
use crate::mechanism::Mention;
use crate::{Hue, Kit, Several};

/// The most files of definitions that a level may name.
const FILE_LIMIT: usize = 100;

/// The keys of a level that belong to no entity. A file gives paths from its own folder; once it is
/// loaded, they can be opened as they are.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// How the player moves: a preset's name, or a tuning file.
    pub tuning: Option<String>,
    /// Where the camera sits. Left out, where the tuning puts it.
    pub camera: Option<View>,
    /// What each player begins with.
    pub kit: Kit,
    /// The colour that the world begins in. Left out, the first in the kit, or none.
    pub world_colour: Option<Hue>,
    /// The height below which characters die. Left out, 60 m below the level's lowest point.
    #[schemars(range(min = -2.0 * FAR, max = FAR), extend("unit" = "m"))]
    pub kill_plane: Option<f32>,
    /// The times that earn medals.
    pub medals: Medals,
    /// Sound files, by the names of the events that they are played for.
    pub sounds: BTreeMap<String, PathBuf>,
    /// Files of enemies, patterns and weapons for this level.
    pub definitions: Several<PathBuf>,
}

impl Settings {
    /// Every setting's name, range, unit and help.
    pub fn form() -> Form<'static> {
        Form::new(Self::schema())
    }

    pub(super) fn schema() -> &'static Schema {
        static SCHEMA: LazyLock<Schema> = LazyLock::new(|| schema_for!(Settings));
        &SCHEMA
    }
}

impl Draft<'_> {
    /// Takes the level's settings from among an editor's keys.
    pub fn read_settings(
        &mut self,
        owner: &str,
        properties: Vec<Property>,
        units: Units,
    ) -> Result<(), FileError> {
        let places = properties.iter().map(|each| (each.key.clone(), each.place));
        let places: Vec<_> = places.collect();
        let form = [Settings::form()];
        let keys = self.keys(owner, &form, properties, units, Strangers::Expected)?;
        self.settle(keys, |key| {
            let mut places = places.iter();
            places.rfind(|(written, _)| written.starts_with(key))?.1
        })
    }

    /// Takes the level's settings, which have been checked against their form, and reads the
    /// definitions that they name. `place` tells where a key is written.
    pub fn settle(&mut self, keys: Keys, place: impl Fn(&str) -> Place) -> Result<(), FileError> {
        let settings = Settings::deserialize(Value::from(keys));
        let mut settings = settings.map_err(|error| self.error(None, error))?;
        let find = |key: &str, path: &str| {
            named_file(self.folder(), path).map_err(|cause| self.error(place(key), cause))
        };
        if let Some(tuning) = &mut settings.tuning {
            let presets = PRESETS.map(|preset| preset.0);
            if tuning.contains(['.', '/', '\\']) {
                *tuning = find("tuning", tuning)?.display().to_string();
            } else if !presets.contains(&tuning.as_str()) {
                return Err(self.error(place("tuning"), unknown("preset", tuning, presets)));
            }
        }
        for path in settings.sounds.values_mut() {
            *path = find("sounds", &path.to_string_lossy())?;
        }
        if settings.definitions.len() > FILE_LIMIT {
            let cause = format!("`definitions` names more than the limit of {FILE_LIMIT} files");
            return Err(self.error(place("definitions"), cause));
        }
        for path in &mut settings.definitions.0 {
            *path = find("definitions", &path.to_string_lossy())?;
        }
        let sources = Definitions::read_files(&settings.definitions);
        let sources = sources.map_err(|error| self.error(place("definitions"), error))?;
        if !sources.is_empty() {
            self.definitions = self
                .definitions
                .with(&self.loader.registry, &sources)?
                .into();
        }
        (settings.medals.check()).map_err(|cause| self.error(place("medals"), cause))?;
        let kit = &settings.kit;
        let abilities = kit.abilities.iter().flat_map(|names| names.iter().cloned());
        let weapons = kit.weapons.iter().cloned().map(Mention::Weapon);
        for mention in abilities.map(Mention::Ability).chain(weapons) {
            let checked = self.check_mention(&mention);
            checked.map_err(|cause| self.error(place("kit"), cause))?;
        }
        self.settings = settings;
        Ok(())
    }
}
