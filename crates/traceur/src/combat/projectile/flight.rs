//! One projectile's path, leg by leg.

use glam::Vec3;
use serde::{Deserialize, Serialize};
use traceur_collide::{Filter, Layers};

use super::ending::{Ending, Touch};
use super::obstacles::{Obstacles, Stretch};
use super::settings::LONGEST_LIFE;
use super::{Flight, Round};
use crate::snapshot::Sound;
use crate::{Host, Who, World};

/// The most by which a leg strays from the curve that it stands for, in metres.
const SAG: f32 = 0.05;

/// No leg is shorter than this, in seconds, which bounds how many a tick can hold.
const SHORTEST_LEG_SECONDS: f32 = 1.0 / 120.0;

/// No leg is longer than this, in seconds, since counting it down gathers rounding.
const LONGEST_LEG_SECONDS: f32 = 2.0;

/// No leg is longer than this, in metres, since a long ray visits much that lies behind its hit.
const LONGEST_LEG_METRES: f32 = 24.0;

/// Each test reaches this much further than the motion, in metres, so that no surface can slip
/// between one test and the next.
pub(super) const OVERLAP: f32 = 0.002;

/// One projectile. Its times count from the start of the next tick that it flies.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Shot {
    /// Where the present leg ends.
    end: Vec3,
    /// The velocity along the leg.
    velocity: Vec3,
    /// When the leg ends, in seconds.
    due: f32,
    /// The seconds of life that are left after that.
    life: f32,
    then: Then,
}

/// What happens at the end of a leg.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
enum Then {
    /// It goes on with this velocity.
    Fly(Vec3),
    /// It hits the level, on a face with this normal.
    Hit(Vec3),
}

impl Shot {
    pub fn is_sound(&self) -> bool {
        let (Then::Fly(next) | Then::Hit(next)) = self.then;
        [self.end, self.velocity, next].iter().all(Sound::is_sound)
            && self.due.is_sound()
            && self.life <= LONGEST_LIFE
    }

    /// A projectile that waits at `from` for `delay` seconds, or is that late if it is negative.
    pub fn new(from: Vec3, direction: Vec3, delay: f32, flight: &Flight) -> Self {
        Self {
            end: from,
            velocity: Vec3::ZERO,
            due: delay,
            life: flight.lifetime,
            then: Then::Fly(direction * flight.speed),
        }
    }

    #[inline]
    pub fn position(&self, time: f32) -> Vec3 {
        self.end - self.velocity * (self.due - time)
    }

    pub fn velocity(&self) -> Vec3 {
        match self.then {
            Then::Fly(velocity) if self.velocity == Vec3::ZERO => velocity,
            _ => self.velocity,
        }
    }
}

/// What one flock flies through on one tick.
pub(super) struct Air<'a> {
    world: &'a World,
    host: Host<'a>,
    obstacles: &'a Obstacles<'a>,
    round: &'a Round,
    /// The centre of the body that it homes on.
    quarry: Option<Vec3>,
    dt: f32,
}

impl<'a> Air<'a> {
    pub fn new(
        world: &'a World,
        host: Host<'a>,
        obstacles: &'a Obstacles<'a>,
        round: &'a Round,
    ) -> Self {
        let target = round
            .target
            .filter(|&who| round.flight.homes() && world.is_alive(who));
        Self {
            world,
            host,
            obstacles,
            round,
            quarry: target.and_then(|who| world.centre(who)),
            dt: world.dt(),
        }
    }

    /// Flies a projectile for one tick, and says how it ended if it did.
    #[inline(always)]
    pub fn fly(&self, shot: &mut Shot) -> Option<Ending> {
        // Nearly always: in the middle of a leg, and nowhere near anything that moves.
        let (midway, step) = (shot.position(self.dt / 2.0), shot.velocity * self.dt);
        if shot.due > self.dt && self.host.is_none() && self.obstacles.are_far(midway, step) {
            shot.due -= self.dt;
            return None;
        }
        match self.round.flight.hitscan {
            Some(range) => Some(self.trace(shot, range)),
            None => self.fly_legs(shot),
        }
    }

    /// Each pass ends the projectile or spends some of its life, so this ends.
    fn fly_legs(&self, shot: &mut Shot) -> Option<Ending> {
        let mut now = 0.0;
        loop {
            let until = shot.due.min(self.dt);
            let stretch = Stretch {
                points: [now, until].map(|time| shot.position(time)),
                times: [now, until].map(|time| (time / self.dt).max(0.0)),
            };
            let ending = |at, time, struck| Ending {
                from: stretch.points[0],
                at,
                velocity: shot.velocity(),
                lateness: self.dt - time,
                struck,
            };
            if now < until
                && let Some(touch) = self.obstacles.first(&stretch, self.round, self.host)
            {
                let time = now + (until - now) * touch.fraction;
                let struck = Some((touch.who, touch.normal));
                return Some(ending(shot.position(time), time, struck));
            }
            if shot.due > self.dt {
                shot.due -= self.dt;
                return None;
            }
            now = shot.due;
            match shot.then {
                Then::Fly(velocity) if shot.life > 0.0 => self.begin_leg(shot, velocity),
                Then::Fly(_) => return Some(ending(shot.end, now, None)),
                Then::Hit(normal) => {
                    return Some(ending(shot.end, now, Some((Who::World, normal))));
                }
            }
        }
    }

    fn begin_leg(&self, shot: &mut Shot, velocity: Vec3) {
        let (flight, start, speed) = (&self.round.flight, shot.end, velocity.length());
        // A chord of a curve that lasts t seconds strays from it by acceleration × t² / 8.
        let curved = (8.0 * SAG / flight.bend(speed)).sqrt();
        let seconds = (curved.min(LONGEST_LEG_METRES / speed))
            .clamp(SHORTEST_LEG_SECONDS, LONGEST_LEG_SECONDS)
            .min(shot.life);
        let after = flight.steer(velocity, self.quarry.map(|at| at - start), seconds);
        shot.velocity = (velocity + after) / 2.0;
        shot.life -= seconds;
        let motion = shot.velocity * seconds;
        let wall = self.wall(start, motion);
        let share = wall.map_or(1.0, |wall| wall.fraction);
        shot.end = start + motion * share;
        shot.due += seconds * share;
        shot.then = wall.map_or(Then::Fly(after), |wall| Then::Hit(wall.normal));
    }

    /// A hitscan shot's whole path, through the world as it stands at the end of the tick.
    fn trace(&self, shot: &Shot, range: f32) -> Ending {
        let (from, velocity) = (shot.end, shot.velocity());
        let motion = velocity.normalize_or_zero() * range;
        let wall = self.wall(from, motion);
        let end = from + motion * wall.map_or(1.0, |wall| wall.fraction);
        let stretch = Stretch {
            points: [from, end],
            times: [1.0; 2],
        };
        let touch = self.obstacles.first(&stretch, self.round, self.host);
        Ending {
            from,
            at: touch.map_or(end, |touch| from.lerp(end, touch.fraction)),
            velocity,
            lateness: 0.0,
            struck: touch.or(wall).map(|touch| (touch.who, touch.normal)),
        }
    }

    /// Where the level's fixed geometry stops a motion.
    fn wall(&self, start: Vec3, motion: Vec3) -> Option<Touch> {
        let reach = 1.0 + OVERLAP / motion.length().max(OVERLAP);
        let filter = Filter::only(Layers::SOLID);
        let hit = self.world.level.scene.ray(start, motion * reach, filter)?;
        Some(Touch {
            fraction: (hit.fraction * reach).min(1.0),
            normal: hit.normal,
            who: Who::World,
        })
    }
}
