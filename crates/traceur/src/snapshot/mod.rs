//! Saving, restoring and comparing whole worlds.
//!
//! In memory a snapshot is a clone, and restoring is assignment. As bytes it names the level's
//! geometry and entities by number, so it can be restored only into a world of the same level.
//!
//! ```
//! use std::sync::Arc;
//! use traceur::level::Level;
//! use traceur::motion::Tuning;
//! use traceur::{Registry, World};
//!
//! let level = Arc::new(Level::load("playground")?);
//! let mut world = World::new(level.clone(), 60.0);
//! world.spawn_player(Arc::new(Tuning::default()), level.start.position, 0.0);
//! world.step(&[]);
//!
//! let mut other = World::new(level, 60.0);
//! other.restore(&world.to_bytes(), &Registry::default())?;
//! assert_eq!(other.state_hash(), world.state_hash());
//! # Ok::<(), traceur::motion::file::FileError>(())
//! ```

mod digest;
mod envelope;
mod identity;
mod shared;
mod soundness;

use serde::{Deserialize, Serialize};
use traceur_collide::Scene;
use traceur_motion::file::FileError;

pub(crate) use self::digest::Digest;
pub(crate) use self::envelope::Envelope;
pub(crate) use self::identity::Inventory;
pub use self::identity::LevelIdentity;
use self::shared::Shared;
pub(crate) use self::soundness::{Sound, check_rate};
use crate::{Registry, World, props};

const ENVELOPE: Envelope = Envelope {
    noun: "snapshot",
    mark: *b"TRACEURs",
    format: 1,
};

/// What is checked before the state is read.
#[derive(Serialize, Deserialize)]
struct Preface {
    version: String,
    level: LevelIdentity,
}

/// Lists, once, the fields of a world that are plain state. A field that is in neither this list
/// nor the pattern below does not compile.
macro_rules! state {
    ($($field:ident),*) => {
        fn state(world: &World) -> impl Serialize {
            let World {
                $($field,)*
                level: _,
                definitions: _,
                inventory: _,
                surveyed: _,
                scene: _,
                events: _,
                reported: _,
            } = world;
            ($($field,)*)
        }

        fn read_state<'a>(world: &mut World, bytes: &'a [u8]) -> postcard::Result<&'a [u8]> {
            let rest;
            (($(world.$field,)*), rest) = postcard::take_from_bytes(bytes)?;
            Ok(rest)
        }
    };
}

state! {
    options, tick, random, owners, characters_collide, players, mechanisms, props, enemies, combat
}

impl World {
    /// A hash of everything that changes as the world runs. It is the same on every platform.
    ///
    /// The level's geometry, tunings and definitions count only by their effects.
    pub fn state_hash(&self) -> u64 {
        let mut digest = Digest::default();
        digest.add(&state(self));
        for (key, solid) in self.scene.solids() {
            // The rest follow from their owners.
            if !self.owners.contains_key(key) {
                digest.add(&(key, solid));
            }
        }
        digest.finish()
    }

    /// The whole world, for [`Self::restore`]. It leaves out the last tick's events.
    pub fn to_bytes(&self) -> Vec<u8> {
        let preface = Preface {
            version: env!("CARGO_PKG_VERSION").to_owned(),
            level: self.level_identity(),
        };
        let whole = (preface, state(self), self.scenes(), Shared::of(self));
        ENVELOPE.seal(&postcard::to_stdvec(&whole).expect("a world is plain data"))
    }

    /// Becomes the world that gave these bytes. That one must have had this level and these
    /// definitions, and `registry` must have its moves and classes. On failure nothing changes.
    pub fn restore(&mut self, bytes: &[u8], registry: &Registry) -> Result<(), FileError> {
        let restored = self.restored(bytes, registry);
        *self = restored.map_err(|cause| FileError::new(ENVELOPE.noun, cause))?;
        Ok(())
    }

    fn restored(&self, bytes: &[u8], registry: &Registry) -> Result<Self, String> {
        let corrupt = |error| ENVELOPE.corrupt(error);
        let (preface, bytes) = postcard::take_from_bytes(ENVELOPE.open(bytes)?).map_err(corrupt)?;
        let Preface { version, level } = preface;
        if version != env!("CARGO_PKG_VERSION") {
            return Err(format!(
                "only Traceur {version}, which made it, can read it"
            ));
        }
        level.must_match(&self.level_identity())?;

        let mut world = self.clone();
        (world.events, world.reported) = (Vec::new(), 0);
        let bytes = read_state(&mut world, bytes).map_err(corrupt)?;
        let (scenes, shared): (_, Shared) = postcard::from_bytes(bytes).map_err(corrupt)?;
        [world.scene, world.mechanisms.sensors.scene] = scenes;
        shared.give_to(&mut world, self, registry)?;
        soundness::check(&world).map_err(|cause| ENVELOPE.corrupt(cause))?;
        props::restore(&mut world);
        Ok(world)
    }

    fn scenes(&self) -> [&Scene; 2] {
        [&self.scene, &self.mechanisms.sensors.scene]
    }
}
