//! Platforms, doors, switches, signals, colours and everything else that a level is wired from.
//!
//! Each class is a [`Mechanism`]: a struct of settings that reacts to [`Cause`]s. An [`Entity`] is
//! one placed in a level, and a [`Thing`] is that entity alive in a [`World`]. A thing costs nothing
//! until something happens to it.

mod class;
pub mod classes;
mod colour;
mod entity;
mod event;
mod followers;
mod hue;
mod interact;
mod openings;
mod sensors;
mod signals;
mod thing;
mod turn;
mod wiring;

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use traceur_collide::Slots;

pub use self::class::{AnyMechanism, Body, Cause, Kind, Mechanism, Mention, Sensor};
pub(crate) use self::classes::register;
pub use self::entity::{Common, Entity, Figure, Origin};
pub use self::event::Event;
pub use self::hue::{Hue, Hues};
pub use self::interact::REACH;
pub(crate) use self::interact::attend;
use self::openings::Openings;
pub(crate) use self::openings::open;
use self::sensors::Sensors;
pub use self::signals::Signal;
use self::signals::Signals;
pub use self::thing::{Thing, ThingId};
pub use self::turn::Turn;
use crate::level::Level;
use crate::{Host, Name, Who, World};

/// How many times in a tick a reaction may set off further reactions. What is left over waits for
/// the next tick, so a loop of signals runs on without stopping the world.
const ROUNDS: usize = 16;

/// A world's things, and what passes between them.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Mechanisms {
    pub things: Slots<ThingId, Thing>,
    pub sensors: Sensors,
    pub openings: Openings,
    signals: Signals,
    colour: Option<Hue>,
    kill_plane: Option<f32>,
    /// The things that have asked for the next tick.
    awake: BTreeSet<ThingId>,
    untold: Vec<(ThingId, Cause, Option<Who>)>,
    /// For each name, which thing has something to tell its namesakes, what, and who is behind it.
    last_words: BTreeMap<Name, (ThingId, Cause, Option<Who>)>,
}

impl Mechanisms {
    pub fn new(level: &Level) -> Self {
        let settings = &level.settings;
        Self {
            things: Slots::default(),
            sensors: Sensors::default(),
            openings: Openings::default(),
            signals: Signals::default(),
            colour: (settings.world_colour).or(settings.kit.colours.iter().next()),
            kill_plane: level.kill_plane(),
            awake: BTreeSet::new(),
            untold: Vec::new(),
            last_words: BTreeMap::new(),
        }
    }

    pub fn tell(&mut self, id: ThingId, cause: Cause, by: Option<Who>) {
        self.untold.push((id, cause, by));
    }
}

impl World {
    /// Has a thing react at the end of the tick that is running, or else of the next.
    pub fn tell(&mut self, id: ThingId, cause: Cause, by: Option<Who>) {
        self.mechanisms.tell(id, cause, by);
    }

    /// The height below which characters die and props go home.
    pub fn kill_plane(&self) -> f32 {
        self.mechanisms.kill_plane.unwrap_or(f32::NEG_INFINITY)
    }

    /// Moves the kill plane, or does away with it.
    pub fn set_kill_plane(&mut self, height: Option<f32>) {
        self.mechanisms.kill_plane = height;
    }

    /// The other things that share a thing's name and class.
    pub(crate) fn namesakes(&self, id: ThingId) -> impl Iterator<Item = ThingId> {
        let class = |id| self.thing(id).map(|thing| thing.entity().class());
        let name = self
            .thing(id)
            .and_then(|thing| thing.entity().common.name.as_ref());
        let named = name
            .map_or(&[][..], |name| self.named(name))
            .iter()
            .copied();
        named.filter(move |&other| other != id && class(other) == class(id))
    }

    /// Whether a thing is moving or waiting, and so has asked for the next tick.
    pub(crate) fn is_ticking(&self, id: ThingId) -> bool {
        self.mechanisms.awake.contains(&id)
    }

    /// Whether no mechanism is moving, waiting or about to react.
    pub fn is_at_rest(&self) -> bool {
        let mechanisms = &self.mechanisms;
        mechanisms.awake.is_empty()
            && mechanisms.untold.is_empty()
            && mechanisms.last_words.is_empty()
            && mechanisms.signals.is_quiet()
    }
}

/// Moves whatever is moving.
pub(crate) fn begin_tick(world: &mut World, host: Host) {
    for id in std::mem::take(&mut world.mechanisms.awake) {
        turn::react(world, id, Cause::Tick, None, host);
    }
}

/// Tells things who has come and gone, and passes on their signals.
pub(crate) fn end_tick(world: &mut World, host: Host) {
    openings::close(world);
    sensors::notice(&mut world.mechanisms);
    deliver(world, host);
}

fn deliver(world: &mut World, host: Host) {
    for _ in 0..ROUNDS {
        tell_namesakes(world);
        signals::route(world);
        if world.mechanisms.untold.is_empty() {
            break;
        }
        for (id, cause, by) in std::mem::take(&mut world.mechanisms.untold) {
            let has_crushed = matches!(cause, Cause::Crushed);
            turn::react(world, id, cause, by, host);
            if has_crushed {
                followers::release(world, id, host);
            }
        }
    }
}

fn tell_namesakes(world: &mut World) {
    for (id, cause, by) in std::mem::take(&mut world.mechanisms.last_words).into_values() {
        for other in Vec::from_iter(world.namesakes(id)) {
            world.tell(other, cause.clone(), by);
        }
    }
}
