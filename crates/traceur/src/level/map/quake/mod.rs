//! The classes of the Quake games, as entities of Traceur's own.
//!
//! Each function here reads one class with its game's defaults and spawn flags. Nothing after the
//! loader knows of them.

mod doors;
mod items;
mod linking;
mod movers;
mod signals;
mod triggers;

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{DVec3, Vec3};
use traceur_collide::Pose;
use traceur_motion::file::FileError;

use super::Game;
use super::geometry::{Shape, to_metres};
use super::parts::Entity;
use crate::Name;
use crate::level::draft::{Draft, Place};
use crate::level::entities::Unpainted;
use crate::level::limits::Quota;
use crate::level::units::UNITS_PER_METRE;
use crate::mechanism::{Common, Mechanism, Mention};

/// No number is taken to be larger than this, so that every setting is within its range.
const NUMBER_LIMIT: f64 = 100_000.0;

/// The slowest that anything moves, in units or degrees a second.
const LEAST_SPEED: f64 = 0.1;

/// The values of `angle` that mean straight up and straight down.
const UP: f64 = -1.0;
const DOWN: f64 = -2.0;

/// What a player begins with in a map that has things to shoot.
const FIRST_WEAPON: &str = "pistol";

/// The keys that wire our classes, each with the one that wires Quake's.
const WIRES: [(&str, &str); 3] = [
    ("sends", "target"),
    ("receives", "targetname"),
    ("removed_by", "killtarget"),
];

type Done = Result<(), FileError>;
type Reader = for<'a> fn(&mut Quake<'a, '_>, &'a Entity<'a>) -> Done;

/// The classes that are read one by one. Monsters and items go by how their names begin.
const READERS: [(&str, Reader); 21] = [
    ("func_door", doors::sliding),
    ("func_door_rotating", doors::swinging),
    ("func_door_secret", doors::secret),
    ("func_button", doors::button),
    ("func_plat", movers::plat),
    ("func_train", movers::train),
    ("func_rotating", movers::rotating),
    ("func_bobbing", movers::bobbing),
    ("trigger_once", triggers::sensor),
    ("trigger_multiple", triggers::sensor),
    ("trigger_secret", triggers::sensor),
    ("trigger_teleport", triggers::teleport),
    ("trigger_push", triggers::push),
    ("trigger_hurt", triggers::hurt),
    ("trigger_changelevel", triggers::change_level),
    ("trigger_relay", signals::relay),
    ("trigger_counter", signals::counter),
    ("trigger_always", signals::always),
    ("target_relay", signals::relay),
    ("target_delay", signals::relay),
    ("target_print", signals::relay),
];

/// The classes that others point at, and that do nothing alone.
const TARGETS: &str = "path_corner info_teleport_destination misc_teleporter_dest target_position";
const ACTORS: [&str; 4] = [
    "target_push",
    "target_teleporter",
    "target_kill",
    "target_changelevel",
];

/// Every class that is acted on, to tell a slip of the hand by.
pub fn classes() -> impl Iterator<Item = &'static str> {
    let read = READERS.into_iter().map(|reader| reader.0);
    read.chain(TARGETS.split(' '))
        .chain(ACTORS)
        .chain(items::classes())
}

/// A map's Quake entities, while they are being turned into ours.
pub struct Quake<'a, 'd> {
    pub draft: &'a mut Draft<'d>,
    game: Game,
    /// Every entity of the file, in order, whether or not it is in this game.
    all: &'a [Entity<'a>],
    /// Those that are in it, by `targetname`.
    named: BTreeMap<Name, Named<'a>>,
    /// The names that some `killtarget` gives.
    doomed: Vec<Name>,
    leaves: Vec<doors::Leaf<'a>>,
    made: Vec<Unpainted>,
    /// How many of those two have been counted against the limit.
    counted: usize,
}

/// The entities of one name, sorted out once, as any number of others may target them.
struct Named<'a> {
    first: &'a Entity<'a>,
    /// The first that has no brushes.
    point: Option<&'a Entity<'a>>,
    /// Those that act on whoever set a trigger off.
    actors: Vec<&'a Entity<'a>>,
}

impl<'a, 'd> Quake<'a, 'd> {
    pub fn new(
        draft: &'a mut Draft<'d>,
        game: Game,
        all: &'a [Entity<'a>],
        present: &[&'a Entity<'a>],
    ) -> Self {
        let mut quake = Self {
            draft,
            game,
            all,
            named: BTreeMap::new(),
            doomed: Vec::new(),
            leaves: Vec::new(),
            made: Vec::new(),
            counted: 0,
        };
        for &entity in present {
            if let Some(name) = quake.name(entity, "targetname") {
                let named = quake.named.entry(name).or_insert(Named {
                    first: entity,
                    point: None,
                    actors: Vec::new(),
                });
                named.point = named.point.or(entity.brushes.is_empty().then_some(entity));
                if ACTORS.iter().any(|class| entity.is_a(class)) {
                    named.actors.push(entity);
                }
            }
            quake.doomed.extend(quake.name(entity, "killtarget"));
        }
        quake.doomed.sort();
        quake
    }

    /// Reads an entity, and returns whether that has dealt with its brushes.
    pub fn read(&mut self, entity: &'a Entity<'a>, class: &str) -> Result<bool, FileError> {
        let reader: Reader = match READERS.iter().find(|reader| reader.0 == class) {
            Some(reader) => reader.1,
            None if matches!(class, "func_wall" | "func_static") && self.is_doomed(entity) => {
                movers::wall
            }
            None => {
                items::read(self, entity, class)?;
                triggers::liquids(self, entity)?;
                return self.count(Some(entity.offset)).map(|()| false);
            }
        };
        for (ours, quakes) in WIRES.into_iter().filter(|wire| entity.has(wire.0)) {
            let cause = format!("`{class}` has no `{ours}`; Quake's classes use `{quakes}`");
            self.draft.warn(Some(entity.offset), cause);
        }
        reader(self, entity)?;
        self.count(Some(entity.offset)).map(|()| true)
    }

    /// Counts against the limit what has been made since it was last called.
    fn count(&mut self, place: Place) -> Done {
        let total = self.made.len() + self.leaves.len();
        let more = total - std::mem::replace(&mut self.counted, total);
        self.draft.reserve(place, Quota::Entities, more)
    }

    pub fn finish(mut self) -> Done {
        let leaves = std::mem::take(&mut self.leaves);
        for group in linking::groups(leaves, self.game) {
            doors::add_group(&mut self, group);
        }
        self.count(None)?;
        signals::tidy(&mut self);
        let mut mentions = self.made.iter().flat_map(|made| made.mechanism.mentions());
        let has_targets =
            mentions.any(|each| matches!(each, Mention::Shootable | Mention::Enemy(_)));
        let weapons = &mut self.draft.settings.kit.weapons;
        if has_targets && weapons.is_empty() {
            weapons.0.push(FIRST_WEAPON.into());
        }
        (self.made.into_iter()).try_for_each(|made| self.draft.place_entity(made))
    }

    /// An entity's brushes, as the body of one of our class `M`; none if they come to nothing.
    fn shape<M: Mechanism>(&mut self, entity: &Entity) -> Result<Option<Shape>, FileError> {
        let mut body = M::BODY;
        if entity
            .text("classname")
            .to_ascii_lowercase()
            .starts_with("trigger_")
        {
            body.colour = None;
        }
        let mut shape = Shape::of(self.draft, &entity.brushes, &entity.patches, body)?;
        shape.pivot = shape.pivot.or(entity.origin(self.draft)?);
        Ok(Some(shape).filter(|shape| !shape.pieces.is_empty()))
    }

    /// Adds one of our entities for one of the map's. Quake's signals are all pulses.
    fn add(
        &mut self,
        entity: &Entity,
        mechanism: impl Mechanism,
        common: Common,
        shape: Shape,
    ) -> &mut Unpainted {
        let (pose, pieces) = shape.into_frame();
        let place = Some(entity.offset);
        self.made.push_mut(Unpainted {
            mechanism: Arc::new(mechanism),
            common: Common {
                pulse: true,
                ..common
            },
            poses: vec![pose],
            pieces,
            falls: false,
            place,
            origin: self.draft.origin(place),
        })
    }

    /// As [`Self::add`], for one that has no brushes.
    fn add_at(
        &mut self,
        entity: &Entity,
        mechanism: impl Mechanism,
        common: Common,
        pose: Pose,
    ) -> &mut Unpainted {
        let made = self.add(entity, mechanism, common, Shape::default());
        made.poses = vec![pose];
        made
    }

    /// The name under a key, if there is one. Only the first Quake tells the cases apart.
    fn name(&self, entity: &Entity, key: &str) -> Option<Name> {
        match entity.text(key) {
            "" => None,
            name if self.game == Game::Quake3 => Some(name.to_ascii_lowercase().into()),
            name => Some(name.into()),
        }
    }

    /// The entities that an entity's `target` names.
    fn targets(&self, entity: &Entity) -> Option<&Named<'a>> {
        self.named.get(&self.name(entity, "target")?)
    }

    fn is_doomed(&self, entity: &Entity) -> bool {
        let name = self.name(entity, "targetname");
        name.is_some_and(|name| self.doomed.binary_search(&name).is_ok())
    }

    /// A name that no map has, for one of the parts that an entity is made into.
    fn private(&self, entity: &Entity, part: &str) -> Name {
        let number = self.all.partition_point(|each| each.offset < entity.offset);
        format!("entity {number} \"{part}\"").into()
    }

    /// The way that an entity moves or pushes, from its `angle` or `angles`: a unit vector of ours.
    fn direction(&self, entity: &Entity) -> Result<Vec3, FileError> {
        Ok(match entity.number("angle") {
            UP => Vec3::Y,
            DOWN => Vec3::NEG_Y,
            _ => self.axes(entity)?[0],
        })
    }

    /// Ahead, right and up for an entity's `angle` or `angles`. Quake's pitch is downward.
    fn axes(&self, entity: &Entity) -> Result<[Vec3; 3], FileError> {
        let angles = entity.numbers(self.draft, "angles")?;
        let [pitch, yaw, _] = match entity.number("angle") {
            0.0 => angles.unwrap_or_default(),
            yaw => [0.0, yaw, 0.0],
        };
        let [(dip, level), (sine, cosine)] =
            [pitch, yaw].map(|angle| libm::sincos(angle.to_radians()));
        let ahead = DVec3::new(level * cosine, level * sine, -dip);
        let right = DVec3::new(sine, -cosine, 0.0);
        Ok([ahead, right, right.cross(ahead)].map(|axis| to_metres(axis * UNITS_PER_METRE)))
    }
}

impl Entity<'_> {
    /// A key's number. As in Quake, zero stands for the `default`.
    fn or(&self, key: &str, default: f64) -> f64 {
        match self.number(key) {
            0.0 => default,
            number => number.clamp(-NUMBER_LIMIT, NUMBER_LIMIT),
        }
    }

    /// The same for a length in units, as metres.
    fn metres(&self, key: &str, default: f64) -> f32 {
        (self.or(key, default) / UNITS_PER_METRE) as f32
    }

    /// Its `speed`, in m/s.
    fn speed(&self, default: f64) -> f32 {
        (self.or("speed", default).max(LEAST_SPEED) / UNITS_PER_METRE) as f32
    }

    /// Its `wait`; none if that is negative, which means for ever.
    fn wait(&self, default: f64) -> Option<f32> {
        Some(self.or("wait", default) as f32).filter(|&wait| wait >= 0.0)
    }

    fn damage(&self, default: f64) -> f32 {
        self.or("dmg", default).max(0.0) as f32
    }

    fn message(&self) -> Option<Name> {
        let text = self.text("message").replace("\\n", "\n");
        (!text.is_empty()).then(|| text.into())
    }

    fn has(&self, key: &str) -> bool {
        !self.text(key).is_empty()
    }
}
