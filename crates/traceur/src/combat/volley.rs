//! One firing of a pattern: all the state that a pattern does not hold.

use std::collections::BTreeMap;
use std::f32::consts::TAU;

use glam::{Vec2, Vec3};
use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::pattern::Shot;
use super::projectile::{Flight, Round};
use super::{Aim, Event, PatternId, Projectile, ROUNDING_SECONDS, Team};
use crate::snapshot::Sound;
use crate::{Who, World};

/// The most volleys that can be part-way through at once.
const VOLLEY_LIMIT: usize = 65_536;

/// An order to fire a pattern once.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Firing {
    /// What to fire.
    pub pattern: PatternId,
    /// The shooter, whose team the shots pass through.
    pub by: Who,
    /// Where the shots begin. It follows the shooter's body.
    pub from: Vec3,
    /// The aim when there is no target, or the pattern's aim is fixed.
    pub toward: Vec3,
    /// Whom to aim at and home on.
    pub target: Option<Who>,
    /// How many volleys this shooter has fired before, which decides how far the pattern has spun.
    pub volley: u32,
    /// What is given here overrides the pattern's own settings.
    pub projectile: Projectile,
}

impl Firing {
    /// A first volley, with no target.
    pub fn new(pattern: PatternId, by: Who, from: Vec3, toward: Vec3) -> Self {
        Self {
            pattern,
            by,
            from,
            toward,
            target: None,
            volley: 0,
            projectile: Projectile::default(),
        }
    }
}

/// Why a pattern was not fired.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    /// The world's definitions have no such pattern.
    #[error("there is no such pattern")]
    UnknownPattern,
    /// The place or the direction cannot be used.
    #[error("a shot needs a finite place and a direction")]
    NoDirection,
}

/// What a volley's muzzle is attached to.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) enum Mount {
    /// Nothing, so it outlasts its shooter.
    Loose,
    /// The shooter's body, at this offset from its centre.
    Body(Vec3),
    /// A player's view, with each shot straying by up to this angle in radians.
    View(f32),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Volley {
    pub firing: Firing,
    pub team: Option<Team>,
    pub mount: Mount,
    /// For a pattern that gives none.
    pub aim: Aim,
    /// The pattern's own time at the start of the projectiles' next tick, in seconds.
    pub clock: f64,
    /// How many of the pattern's shots have gone.
    pub fired: usize,
}

/// The unfinished volleys of each shooter; loose ones are nobody's.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Volleys {
    by_shooter: BTreeMap<Option<Who>, Vec<Volley>>,
    count: usize,
}

impl Volleys {
    pub fn is_sound(&self) -> bool {
        let mut volleys = self.by_shooter.values().flatten();
        self.count == volleys.clone().count()
            && self.count <= VOLLEY_LIMIT
            && volleys.all(|volley| volley.clock.is_finite() && volley.firing.from.is_sound())
    }
}

impl World {
    /// Fires a pattern. Its later shots follow on later ticks, unless the shooter dies first.
    pub fn fire(&mut self, firing: Firing) -> Result<(), Refusal> {
        let pattern = self.definitions.pattern(firing.pattern);
        pattern.ok_or(Refusal::UnknownPattern)?;
        let toward = firing.toward.try_normalize();
        let toward = (toward.filter(|_| firing.from.is_finite())).ok_or(Refusal::NoDirection)?;
        let centre = self.centre(firing.by).filter(|_| self.is_alive(firing.by));
        let volley = Volley {
            team: self.team(firing.by).cloned(),
            mount: centre.map_or(Mount::Loose, |centre| Mount::Body(firing.from - centre)),
            firing: Firing { toward, ..firing },
            aim: Aim::At,
            clock: 0.0,
            fired: 0,
        };
        volley.begin(self);
        Ok(())
    }

    /// Drops the shots that a shooter has yet to fire.
    pub fn cease_fire(&mut self, who: Who) {
        let volleys = &mut self.combat.volleys;
        let dropped = volleys.by_shooter.remove(&Some(who));
        volleys.count -= dropped.map_or(0, |dropped| dropped.len());
    }

    /// Whether a shooter is part-way through a pattern.
    pub fn is_firing(&self, who: Who) -> bool {
        self.combat.volleys.by_shooter.contains_key(&Some(who))
    }
}

pub(super) fn step(world: &mut World) {
    if world.combat.volleys.count == 0 {
        return;
    }
    let mut by_shooter = std::mem::take(&mut world.combat.volleys.by_shooter);
    by_shooter.retain(|_, volleys| {
        volleys.retain_mut(|volley| {
            let has_more = volley.release(world) > 0;
            volley.clock += f64::from(world.dt());
            has_more
        });
        !volleys.is_empty()
    });
    let count = by_shooter.values().map(Vec::len).sum();
    world.combat.volleys = Volleys { by_shooter, count };
}

impl Volley {
    /// Fires what is due now, and keeps the rest for later.
    pub fn begin(mut self, world: &mut World) {
        let left = self.release(world);
        let volleys = &mut world.combat.volleys;
        if left == 0 || volleys.count == VOLLEY_LIMIT {
            return world.combat.projectiles.drop_shots(left);
        }
        let shooter = Some(self.firing.by).filter(|_| !matches!(self.mount, Mount::Loose));
        volleys.by_shooter.entry(shooter).or_default().push(self);
        volleys.count += 1;
    }

    /// Launches the shots that are due by the end of the tick, and returns how many are left.
    fn release(&mut self, world: &mut World) -> usize {
        let definitions = world.definitions.clone();
        let Some(pattern) = definitions.pattern(self.firing.pattern) else {
            return 0;
        };
        let Some((from, toward)) = self.muzzle(world) else {
            return 0;
        };
        let waiting = pattern.timetable().get(self.fired..).unwrap_or_default();
        let horizon = self.clock + f64::from(world.dt() - ROUNDING_SECONDS.min(world.dt() / 2.0));
        let due = waiting.partition_point(|shot| f64::from(shot.time) < horizon);
        let admitted = world.combat.projectiles.admit(due);
        self.fired += due;
        if admitted > 0 {
            world.report(self.firing.by, None, from, Event::Fired);
        }

        let target = self.firing.target.and_then(|who| world.body(who));
        for shots in waiting[..admitted].chunk_by(|a, b| a.style == b.style) {
            let style = pattern.style(&shots[0]);
            let flight = Flight::new(&self.firing.projectile.over(&style.projectile));
            let sights = (style.aim.unwrap_or(self.aim)).sights(from, toward, target, &flight);
            let round = Round {
                by: self.firing.by,
                team: self.team.clone(),
                target: self.quarry(world, &flight, from, toward),
                flight,
            };
            let random = &mut world.random;
            let launch = |shot: &Shot| {
                let stray = match self.mount {
                    Mount::View(angle) if angle > 0.0 => {
                        let (sine, cosine) = libm::sincosf(TAU * random.random::<f32>());
                        Vec2::new(cosine, sine) * (angle * random.random::<f32>().sqrt())
                    }
                    _ => Vec2::ZERO,
                };
                let delay = (f64::from(shot.time) - self.clock) as f32;
                (sights * shot.direction(self.firing.volley, stray), delay)
            };
            (world.combat.projectiles).launch(round, from, shots.iter().map(launch));
        }
        waiting.len() - due
    }

    /// Where shots begin and which way they face; none once the shooter has died.
    fn muzzle(&self, world: &World) -> Option<(Vec3, Vec3)> {
        let Firing { by, toward, .. } = self.firing;
        match (self.mount, by) {
            (Mount::Loose, _) => Some((self.firing.from, toward)),
            _ if !world.is_alive(by) => None,
            (Mount::Body(offset), _) => Some((world.centre(by)? + offset, toward)),
            (Mount::View(_), Who::Player(id)) => {
                let player = world.player(id)?;
                Some((player.eye(), player.aim()))
            }
            (Mount::View(_), _) => None,
        }
    }

    /// Whom shots must remember, to home on or to pass to what they split into. Those that home with
    /// no target take the foe ahead that is nearest to the line of fire.
    fn quarry(&self, world: &World, flight: &Flight, from: Vec3, toward: Vec3) -> Option<Who> {
        let target = self.firing.target;
        if target.is_some() || !flight.homes() {
            return target.filter(|_| flight.homes() || flight.split.is_some());
        }
        let is_foe = |who| who != self.firing.by && !world.is_on(self.team.as_ref(), who);
        let foes = world.bodies().filter(|&(who, _)| is_foe(who));
        let bearing = |centre: Vec3| (centre - from).normalize_or_zero().dot(toward);
        let bearings = foes.map(|(who, body)| (bearing(body.capsule.centre()), who));
        let best = bearings.max_by(|a, b| a.0.total_cmp(&b.0))?;
        (best.0 > 0.0).then_some(best.1)
    }
}
