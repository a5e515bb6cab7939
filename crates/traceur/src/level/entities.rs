//! From the keys and geometry that any format gives to entities, by way of the registry.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use glam::Vec3;
use schemars::{Schema, schema_for};
use serde::Deserialize;
use serde_json::{Map, Value};
use traceur_collide::{Filter, Pose};
use traceur_motion::file::{self, FileError};

use super::draft::{Draft, Place};
use super::limits::{Quota, listed};
use super::path::{local_path, named_file};
use super::{Colour, Level, Material, Piece, colour};
use crate::combat::Section;
use crate::mechanism::{AnyMechanism, Common, Figure, Kind, Mention, Origin};
use crate::{Block, Entity};

/// The furthest that an entity falls as its level is loaded, and how far sunk it may be at first.
const FALL_METRES: f32 = 8.0;
const SUNK_METRES: f32 = 0.05;

/// A class of entity, as the registry has it.
pub(super) type Class = Block<dyn AnyMechanism>;

/// Keys and their values, in metres with Y up.
pub(super) type Keys = Map<String, Value>;

/// The schema of the keys that every entity has.
pub(super) static COMMON: LazyLock<Schema> = LazyLock::new(|| schema_for!(Common));

/// An entity as its file gives it.
pub(super) struct Written<'a> {
    pub class: &'a Class,
    /// The class's settings and the common keys.
    pub keys: Keys,
    /// Where each copy of it goes.
    pub poses: Vec<Pose>,
    /// Its geometry in its own frame, in the draft's materials. With none it has its class's box.
    pub pieces: Vec<Piece>,
    pub place: Place,
    pub origin: Origin,
}

/// An entity that lacks only its colours, which depend on the whole level.
pub(super) struct Unpainted {
    pub mechanism: Arc<dyn AnyMechanism>,
    pub common: Common,
    pub poses: Vec<Pose>,
    pub pieces: Vec<Piece>,
    /// Whether it is put down on whatever is below it.
    pub falls: bool,
    pub place: Place,
    pub origin: Origin,
}

impl Draft<'_> {
    /// Adds an entity, whose copies have been counted against [`Quota::Entities`].
    pub fn add_entity(&mut self, written: Written) -> Result<(), FileError> {
        let items: usize = written.keys.values().map(listed).sum();
        self.reserve(
            written.place,
            Quota::Listed,
            items.saturating_mul(written.poses.len()),
        )?;
        let built = self.build(written.class, written.keys);
        let (mechanism, common) = built.map_err(|cause| self.error(written.place, cause))?;
        self.place_entity(Unpainted {
            mechanism,
            common,
            poses: written.poses,
            pieces: written.pieces,
            falls: false,
            place: written.place,
            origin: written.origin,
        })
    }

    /// As [`Self::add_entity`], for one that is already built.
    pub fn place_entity(&mut self, entity: Unpainted) -> Result<(), FileError> {
        for pose in &entity.poses {
            self.check(entity.place, pose.translation)?;
        }
        self.entities.push(entity);
        Ok(())
    }

    fn build(&self, class: &Class, keys: Keys) -> Result<(Arc<dyn AnyMechanism>, Common), String> {
        let is_own = |(key, _): &(String, Value)| has_field(class.form(), key);
        let (own, common): (Keys, Keys) = keys.into_iter().partition(is_own);
        let unusable = |error| format!("this `{}` cannot be used: {error}", class.name);
        let mechanism = (class.build)(&own.into()).map_err(unusable)?;
        let mut common = Common::deserialize(Value::from(common)).map_err(unusable)?;
        if let Some(model) = &mut common.model {
            named_file(self.folder(), model)?;
            *model = local_path(model)?.into();
        }
        for mention in mechanism.mentions() {
            self.check_mention(&mention)?;
        }
        Ok((mechanism, common))
    }

    /// Refuses what no level could make good. Loose ends within a level are only worth a warning.
    pub fn check_mention(&self, mention: &Mention) -> Result<(), String> {
        let (moves, definitions) = (&self.loader.registry.moves, &self.definitions);
        let abilities = || moves.abilities().map(|named| named.0);
        Err(match mention {
            Mention::Ability(name) if !abilities().any(|known| known == &**name) => {
                file::unknown("ability", name, abilities())
            }
            Mention::Enemy(name) if definitions.enemy_named(name).is_none() => {
                file::unknown("enemy", name, definitions.names(Section::Enemies))
            }
            Mention::Weapon(name) if definitions.weapon_named(name).is_none() => {
                file::unknown("weapon", name, definitions.names(Section::Weapons))
            }
            _ => return Ok(()),
        })
    }
}

impl Unpainted {
    /// Each copy, with those of the level's materials that it uses.
    pub fn paint(
        mut self,
        materials: &[Material],
        palette: &[(String, Colour)],
    ) -> impl Iterator<Item = Arc<Entity>> + use<> {
        let body = self.mechanism.body();
        let mut figure = Figure::default();
        let mut own_ids = BTreeMap::new();
        for id in self
            .pieces
            .iter_mut()
            .flat_map(|piece| &mut piece.materials)
        {
            *id = *own_ids.entry(*id).or_insert_with(|| {
                figure.materials.push(materials[*id as usize].clone());
                figure.materials.len() as u32 - 1
            });
        }
        figure.pieces = self.pieces;
        if figure.pieces.is_empty() && body.kind != Kind::Point {
            figure = Figure::block(body.size, body.colour);
            colour::repaint(&mut figure.materials, palette);
        }
        let mut entity = Entity::with_figure(self.mechanism, Pose::default(), figure);
        (entity.common, entity.origin) = (self.common, self.origin);
        self.poses.into_iter().map(move |pose| {
            let mut copy = entity.clone();
            copy.pose = pose;
            Arc::new(copy)
        })
    }
}

/// Puts down each of the level's entities for which `falls` is true.
pub(super) fn let_fall(level: &mut Level, falls: &[bool]) {
    if !falls.contains(&true) {
        return;
    }
    let scene = level.furnished_scene();
    for (entity, _) in (level.entities.iter_mut().zip(falls)).filter(|(_, falls)| **falls) {
        let from = entity.pose.translation + Vec3::Y * SUNK_METRES;
        if let Some(floor) = scene.ray(from, Vec3::NEG_Y * FALL_METRES, Filter::default()) {
            Arc::make_mut(entity).pose.translation = floor.point;
        }
    }
}

/// Whether a struct has a field of this name. One with no fields at all has none, not any.
pub(super) fn has_field(form: file::Form, key: &str) -> bool {
    form.fields().any(|(name, _)| name == key)
}
