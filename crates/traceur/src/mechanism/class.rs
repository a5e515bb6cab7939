//! What a class of mechanism declares.

use std::any::Any;
use std::fmt::Debug;
use std::sync::Arc;

use glam::Vec3;
use schemars::{JsonSchema, schema_for};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use traceur_collide::Aabb;

use super::{Common, Figure, Hue, Signal, Turn};
use crate::level::Colour;
use crate::{Block, Memory, Name, Registry, State, Who};

/// A class of entity. The type holds its settings, whose doc comments, ranges and defaults become
/// the keys of every level format, the editors' files and the reference page.
pub trait Mechanism:
    Debug + Default + Serialize + DeserializeOwned + JsonSchema + Send + Sync + 'static
{
    /// What files call it.
    const CLASS: &'static str;

    /// What its geometry is for.
    const BODY: Body;

    /// What one thing of this class remembers. Snapshots hold it.
    type State: State;

    /// Responds to whatever has happened to the thing.
    fn react(&self, _state: &mut Self::State, _cause: Cause, _turn: &mut Turn) {}

    /// Where it notices characters and props, given the bounds of its geometry in its own frame.
    fn sensor(&self, _bounds: Aabb) -> Sensor {
        match Self::BODY.kind {
            Kind::Volume => Sensor::Body,
            Kind::Solid | Kind::Point => Sensor::None,
        }
    }

    /// Whether the interact button works it.
    fn usable(&self, _common: &Common) -> bool {
        false
    }

    /// What its settings refer to, so that tools can check a level and search it.
    fn mentions(&self) -> Vec<Mention> {
        Vec::new()
    }

    /// Adds geometry of its own to what the level gave it.
    fn adorn(&self, _figure: &mut Figure) {}
}

/// A class's geometry.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Body {
    /// What it is for.
    pub kind: Kind,
    /// The size of the box that stands in when a level gives none, in metres.
    pub size: Vec3,
    /// What it is drawn in when a level does not say. With none it is not drawn.
    pub colour: Option<Colour>,
}

/// What an entity's geometry is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// It blocks.
    Solid,
    /// It is passed through, and notices that.
    Volume,
    /// It has none.
    Point,
}

impl Body {
    /// No geometry.
    pub const POINT: Self = Self {
        kind: Kind::Point,
        size: Vec3::ZERO,
        colour: None,
    };

    /// A solid of this default size and colour.
    pub const fn solid(size: [f32; 3], colour: Colour) -> Self {
        Self {
            kind: Kind::Solid,
            ..Self::volume(size, Some(colour))
        }
    }

    /// A volume of this default size and colour.
    pub const fn volume(size: [f32; 3], colour: Option<Colour>) -> Self {
        Self {
            kind: Kind::Volume,
            size: Vec3::from_array(size),
            colour,
        }
    }
}

/// Where a thing notices characters and props.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sensor {
    /// Nowhere.
    None,
    /// Within its geometry, while it is powered.
    Body,
    /// Within a box in its own frame, which moves with it.
    Carried(Aabb),
    /// Within a box in its own frame, which stays where the thing began.
    Fixed(Aabb),
}

/// Something that has happened to a thing. [`Turn::by`] says who is behind it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Cause {
    /// It has come into the world, as has the rest of its level.
    Spawned,
    /// It is about to leave the world.
    Despawned,
    /// A tick has begun, and it [asked for it](Turn::keep_ticking).
    Tick,
    /// A signal that it receives has changed.
    Signal(Name, Signal),
    /// It is told outright to be on or off: by a game, or by a thing that shares its name.
    Set(bool),
    /// Someone has come into its [`Sensor`].
    Entered(Who),
    /// Someone has left it.
    Left(Who),
    /// An empty-handed player has pressed interact at it.
    Used,
    /// A player who holds this prop has pressed interact at it.
    Offered(super::ThingId),
    /// It has been shot, cut or blasted at this point, with this push in m/s.
    Hit(Vec3, Vec3),
    /// It has moved, and is pressing a character against something else.
    Crushed,
    /// The world's colour has made it active, or inactive.
    Shown(bool),
}

/// Something that a mechanism's settings refer to.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Mention {
    /// It goes to, or sends others to, the entity of this name.
    Marker(Name),
    /// It is locked with this key.
    NeedsKey(Name),
    /// It is, or gives, this key.
    GivesKey(Name),
    /// It lets the player choose this colour.
    GivesColour(Hue),
    /// It sets the world to this colour.
    ShowsColour(Hue),
    /// It gives this ability.
    Ability(Name),
    /// It gives the weapon of this definition.
    Weapon(Name),
    /// It makes enemies of this definition.
    Enemy(Name),
    /// It leads to this level.
    Level(Name),
    /// A shot works it.
    Shootable,
}

/// A [`Mechanism`] of any class.
pub trait AnyMechanism: Any + Debug + Send + Sync {
    /// [`Mechanism::CLASS`].
    fn class(&self) -> &'static str;
    /// [`Mechanism::BODY`].
    fn body(&self) -> Body;
    /// Its settings, from which the registry can build it again.
    fn settings(&self) -> Value;
    /// [`Mechanism::react`], with its state as bytes.
    fn react(&self, memory: &mut Memory, cause: Cause, turn: &mut Turn);
    /// [`Mechanism::sensor`].
    fn sensor(&self, bounds: Aabb) -> Sensor;
    /// [`Mechanism::usable`].
    fn usable(&self, common: &Common) -> bool;
    /// [`Mechanism::mentions`].
    fn mentions(&self) -> Vec<Mention>;
    /// [`Mechanism::adorn`].
    fn adorn(&self, figure: &mut Figure);
}

impl<M: Mechanism> AnyMechanism for M {
    fn class(&self) -> &'static str {
        M::CLASS
    }

    fn body(&self) -> Body {
        M::BODY
    }

    fn settings(&self) -> Value {
        serde_json::to_value(self).unwrap_or_default()
    }

    fn react(&self, memory: &mut Memory, cause: Cause, turn: &mut Turn) {
        let mut state = memory.read();
        Mechanism::react(self, &mut state, cause, turn);
        memory.write(&state);
    }

    fn sensor(&self, bounds: Aabb) -> Sensor {
        Mechanism::sensor(self, bounds)
    }

    fn usable(&self, common: &Common) -> bool {
        Mechanism::usable(self, common)
    }

    fn mentions(&self) -> Vec<Mention> {
        Mechanism::mentions(self)
    }

    fn adorn(&self, figure: &mut Figure) {
        Mechanism::adorn(self, figure);
    }
}

impl Registry {
    /// This registry with one more class of entity.
    ///
    /// # Panics
    /// If its name is taken.
    pub fn with_mechanism<M: Mechanism>(mut self) -> Self {
        self.mechanisms.add(Block {
            name: M::CLASS,
            schema: schema_for!(M),
            example: Arc::new(M::default()),
            build: |settings| Ok(Arc::new(M::deserialize(settings)?)),
        });
        self
    }
}
