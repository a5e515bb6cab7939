//! Who can be fought, and on which side.

use glam::Vec3;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use traceur_collide::Capsule;

use crate::{Name, Who, World};

/// A side. Shots and cuts pass through their own side, and its blasts only push it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct Team(pub Name);

impl Team {
    /// The side that players begin on.
    pub fn players() -> Self {
        Self("players".into())
    }

    /// The side that enemies are on unless their definition names another.
    pub fn enemies() -> Self {
        Self("enemies".into())
    }
}

/// The space that a character takes up, and how it is moving.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Body {
    /// Its shape.
    pub capsule: Capsule,
    /// In m/s.
    pub velocity: Vec3,
}

impl World {
    /// The body of a player, an enemy or one of a host's targets.
    pub fn body(&self, who: Who) -> Option<Body> {
        let (capsule, velocity) = match who {
            Who::Player(id) => self.player(id).map(|player| {
                let character = &player.character;
                (character.capsule(&player.tuning), character.velocity)
            }),
            Who::Enemy(id) => (self.enemy(id)).map(|enemy| (enemy.capsule(), enemy.velocity())),
            Who::Host(number) => (self.host_target(number)).map(|own| (own.capsule, own.velocity)),
            Who::Thing(_) | Who::World => None,
        }?;
        Some(Body { capsule, velocity })
    }

    /// Its side. What has none is everyone's foe.
    pub fn team(&self, who: Who) -> Option<&Team> {
        match who {
            Who::Player(id) => Some(&self.player(id)?.arms.team),
            Who::Enemy(id) => Some(&self.enemy(id)?.team),
            Who::Host(number) => Some(&self.host_target(number)?.team),
            Who::Thing(_) | Who::World => None,
        }
    }

    /// Whether it is a character with health left, or one of a host's targets.
    pub fn is_alive(&self, who: Who) -> bool {
        match who {
            Who::Host(number) => self.host_target(number).is_some(),
            _ => self.health(who).is_some_and(|health| health.is_alive()),
        }
    }

    pub(super) fn centre(&self, who: Who) -> Option<Vec3> {
        Some(self.body(who)?.capsule.centre())
    }

    /// Whether `who` is on `team`.
    pub(super) fn is_on(&self, team: Option<&Team>, who: Who) -> bool {
        team.is_some() && team == self.team(who)
    }

    /// Everyone who is alive.
    pub(super) fn bodies(&self) -> impl Iterator<Item = (Who, Body)> {
        let players = self.players().map(|(id, _)| Who::Player(id));
        let enemies = self.enemies().map(|(id, _)| Who::Enemy(id));
        let hosts = self.host_targets().map(|(number, _)| Who::Host(number));
        let everyone = players.chain(enemies).chain(hosts);
        let living = everyone.filter(|&who| self.is_alive(who));
        living.filter_map(|who| Some((who, self.body(who)?)))
    }

    /// How far a body has come during this tick, by its own motion and by being carried.
    pub(super) fn travel(&self, who: Who, body: Body) -> Vec3 {
        let starts = &self.combat.starts;
        match starts.binary_search_by_key(&who, |start| start.0) {
            Ok(index) => body.capsule.centre() - starts[index].1,
            Err(_) => body.velocity * self.dt(),
        }
    }
}

/// Teleports come between ticks or after the projectiles, so they never count as travel.
pub(super) fn note_starts(world: &mut World) {
    let mut starts = std::mem::take(&mut world.combat.starts);
    // A host has moved its own already.
    let own = (world.bodies()).filter(|(who, _)| !matches!(who, Who::Host(_)));
    starts.extend(own.map(|(who, body)| (who, body.capsule.centre())));
    starts.sort_unstable_by_key(|start| start.0);
    world.combat.starts = starts;
}
