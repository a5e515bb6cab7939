//! Health, weapons, shot patterns and projectiles, and the files that define them.
//!
//! ```
//! use std::sync::Arc;
//! use traceur::combat::{Definitions, Firing};
//! use traceur::glam::Vec3;
//! use traceur::level::Level;
//! use traceur::motion::file::Source;
//! use traceur::{Registry, Who, World};
//!
//! let file = Source::new("mine.toml", "patterns.ring.shape.radial.count = 24");
//! let definitions = Definitions::load(&Registry::default(), &[file])?;
//! let ring = definitions.pattern_named("ring").unwrap();
//!
//! let level = Level::from_bytes("floor.toml", b"box = [{ at = [0, -1, 0], size = [40, 1, 40] }]")?;
//! let mut world = World::new(Arc::new(level), 60.0);
//! world.set_definitions(Arc::new(definitions));
//! world.fire(Firing::new(ring, Who::World, Vec3::Y, Vec3::X))?;
//! world.step(&[]);
//! assert_eq!(world.projectile_count(), 24);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod arms;
mod blast;
mod body;
mod definitions;
mod event;
mod health;
mod pattern;
mod projectile;
mod reach;
mod volley;

use glam::Vec3;
use serde::{Deserialize, Serialize};

pub use self::arms::{Arms, Gun, HeldGun, HeldSword, Recoil, Scatter, Sword, Weapon};
pub use self::blast::Blast;
pub use self::body::{Body, Team};
pub use self::definitions::{Definitions, EnemyKind, PatternId, Section, WeaponId};
pub use self::event::Event;
pub use self::health::{Damage, Health};
pub use self::pattern::{Aim, Layout, Pattern, Patterns, Shape, Slot};
pub use self::projectile::{Flying, PROJECTILE_LIMIT, Projectile};
pub use self::volley::{Firing, Refusal};
use crate::{Host, Who, World};

/// What is due within this many seconds of a tick's end belongs to the next tick, whatever the rounding.
const ROUNDING_SECONDS: f32 = 1e-4;

/// All that has been fired and has yet to land.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Combat {
    volleys: volley::Volleys,
    projectiles: projectile::Projectiles,
    blasts: Vec<blast::Pending>,
    /// Where each body's centre was when this tick began, in order. Empty between ticks.
    #[serde(skip)]
    starts: Vec<(Who, Vec3)>,
}

impl Combat {
    /// Whether its counts are right, and every flight will end.
    pub fn is_sound(&self) -> bool {
        self.volleys.is_sound() && self.projectiles.is_sound()
    }
}

/// Before anything moves.
pub(crate) fn begin_tick(world: &mut World) {
    if world.projectile_count() > 0 {
        body::note_starts(world);
    }
}

/// After players and enemies have moved.
pub(crate) fn step(world: &mut World, host: Host) {
    arms::step(world, host);
    volley::step(world);
    projectile::step(world, host);
    blast::step(world, host);
    world.combat.starts.clear();
}
