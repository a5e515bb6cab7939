//! What fighting reports.

use glam::Vec3;
use serde::Serialize;

use crate::{Name, Who, World};

/// Once a tick has this many events, further shots, hits and blasts happen without one.
const MOST_EVENTS: usize = 16_384;

/// A shot, a blow or a death.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Event {
    /// It took a blow. For a host's body this is all that happens, and the host applies it.
    Hurt {
        /// The health that it lost.
        amount: f32,
        /// The velocity that it gained, in m/s.
        push: Vec3,
    },
    /// It ran out of health.
    Died,
    /// It regained health.
    Healed {
        /// How much.
        amount: f32,
    },
    /// A player came back to life at its checkpoint.
    Respawned,
    /// It fired one shot, or several at once.
    Fired,
    /// Its hitscan shot went from the event's place.
    Tracer {
        /// Where the shot ended.
        to: Vec3,
    },
    /// A shot struck it. The level itself is [`Who::World`].
    Impact {
        /// The surface's normal.
        normal: Vec3,
    },
    /// Its blast went off.
    Exploded {
        /// How far the blast reached, in metres.
        radius: f32,
    },
    /// It began to reload.
    ReloadBegan,
    /// It finished reloading.
    Reloaded,
    /// It was given a weapon, or changed to one.
    Armed {
        /// The weapon's name.
        weapon: Name,
    },
    /// It swung its sword.
    Cut,
    /// A cut marked it.
    Marked,
    /// It began to sheathe its sword.
    SheatheBegan,
    /// Its sword went home.
    Sheathed {
        /// How many enemies took the cut.
        marked: usize,
    },
    /// It raised its sword to parry.
    ParryBegan,
    /// It turned a shot or a blow.
    Parried,
    /// Shots were left out, since the world holds no more.
    ProjectilesCapped {
        /// How many, on this tick.
        dropped: u64,
        /// [`PROJECTILE_LIMIT`](super::PROJECTILE_LIMIT).
        limit: usize,
    },
}

impl World {
    /// As [`Self::emit`], for what a million projectiles might all do at once.
    pub(super) fn report(&mut self, who: Who, by: Option<Who>, at: Vec3, event: Event) {
        if self.events.len() < MOST_EVENTS {
            self.emit(who, by, at, event);
        }
    }
}
