//! Makes up errands for a purpose.
//!
//! The chances here only share out the effort: every kind of errand is tried sooner or later.

use glam::{Vec3, Vec3Swizzles};
use rand::RngExt;
use rand_pcg::Pcg32;
use traceur_collide::{Filter, Layers};
use traceur_motion::{Buttons, Mode, Query};

use super::archive::{Archive, Stage, place};
use super::cast::Part;
use super::choice::{Purpose, appeal, weighted};
use super::errand::{Deed, Errand, Manner, TakeOff};
use super::pilot::top_speed;
use super::run::Run;
use crate::mechanism::Kind;
use crate::navigation::{Navmesh, Spot};

/// How many points are looked at for one that is new.
const LOOKS: usize = 10;

/// The furthest that it explores in one errand, in seconds at top speed.
const HORIZON_SECONDS: f32 = 4.0;

/// How far to the side it looks for a wall to run along, in metres.
const WALL_METRES: f32 = 8.0;

/// The most errands in a trial.
const MOST_ERRANDS: usize = 3;

pub struct Planner<'a> {
    pub archive: &'a Archive,
    pub parts: &'a [Part],
    pub mesh: &'a Navmesh,
    pub stage: &'a Stage,
    pub random: &'a mut Pcg32,
}

impl Planner<'_> {
    /// The errand that follows `count` others of a trial, if there is one.
    pub fn errand(&mut self, run: &Run, purpose: Purpose, count: usize) -> Option<Errand> {
        let mut errand = match purpose {
            Purpose::Feat(at) if count < self.archive.feats[at].errands.len() => {
                let errand = self.archive.feats[at].errands[count];
                if self.chance(0.5) {
                    return Some(errand);
                }
                Errand {
                    aim: errand.aim + self.scatter().with_y(0.0) * 0.5,
                    ..errand
                }
            }
            _ if count >= MOST_ERRANDS => return None,
            Purpose::Part(at) if count == 0 => self.at_part(run, at),
            _ if count == 0 => self.explore(run),
            _ => self.follow_up(run)?,
        };
        if !run.player().colours.is_empty() && self.chance(0.3) {
            let choices = run.player().colours.iter().count().max(2) as u8;
            let airborne = self.chance(0.5).then(|| self.random.random_range(0.0..0.7));
            errand.manner.colours = (self.random.random_range(1..choices), airborne);
        }
        if !run.world.is_at_rest() && self.chance(0.2) {
            errand.delay = 6.0 * self.random.random::<f32>() * self.random.random::<f32>();
        }
        Some(errand)
    }

    /// Makes the most of what the last errand did: goes for what it set moving, or carries on.
    fn follow_up(&mut self, run: &Run) -> Option<Errand> {
        let stirred = (self.parts.iter().enumerate()).map(|(at, part)| {
            let moving = run.world.is_ticking(part.id) || run.facts[at] != self.stage.facts[at];
            f32::from(moving && part.is_remote && part.kind != Kind::Point)
        });
        if self.chance(0.6)
            && let Some(at) = weighted(stirred, self.random)
        {
            return Some(self.at_part(run, at));
        }
        if self.chance(0.5) {
            return None;
        }
        let appeals = (self.parts.iter().enumerate()).map(|(at, part)| {
            appeal(self.archive, self.stage, part, at)
                / (5.0 + part.centre.distance_squared(run.character().position))
        });
        match weighted(appeals, self.random).filter(|_| self.chance(0.3)) {
            Some(at) => Some(self.at_part(run, at)),
            None => Some(self.explore(run)),
        }
    }

    /// Goes somewhere near, if it can to where nobody has been, else to where this stage has not.
    fn explore(&mut self, run: &Run) -> Errand {
        let (character, tuning) = (run.character(), &run.player().tuning);
        let horizon = HORIZON_SECONDS * top_speed(tuning).max(8.0);
        let reach = 3.0 + horizon * self.random.random::<f32>() * self.random.random::<f32>();
        // At speed or on a wall, the ways that keep the speed are the ones worth having come for.
        let fast = character.ground.is_none()
            || character.velocity.xz().length() > 1.1 * top_speed(tuning);
        let onward = character.velocity.with_y(0.0).normalize_or_zero() * f32::from(fast);
        let afloat = character.mode == Mode::Swimming;
        let anywhere = afloat && self.chance(0.7) || self.chance(0.15);
        let mut best = (0, character.position);
        for _ in 0..LOOKS {
            let point =
                character.position + (self.scatter() * Vec3::new(1.0, 0.5, 1.0) + onward) * reach;
            let floor = (!anywhere)
                .then(|| self.mesh.snap(point, reach / 2.0))
                .flatten();
            let point = floor.map_or(point, |spot| self.inward(spot));
            let novelty = 1
                + u8::from(!self.stage.places.contains_key(&place(point)))
                + u8::from(!self.archive.site_numbers.contains_key(&place(point)));
            let novelty = if floor.is_some() || anywhere {
                novelty
            } else {
                1
            };
            if novelty > best.0 {
                best = (novelty, point);
            }
            if novelty == 3 || novelty == 2 && self.chance(0.5) {
                break;
            }
        }
        let mut errand = self.toward(run, best.1);
        errand.by_mesh &= !fast && !anywhere;
        if run.world.held(run.id).is_some() && self.chance(0.1) {
            errand.deed = self.let_go();
        }
        errand
    }

    /// A little way into a spot's polygon, as a spot that was snapped to is often on a brink.
    fn inward(&self, spot: Spot) -> Vec3 {
        let middle = self.mesh.polygon(spot.polygon).corners.iter().sum::<Vec3>() / 4.0;
        spot.point + (middle - spot.point).clamp_length_max(0.4)
    }

    /// One of the ways to work a part, to stand on it or to pass it.
    fn at_part(&mut self, run: &Run, at: usize) -> Errand {
        let part = &self.parts[at];
        let mut brood = (run.world.enemies())
            .filter(|(_, enemy)| part.spawns && enemy.origin() == Some(part.id));
        if let Some((id, enemy)) = brood.next() {
            let deed = Deed::Fight(id, self.random.random_range(2.0..20.0));
            return Errand {
                deed,
                ..self.toward(run, enemy.position())
            };
        }
        let Some(thing) = run.world.thing(part.id) else {
            let aim = part.centre + self.scatter() * 3.0;
            return self.toward(run, aim);
        };
        let bounds = thing.entity().bounds();
        let spread = if self.chance(0.4) { 0.0 } else { 0.45 };
        let point = bounds.centre() + self.scatter() * bounds.size() * spread;
        let height = run.player().tuning.body.height;
        let [inside, base, top] =
            [point.y, bounds.min.y, bounds.max.y].map(|y| thing.pose().apply(point.with_y(y)));
        // Feet that put the body through the point, on a floor if there is one.
        let floor = |point: Vec3| {
            let hit =
                run.world
                    .scene()
                    .ray(point, Vec3::NEG_Y * height, Filter::only(Layers::SOLID));
            hit.map_or(point - Vec3::Y * (height / 2.0), |hit| hit.point)
        };
        let aside = self.scatter().with_y(0.0).normalize_or_zero();
        let holding = run.world.held(run.id).is_some();
        let flat = bounds.size().y < bounds.size().xz().min_element();
        let (aim, deed) = if let Some(way) = part.sight {
            (thing.pose().translation, Deed::Gaze(way))
        } else if part.shootable && self.chance(0.6) {
            (
                inside + self.scatter() * 8.0 - Vec3::Y * height,
                Deed::Shoot(part.id, point),
            )
        } else if part.usable && self.chance(if part.senses { 0.6 } else { 0.85 }) {
            (floor(inside + aside * 0.8), Deed::Use(part.id, point))
        } else if holding && part.senses && !part.is_finish && self.chance(0.7) {
            (
                if part.kind == Kind::Solid { top } else { base },
                self.let_go(),
            )
        } else if part.kind == Kind::Volume {
            (
                floor(base.lerp(inside, self.random.random()) + Vec3::Y * 0.1),
                Deed::Nothing,
            )
        } else if self.chance(if flat { 0.8 } else { 0.25 }) {
            (top, Deed::Ride)
        } else {
            // Through where it began.
            let beyond = self.random.random_range(0.0..3.0);
            (
                floor(thing.entity().pose.apply(point.with_y(bounds.min.y + 0.3)) + aside * beyond),
                Deed::Nothing,
            )
        };
        let mut errand = self.toward(run, aim);
        errand.manner.brakes |= deed != Deed::Nothing;
        Errand { deed, ..errand }
    }

    fn let_go(&mut self) -> Deed {
        if self.chance(0.65) {
            Deed::Drop(
                self.random.random_range(0.9..1.8),
                self.random.random_range(-0.7..0.0),
                Buttons::INTERACT,
            )
        } else {
            Deed::Drop(
                self.random.random_range(2.0..12.0),
                self.random.random_range(-0.2..0.9),
                Buttons::THROW,
            )
        }
    }

    /// Goes to `aim` in any manner.
    fn toward(&mut self, run: &Run, aim: Vec3) -> Errand {
        let (feet, tuning) = (run.character().position, &run.player().tuning);
        let mut manner = Manner::any(tuning, self.random);
        if (tuning.wall_run.is_some() || tuning.wall_jump.is_some()) && self.chance(0.25) {
            let from = feet
                .lerp(aim, self.random.random_range(0.0..0.6))
                .with_y(feet.y + tuning.body.height);
            let side = (aim - feet).cross(Vec3::Y).normalize_or_zero() * WALL_METRES;
            let hits = [side, -side].map(|side| run.world.query(run.id).ray(from, side));
            let hit = hits[usize::from(self.chance(0.5))].or(hits[0]).or(hits[1]);
            manner.wall = hit.map(|hit| hit.point);
            if hit.is_some() && self.chance(0.6) {
                (manner.take_off, manner.sprints) =
                    (TakeOff::Within(self.random.random_range(2.0..8.0)), true);
            }
        }
        Errand {
            by_mesh: manner.wall.is_none() && self.chance(0.65),
            patience: 1.5 + 1.3 * aim.distance(feet).min(200.0) / top_speed(tuning).max(1.0),
            ..Errand::to(aim, manner)
        }
    }

    fn chance(&mut self, likelihood: f32) -> bool {
        self.random.random::<f32>() < likelihood
    }

    /// From −1 to 1 along each axis.
    fn scatter(&mut self) -> Vec3 {
        Vec3::from_array([(); 3].map(|()| self.random.random_range(-1.0..1.0)))
    }
}
