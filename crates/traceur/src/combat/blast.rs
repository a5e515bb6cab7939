//! Explosions.

use glam::Vec3;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use traceur_collide::Capsule;

use super::{Damage, Event, Team};
use crate::{Host, Who, World};

/// At most this many blasts go off in a tick; the rest wait for the next.
const BLASTS_PER_TICK: usize = 4096;

/// Blasts beyond this many waiting are duds.
const MOST_WAITING: usize = 16 * BLASTS_PER_TICK;

/// An explosion. Its effect falls evenly from full at its centre to none at its radius.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Blast {
    /// How far it reaches, measured to a body's surface.
    #[schemars(range(min = 0.01, max = 1000.0), extend("unit" = "m"))]
    pub radius: f32,
    /// The health that it takes at its centre.
    #[schemars(range(min = 0.0, max = 1e6))]
    pub damage: f32,
    /// The speed that it adds at its centre.
    #[schemars(range(min = 0.0, max = 1000.0), extend("unit" = "m/s"))]
    pub knock_back: f32,
}

impl Default for Blast {
    fn default() -> Self {
        Self {
            radius: 3.0,
            damage: 40.0,
            knock_back: 10.0,
        }
    }
}

/// A blast that has yet to go off. It keeps its maker's team, which may outlive the maker.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Pending {
    pub blast: Blast,
    pub at: Vec3,
    pub by: Option<Who>,
    pub team: Option<Team>,
}

impl World {
    /// Sets off a blast at the end of this tick's projectiles, or else the next's. Walls shield from
    /// it, and it pushes `by` and its team without hurting them.
    pub fn explode(&mut self, at: Vec3, blast: Blast, by: Option<Who>) {
        let team = by.and_then(|who| self.team(who)).cloned();
        Pending {
            blast,
            at,
            by,
            team,
        }
        .prime(self);
    }
}

pub(super) fn step(world: &mut World, host: Host) {
    let waiting = &mut world.combat.blasts;
    let due: Vec<_> = (waiting.drain(..waiting.len().min(BLASTS_PER_TICK))).collect();
    for blast in due {
        blast.go_off(world, host);
    }
}

impl Pending {
    pub fn prime(self, world: &mut World) {
        let is_sound = self.at.is_finite() && self.blast.radius.is_finite();
        if is_sound && world.combat.blasts.len() < MOST_WAITING {
            world.combat.blasts.push(self);
        }
    }

    fn go_off(self, world: &mut World, host: Host) {
        let Self { blast, at, by, .. } = self;
        let radius = blast.radius;
        let sphere = Capsule::sphere(at, radius);
        let bodies = world.bodies().filter_map(|(who, body)| {
            let Capsule { a, b, .. } = body.capsule;
            let nearest = sphere.nearest(body.capsule, traceur_collide::SolidId::Host(0));
            let (centre, depth) = (body.capsule.centre(), nearest.depth);
            let in_sight = |point| world.is_exposed(at, who, point, host);
            (depth > 0.0 && [centre, a, b].into_iter().any(in_sight))
                .then_some((who, centre, depth))
        });
        let things = world.things_within(sphere, at, host).into_iter();
        let things = things.map(|(who, point)| (who, point, radius - point.distance(at)));
        let caught: Vec<_> = bodies.chain(things).collect();

        world.report(by.unwrap_or(Who::World), by, at, Event::Exploded { radius });
        for (who, point, depth) in caught {
            let share = (depth / radius).clamp(0.0, 1.0);
            let is_spared = by == Some(who) || world.is_on(self.team.as_ref(), who);
            let damage = Damage {
                amount: if is_spared { 0.0 } else { blast.damage * share },
                by,
                push: (point - at).normalize_or(Vec3::Y) * (blast.knock_back * share),
                at: point,
            };
            world.damage(who, damage);
        }
    }
}
