//! The motor: moves a capsule along floors, walls and creases, up steps and out of solids.

mod floor;
mod fly;
mod recover;
mod retrace;
mod ride;
mod walk;

use glam::Vec3;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use traceur_collide::{Capsule, Hit, SolidId, Surface, TOLERANCE};

pub use self::fly::Flight;
use self::recover::Trail;
pub use self::recover::Upset;
use crate::Query;
use crate::maths::cosine;

/// The gap that a character keeps from every solid, in metres.
pub const SKIN: f32 = 0.005;

/// Sweeps in one move. At the bound the rest of the tick's motion is dropped.
const MAX_SWEEPS: usize = 24;

/// The character's capsule, and what it can walk on.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Body {
    /// The capsule's radius. Too small and it drops into gaps; too large and it misses doorways.
    #[schemars(range(min = 0.05, max = 10.0), extend("unit" = "m"))]
    pub radius: f32,
    /// The capsule's whole height when standing.
    #[schemars(range(min = 0.1, max = 40.0), extend("unit" = "m"))]
    pub height: f32,
    /// The highest step that is walked up or down. Too high and the character walks over railings.
    #[schemars(range(min = 0.0, max = 10.0), extend("unit" = "m"))]
    pub step_height: f32,
    /// The steepest ground that can be stood on.
    #[schemars(range(min = 1.0, max = 85.0), extend("unit" = "°"))]
    pub slope_limit: f32,
}

impl Default for Body {
    fn default() -> Self {
        Self {
            radius: 0.4,
            height: 1.8,
            step_height: 0.45,
            slope_limit: 45.0,
        }
    }
}

/// What a character stands on.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ground {
    /// The point that bears it.
    pub point: Vec3,
    /// The normal of the floor there. On stairs it is the tread's, not the edge's.
    pub normal: Vec3,
    /// The solid under it.
    pub solid: SolidId,
    /// The floor's surface.
    pub surface: Surface,
    /// While still rounding the edge of a step: how far that is above the last firm footing.
    perch: f32,
    /// How far the same flat face is known to stretch all round `point`.
    extent: f32,
}

/// A capsule's place and motion: all that the motor keeps between ticks.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mover {
    /// The feet. Writing this teleports.
    pub position: Vec3,
    /// In m/s. On the ground it follows the slope, and writing a rise into it leaves the ground.
    pub velocity: Vec3,
    /// The unit direction against gravity.
    pub up: Vec3,
    /// What it stands on.
    pub ground: Option<Ground>,
    trail: Option<Trail>,
}

/// What a move met.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Report {
    /// The last wall or ceiling in the way.
    pub wall: Option<Hit>,
    /// The velocity with which it came down on the ground.
    pub impact: Option<Vec3>,
    /// The change in height that was due to steps and not to slopes, in metres.
    pub stepped: f32,
    /// What befell it before the move.
    pub upset: Option<Upset>,
}

impl Mover {
    /// At rest with its feet at `position`, and +Y up.
    pub fn new(position: Vec3) -> Self {
        Self {
            position,
            velocity: Vec3::ZERO,
            up: Vec3::Y,
            ground: None,
            trail: None,
        }
    }

    /// Whether its position has been written since it last moved, as by a teleporter.
    pub fn is_displaced(&self) -> bool {
        self.trail
            .is_some_and(|trail| trail.position != self.position)
    }

    /// Goes a little way without teleporting, and keeps its ground.
    fn shift_to(&mut self, position: Vec3) {
        let offset = position - std::mem::replace(&mut self.position, position);
        if let Some(ground) = &mut self.ground {
            ground.point += offset;
            ground.extent = 0.0;
        }
    }

    /// Moves at the set velocity for `dt` seconds. The caller adds gravity while there is no ground.
    pub fn advance(&mut self, body: &Body, dt: f32, query: &dyn Query) -> Report {
        let motor = Motor::new(body, self.up, query);
        let upset = motor.recover(self);
        let report = if self.ground.is_some() {
            motor.walk(self, dt)
        } else {
            motor.fly(self, self.velocity * dt, dt, Flight::FALLING)
        };
        motor.remember(self);
        Report { upset, ..report }
    }
}

/// A body in a world, for one tick.
#[derive(Clone, Copy)]
pub struct Motor<'a> {
    /// The world.
    pub query: &'a dyn Query,
    /// The body, with the height of its present posture.
    pub body: Body,
    /// The unit direction against gravity.
    pub up: Vec3,
    /// The least upward part of a floor's normal.
    floor_cosine: f32,
}

impl<'a> Motor<'a> {
    /// Keeps a slope of exactly the limit walkable, whatever the rounding.
    const SLOPE_ALLOWANCE: f32 = 1e-4;

    pub(crate) fn new(body: &Body, up: Vec3, query: &'a dyn Query) -> Self {
        let up = if up.is_normalized() {
            up
        } else {
            up.normalize_or(Vec3::Y)
        };
        Self {
            query,
            body: *body,
            up,
            floor_cosine: cosine(body.slope_limit) - Self::SLOPE_ALLOWANCE,
        }
    }

    /// The capsule, with its skin, when the feet are at `feet`.
    #[inline]
    pub fn capsule(&self, feet: Vec3) -> Capsule {
        Capsule::standing(feet, self.up, self.body.radius, self.body.height).grown(SKIN)
    }

    /// Whether a face with this normal can be stood on.
    #[inline]
    pub fn is_floor(&self, normal: Vec3) -> bool {
        normal.dot(self.up) >= self.floor_cosine
    }

    /// Moves `feet` by as much of `motion` as is clear.
    #[inline]
    pub fn sweep(&self, feet: &mut Vec3, motion: Vec3) -> Option<Hit> {
        self.sweep_part(self.capsule(*feet), feet, motion)
    }

    #[inline]
    fn sweep_part(&self, part: Capsule, feet: &mut Vec3, motion: Vec3) -> Option<Hit> {
        let hit = self.query.sweep(part, motion);
        match &hit {
            // Rounding wears the skin away, so give it back. Deeper overlaps are for `recover`.
            Some(hit) if hit.depth > TOLERANCE / 2.0 && hit.depth < SKIN => {
                *feet += hit.normal * (hit.depth - TOLERANCE / 2.0);
            }
            Some(hit) => *feet += motion * hit.fraction,
            None => *feet += motion,
        }
        hit
    }

    /// The height of `point` above `base`.
    #[inline]
    fn height(&self, point: Vec3, base: Vec3) -> f32 {
        (point - base).dot(self.up)
    }
}
