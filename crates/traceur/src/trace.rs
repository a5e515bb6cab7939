//! Traces: one line of JSON after each tick.

use glam::Vec3;
use serde::Serialize;
use traceur_motion::Event;

use crate::{PlayerId, World};

/// Angles are rounded to this many parts of a degree, so that 30° read from a file is written as 30.
const PARTS_OF_A_DEGREE: f64 = 1e4;

/// What became of one player in the last tick.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct TraceLine {
    /// How many ticks have run.
    pub tick: u64,
    /// The feet.
    pub position: Vec3,
    /// Metres a second.
    pub velocity: Vec3,
    /// Degrees: 0 faces −Z and positive turns left.
    pub yaw: f64,
    /// Degrees: positive looks up.
    pub pitch: f64,
    /// The name of the movement mode.
    pub mode: &'static str,
    /// What happened, in order.
    pub events: Vec<Event>,
}

impl TraceLine {
    /// The line for `player`, unless they have been despawned.
    pub fn new(world: &World, player: PlayerId) -> Option<Self> {
        let character = &world.player(player)?.character;
        let events = world.events().iter().filter(|(owner, _)| *owner == player);
        Some(Self {
            tick: world.tick(),
            position: character.position,
            velocity: character.velocity,
            yaw: degrees(character.yaw),
            pitch: degrees(character.pitch),
            mode: character.mode.name(),
            events: events.map(|&(_, event)| event).collect(),
        })
    }
}

fn degrees(radians: f32) -> f64 {
    (f64::from(radians).to_degrees() * PARTS_OF_A_DEGREE).round() / PARTS_OF_A_DEGREE
}
