//! Adding moves without forking.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use schemars::{Schema, schema_for};

use crate::file::{FileError, Form, Source, unknown};
use crate::moves::custom::AnyMove;
use crate::{Abilities, Buttons, Move, Tuning};

/// A game's own moves, by name. Each gets a button, an ability and a table in tuning files.
#[derive(Clone, Debug, Default)]
pub struct Registry {
    entries: Vec<Entry>,
}

#[derive(Clone, Debug)]
struct Entry {
    name: &'static str,
    schema: Schema,
    build: fn(Option<&serde_json::Value>) -> serde_json::Result<Arc<dyn AnyMove>>,
}

/// A registry's moves, built with one tuning's settings.
#[derive(Clone, Default)]
pub struct Moves {
    registry: Registry,
    pub(crate) built: Vec<Arc<dyn AnyMove>>,
}

impl Registry {
    /// This registry with one more move.
    ///
    /// # Panics
    /// If a move or a built-in button already has its name, or there are already
    /// [`Buttons::CUSTOM_COUNT`] moves.
    pub fn with_move<M: Move>(mut self) -> Self {
        assert!(
            self.button(M::NAME).is_none(),
            "the name `{}` is taken",
            M::NAME
        );
        assert!(
            self.entries.len() < Buttons::CUSTOM_COUNT as usize,
            "`{}` is one move too many",
            M::NAME
        );
        self.entries.push(Entry {
            name: M::NAME,
            schema: schema_for!(M),
            build: |settings| {
                Ok(Arc::new(
                    settings
                        .map(M::deserialize)
                        .transpose()?
                        .unwrap_or_default(),
                ))
            },
        });
        self
    }

    /// Every button with its name: the built-in ones, then one for each move.
    pub fn buttons(&self) -> impl Iterator<Item = (&'static str, Buttons)> {
        let own = self
            .entries
            .iter()
            .zip(0..)
            .map(|(entry, index)| (entry.name, Buttons::custom(index)));
        Buttons::NAMED.into_iter().chain(own)
    }

    /// The button of this name.
    pub fn button(&self, name: &str) -> Option<Buttons> {
        self.buttons()
            .find(|named| named.0 == name)
            .map(|named| named.1)
    }

    /// Every ability with its name: the built-in ones, then one for each move.
    pub fn abilities(&self) -> impl Iterator<Item = (&'static str, Abilities)> {
        let own = self.entries.iter().zip(0..);
        let own = own.map(|(entry, index)| (entry.name, Abilities::custom(index)));
        Abilities::NAMED.into_iter().chain(own)
    }

    /// The ability that switches the move of this name on and off.
    pub fn ability(&self, name: &str) -> Option<Abilities> {
        let found = self.abilities().find(|named| named.0 == name);
        found.map(|named| named.1)
    }

    /// Each move's name, and the ranges, units and help of its settings.
    pub fn forms(&self) -> impl Iterator<Item = (&'static str, Form<'_>)> {
        self.entries
            .iter()
            .map(|entry| (entry.name, Form::new(&entry.schema)))
    }

    /// As [`Tuning::load`], for a tuning that has these moves.
    pub fn load(&self, preset_or_path: &str, sets: &[String]) -> Result<Tuning, FileError> {
        let tuning = Tuning::load(preset_or_path, sets)?;
        if Tuning::preset(preset_or_path).is_none() {
            self.check(&Source::read(Path::new(preset_or_path))?)?;
        }
        self.equip(tuning)
    }

    /// Gives a tuning these moves, with the settings in its `custom` table or else their defaults.
    pub fn equip(&self, mut tuning: Tuning) -> Result<Tuning, FileError> {
        let settings = BTreeMap::from([("custom", &tuning.custom)]);
        let text = toml::to_string(&settings).map_err(|error| FileError::new("tuning", error))?;
        let source = Source::new("tuning", text);
        self.check(&source)
            .map_err(|error| FileError::new(error.name, error.cause))?;
        // As a file gives them, so that `8.0` and `8` are the same tuning.
        tuning.custom = source.deserialize::<Tuning>(source.toml_tree()?)?.custom;
        let built = self.entries.iter().map(|entry| {
            (entry.build)(tuning.custom.get(entry.name))
                .map_err(|error| FileError::new(format!("custom.{}", entry.name), error))
        });
        tuning.moves = Moves {
            built: built.collect::<Result<_, _>>()?,
            registry: self.clone(),
        };
        Ok(tuning)
    }

    /// Checks the `custom` table of a tuning file. A program with no moves leaves it to one that has.
    fn check(&self, source: &Source) -> Result<(), FileError> {
        let document = source.toml_tree()?;
        let tables = document
            .get_ref()
            .get("custom")
            .and_then(|custom| custom.get_ref().as_table());
        for (name, settings) in tables
            .into_iter()
            .flatten()
            .filter(|_| !self.entries.is_empty())
        {
            let (span, name) = (name.span(), name.get_ref());
            let Some((_, form)) = self.forms().find(|form| form.0 == name) else {
                return Err(
                    source.error(span, unknown("move", name, self.forms().map(|form| form.0)))
                );
            };
            form.check(source, &format!("custom.{name}"), settings)?;
        }
        Ok(())
    }
}

impl Moves {
    /// The registry that they came from, which can equip a reloaded or edited tuning in turn.
    pub fn registry(&self) -> &Registry {
        &self.registry
    }
}

/// Their settings are compared as the tuning's `custom` table.
impl PartialEq for Moves {
    fn eq(&self, other: &Self) -> bool {
        self.registry.buttons().eq(other.registry.buttons())
    }
}

impl std::fmt::Debug for Moves {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter
            .debug_list()
            .entries(self.registry.forms().map(|form| form.0))
            .finish()
    }
}
