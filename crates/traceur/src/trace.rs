//! Traces: one line of JSON after each tick.

use glam::Vec3;
use serde::Serialize;

use crate::{Event, EventKind, Hue, Name, PlayerId, Who, World};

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
    /// The health that the player has left.
    pub health: f32,
    /// The colour that the world shows.
    pub colour: Option<Hue>,
    /// How many projectiles are in flight.
    pub projectiles: usize,
    /// Every living enemy.
    pub enemies: Vec<TracedEnemy>,
    /// What the player did or suffered, and what mechanisms and props did, in order.
    pub events: Vec<EventKind>,
}

/// One enemy in a [`TraceLine`].
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct TracedEnemy {
    /// The feet.
    pub position: Vec3,
    /// The name of its state.
    pub state: Option<Name>,
}

impl TraceLine {
    /// The line for `player`, unless they have been despawned.
    pub fn new(world: &World, player: PlayerId) -> Option<Self> {
        let (character, health) = world
            .player(player)
            .map(|player| (&player.character, player.health.current))?;
        let enemies = world.enemies().map(|(_, enemy)| TracedEnemy {
            position: enemy.position(),
            state: enemy.state(world).map(|state| state.name.clone()),
        });
        let concerns = |event: &&Event| match event.who {
            Who::Thing(_) | Who::World => true,
            who => [Some(who), event.by].contains(&Some(Who::Player(player))),
        };
        let events = world.events().iter().filter(concerns);
        Some(Self {
            tick: world.tick(),
            position: character.position,
            velocity: character.velocity,
            yaw: degrees(character.yaw),
            pitch: degrees(character.pitch),
            mode: character.mode.name(),
            health,
            colour: world.colour(),
            projectiles: world.projectile_count(),
            enemies: enemies.collect(),
            events: events.map(|event| event.kind.clone()).collect(),
        })
    }
}

fn degrees(radians: f32) -> f64 {
    (f64::from(radians).to_degrees() * PARTS_OF_A_DEGREE).round() / PARTS_OF_A_DEGREE
}
