//! Traces: one line of JSON after each tick.

use glam::Vec3;
use serde::Serialize;
use slotmap::Key;

use crate::enemy::{EnemyId, MOST_ENEMIES};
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
    /// A number that it keeps for life, and that no other enemy of the run has.
    pub id: u64,
    /// The name of its definition.
    pub definition: Option<Name>,
    /// The feet.
    pub position: Vec3,
    /// The health that it has left.
    pub health: f32,
    /// The name of its state.
    pub state: Option<Name>,
}

impl TraceLine {
    /// The line for `player`, unless they have been despawned.
    pub fn new(world: &World, player: PlayerId) -> Option<Self> {
        let (character, health) = world
            .player(player)
            .map(|player| (&player.character, player.health.current))?;
        let enemies = world.enemies().map(|(id, enemy)| TracedEnemy {
            id: number(id),
            definition: world.definitions().enemy_name(enemy.kind()).cloned(),
            position: enemy.position(),
            health: enemy.health.current,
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

/// An enemy's seat, plus a million for each enemy that had the seat before. It is short to read,
/// and exact in any reader of JSON.
fn number(id: EnemyId) -> u64 {
    const _: () = assert!(MOST_ENEMIES < 1_000_000);
    let bits = id.data().as_ffi();
    // Generations go up in twos from 1.
    (bits >> 33) * 1_000_000 + u64::from(bits as u32)
}

fn degrees(radians: f32) -> f64 {
    (f64::from(radians).to_degrees() * PARTS_OF_A_DEGREE).round() / PARTS_OF_A_DEGREE
}
