//! What a projectile does when it hits something or runs out of life.

use glam::Vec3;

use super::{Flight, Round};
use crate::combat::blast::Pending;
use crate::combat::volley::{Mount, Volley};
use crate::combat::{Aim, Damage, Event, Firing};
use crate::{Who, World};

/// A blast goes off this far in front of what was hit, in metres, so that it is on the near side.
const STAND_OFF: f32 = 0.02;

/// Where a stretch of flight meets something.
#[derive(Clone, Copy, Debug)]
pub(super) struct Touch {
    /// How much of the stretch was clear.
    pub fraction: f32,
    pub normal: Vec3,
    pub who: Who,
}

/// How a projectile's flight ended.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ending {
    /// Where its last stretch began.
    pub from: Vec3,
    pub at: Vec3,
    pub velocity: Vec3,
    /// How much of the tick was left, in seconds.
    pub lateness: f32,
    /// What it hit, and the normal there.
    pub struck: Option<(Who, Vec3)>,
}

impl Ending {
    /// Whether it changes anything, or is only to be seen and heard.
    #[inline]
    pub fn matters(&self, flight: &Flight) -> bool {
        flight.blast.is_some()
            || (self.struck).map_or(flight.split.is_some(), |(who, _)| who != Who::World)
    }

    pub fn apply(self, round: &Round, world: &mut World) {
        let (flight, by) = (&round.flight, Some(round.by));
        let heading = self.velocity.normalize_or(Vec3::NEG_Y);
        let mut at = self.at;
        if flight.hitscan.is_some() {
            world.report(round.by, None, self.from, Event::Tracer { to: at });
        }
        match (self.struck, flight.split) {
            (Some((who, _)), _) if world.parries(who, -heading).is_some() => {
                return self.send_back(round, who, world);
            }
            (Some((who, normal)), _) => {
                world.report(who, by, at, Event::Impact { normal });
                let damage = Damage {
                    amount: flight.damage,
                    by,
                    push: heading * flight.knock_back,
                    at,
                };
                world.damage(who, damage);
                at += normal * STAND_OFF;
            }
            (None, Some(pattern)) => {
                let volley = Volley {
                    firing: Firing {
                        target: round.target,
                        ..Firing::new(pattern, round.by, at, heading)
                    },
                    team: round.team.clone(),
                    mount: Mount::Loose,
                    aim: Aim::Fixed,
                    clock: self.lateness.into(),
                    fired: 0,
                };
                volley.begin(world);
            }
            (None, None) => {}
        }
        if let Some(blast) = flight.blast {
            let team = round.team.clone();
            Pending {
                blast,
                at,
                by,
                team,
            }
            .prime(world);
        }
    }

    /// Makes it the parrier's, and sends it straight at its shooter as fast as it first left.
    fn send_back(self, round: &Round, parrier: Who, world: &mut World) {
        world.report(parrier, Some(round.by), self.at, Event::Parried);
        let line = (world.centre(round.by)).map_or(-self.velocity, |centre| centre - self.at);
        let flight = Flight {
            acceleration: 0.0,
            gravity: 0.0,
            ..round.flight
        };
        let returned = Round {
            by: parrier,
            team: world.team(parrier).cloned(),
            target: round.target.and(Some(round.by)),
            flight,
        };
        let projectiles = &mut world.combat.projectiles;
        let shots = std::iter::repeat_n((line.normalize_or(Vec3::Y), 0.0), projectiles.admit(1));
        projectiles.launch(returned, self.at, shots);
    }
}
