//! The descriptions that a world's state points to: tunings, entities and shapes.
//!
//! State is serialised without them. Those that belong to the level are listed by number, and those
//! that were made at run time are written out once each.

use std::collections::HashMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use traceur_collide::{Pose, Shape};
use traceur_motion::Tuning;
use traceur_motion::file::unknown;

use super::{ENVELOPE, Sound};
use crate::mechanism::{Common, Figure, Origin};
use crate::{Entity, Registry, World};

/// How many players' tunings are looked through for one that need not be read again.
const SHARED_TUNINGS: usize = 8;

/// Shared values in a fixed order, each of which can be found by its address.
#[derive(Debug)]
pub struct Numbering<T> {
    values: Vec<Arc<T>>,
    numbers: HashMap<usize, usize>,
}

impl<T> Default for Numbering<T> {
    fn default() -> Self {
        Self {
            values: Vec::new(),
            numbers: HashMap::new(),
        }
    }
}

impl<T> Numbering<T> {
    fn find(&self, value: &Arc<T>) -> Option<usize> {
        self.numbers.get(&Arc::as_ptr(value).addr()).copied()
    }

    fn push(&mut self, value: &Arc<T>) -> usize {
        let number = self.values.len();
        self.values.push(value.clone());
        *self
            .numbers
            .entry(Arc::as_ptr(value).addr())
            .or_insert(number)
    }

    /// Finds a value among the level's, or else among these, which it joins if it is new.
    fn place(&mut self, level: &Self, value: &Arc<T>) -> Place {
        match level.find(value) {
            Some(number) => Place::Level(number),
            None => Place::Own(self.find(value).unwrap_or_else(|| self.push(value))),
        }
    }
}

impl<'a, T: 'a> FromIterator<&'a Arc<T>> for Numbering<T> {
    fn from_iter<I: IntoIterator<Item = &'a Arc<T>>>(values: I) -> Self {
        let mut numbering = Self::default();
        for value in values {
            numbering.push(value);
        }
        numbering
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
enum Place {
    Level(usize),
    Own(usize),
}

/// Where each holder's value is, and the values that are not the level's.
#[derive(Serialize, Deserialize)]
struct Table<Written> {
    places: Vec<Place>,
    own: Vec<Written>,
}

impl<Written> Table<Written> {
    fn of<'a, T: 'a>(
        holders: impl Iterator<Item = &'a Arc<T>>,
        level: &Numbering<T>,
        write: impl Fn(&Arc<T>) -> Written,
    ) -> Self {
        let mut own = Numbering::default();
        Self {
            places: holders.map(|value| own.place(level, value)).collect(),
            own: own.values.iter().map(write).collect(),
        }
    }

    fn give_to<'a, T: 'a>(
        self,
        holders: impl Iterator<Item = &'a mut Arc<T>>,
        level: &Numbering<T>,
        read: impl Fn(Written) -> Result<Arc<T>, String>,
    ) -> Result<(), String> {
        let own: Vec<_> = self.own.into_iter().map(read).collect::<Result<_, _>>()?;
        let mut values = self.places.into_iter().map(|place| match place {
            Place::Level(number) => level.values.get(number),
            Place::Own(number) => own.get(number),
        });
        for holder in holders {
            let value = values.next().flatten().cloned();
            *holder = value.ok_or_else(|| ENVELOPE.corrupt("it names what is not there"))?;
        }
        Ok(())
    }
}

#[derive(Serialize, Deserialize)]
struct WrittenEntity {
    class: String,
    /// As JSON.
    settings: String,
    common: Common,
    pose: Pose,
    origin: Origin,
    figure: Arc<Figure>,
}

impl WrittenEntity {
    fn of(entity: &Arc<Entity>) -> Self {
        Self {
            class: entity.class().to_owned(),
            settings: entity.mechanism().settings().to_string(),
            common: entity.common.clone(),
            pose: entity.pose,
            origin: entity.origin.clone(),
            figure: entity.figure().clone(),
        }
    }

    fn read(self, registry: &Registry) -> Result<Arc<Entity>, String> {
        let (class, classes) = (self.class, &registry.mechanisms);
        let block = classes.get(&class);
        let block = block.ok_or_else(|| unknown("class", &class, classes.names()))?;
        let built = serde_json::from_str(&self.settings).and_then(|json| (block.build)(&json));
        let mechanism = built.map_err(|error| format!("its `{class}` cannot be made: {error}"))?;
        let figure = Arc::unwrap_or_clone(self.figure);
        if !is_whole(&figure) || !self.pose.is_sound() {
            return Err(ENVELOPE.corrupt(format!("its `{class}` is misshapen")));
        }
        let mut entity = Entity::assemble(mechanism, self.pose, figure).with(self.common);
        entity.origin = self.origin;
        Ok(Arc::new(entity))
    }
}

/// Whether each triangle has a place and a material.
fn is_whole(figure: &Figure) -> bool {
    figure.pieces.iter().all(|piece| {
        let mut materials = piece.materials.iter();
        piece.triangles.as_flattened().iter().all(Sound::is_sound)
            && materials.len() == piece.triangles.len()
            && materials.all(|&material| (material as usize) < figure.materials.len())
    })
}

#[derive(PartialEq, Serialize, Deserialize)]
struct WrittenTuning {
    json: String,
    /// The names of a game's own moves, whose state is stored by their order.
    moves: Vec<String>,
}

fn move_names(moves: &traceur_motion::Registry) -> Vec<String> {
    moves.forms().map(|(name, _)| name.to_owned()).collect()
}

impl WrittenTuning {
    fn of(tuning: &Arc<Tuning>) -> Self {
        Self {
            json: serde_json::to_string(tuning).expect("a tuning is plain data"),
            moves: move_names(tuning.moves.registry()),
        }
    }

    /// A tuning that is in use already is shared. Any other is held to the same ranges as a file.
    fn read(self, in_use: &[Arc<Tuning>], registry: &Registry) -> Result<Arc<Tuning>, String> {
        if let Some(same) = in_use.iter().find(|tuning| Self::of(tuning) == self) {
            return Ok(same.clone());
        }
        let json = serde_json::from_str(&self.json).map_err(|error| ENVELOPE.corrupt(error))?;
        let tuning = Tuning::from_json(&json).map_err(|cause| format!("in its tuning, {cause}"))?;
        if self.moves.is_empty() {
            return Ok(Arc::new(tuning));
        }
        if self.moves != move_names(&registry.moves) {
            let moves = self.moves.join("`, `");
            return Err(format!("needs a registry with just these moves: `{moves}`"));
        }
        let tuning = registry.moves.equip(tuning);
        tuning.map(Arc::new).map_err(|error| error.cause)
    }
}

#[derive(Serialize, Deserialize)]
pub struct Shared {
    tunings: Table<WrittenTuning>,
    entities: Table<WrittenEntity>,
    shapes: Table<Arc<Shape>>,
}

impl Shared {
    pub fn of(world: &World) -> Self {
        let level = world.contents();
        let tunings = world.players().map(|(_, player)| &player.tuning);
        let entities = world.things().map(|(_, thing)| thing.entity());
        let solids = world.scenes().into_iter().flat_map(|scene| scene.solids());
        let shapes = solids.filter_map(|(_, solid)| solid.as_shape());
        Self {
            tunings: Table::of(tunings, &Numbering::default(), WrittenTuning::of),
            entities: Table::of(entities, &level.entities, WrittenEntity::of),
            shapes: Table::of(shapes, &level.shapes, Arc::clone),
        }
    }

    /// Puts each description back in a world whose state has just been read over `before`.
    pub(super) fn give_to(
        self,
        world: &mut World,
        before: &World,
        registry: &Registry,
    ) -> Result<(), String> {
        let level = before.contents();
        let first = before.players().take(SHARED_TUNINGS);
        let in_use = Vec::from_iter(first.map(|(_, player)| player.tuning.clone()));
        let mechanisms = &mut world.mechanisms;
        let tunings = world.players.values_mut().map(|player| &mut player.tuning);
        let read = |tuning: WrittenTuning| tuning.read(&in_use, registry);
        self.tunings.give_to(tunings, &Numbering::default(), read)?;

        let things = mechanisms.things.values_mut();
        let read = |entity: WrittenEntity| entity.read(registry);
        (self.entities).give_to(things.map(|thing| &mut thing.entity), &level.entities, read)?;

        let shapes = (world.scene.shapes_mut()).chain(mechanisms.sensors.scene.shapes_mut());
        let read = |shape: Arc<Shape>| match shape.is_sound() {
            true => Ok(shape),
            false => Err(ENVELOPE.corrupt("one of its solids is misshapen")),
        };
        self.shapes.give_to(shapes, &level.shapes, read)
    }
}
