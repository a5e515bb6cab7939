//! Judges a character's path against the triangles of a level and of its movers.
//!
//! It shares no code with `traceur_collide` or the motor, and works in `f64`, so that a mistake in
//! those is not repeated here.

mod geometry;
mod movers;
mod parts;
mod stall;
#[cfg(test)]
mod tests;
mod tree;
mod triangle;
mod tunnel;

use serde::Serialize;
use traceur::level::Level;
use traceur::motion::Body;

pub use geometry::{Figure, Geometry};
pub use movers::{Bodies, Mover, Passage};
pub use stall::Stillness;
pub use triangle::Triangle;

/// Anything deeper is a penetration.
const PENETRATION_M: f64 = 0.01;

/// A character this far below the level has fallen out of it.
const FALL_M: f64 = 1.0;

/// What went wrong in a tick.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Verdict {
    /// A triangle reaches into the capsule, by so many metres.
    Penetration { depth: f32 },
    /// The capsule is wholly inside a solid.
    Inside,
    /// No way leads from the last position to this one.
    Tunnel,
    /// The character wants to move, the way is clear, and it stays where it is.
    Stall,
    /// The character is below the whole level. That is the level's fault, not the motor's.
    FellOut,
}

pub struct Judge {
    pub geometry: Geometry,
    step_height: f64,
    /// The cosine of the steepest floor.
    least_flatness: f64,
    /// A character whose head is below this has fallen out.
    abyss: f64,
}

impl Judge {
    pub fn new(level: &Level, body: &Body) -> Self {
        Self {
            geometry: Geometry::new(&level.pieces),
            step_height: body.step_height.into(),
            least_flatness: f64::from(body.slope_limit).to_radians().cos(),
            abyss: f64::from(level.bounds.min.y) - FALL_M,
        }
    }

    pub fn is_walkable(&self, triangle: Triangle) -> bool {
        triangle.flatness() > self.least_flatness
    }

    /// Judges a place that a character is put in.
    pub fn place(&self, figure: Figure) -> Option<Verdict> {
        let inside = || {
            self.geometry
                .contains(figure.centre())
                .then_some(Verdict::Inside)
        };
        self.penetration(figure).or_else(inside)
    }

    /// Judges one tick, which began in a place with no fault.
    pub fn tick(&self, before: Figure, after: Figure) -> Option<Verdict> {
        if !after.feet.is_finite() {
            return Some(Verdict::Tunnel);
        }
        // Only by crossing a surface can a centre that was outside every solid come to be in one.
        let verdict = match self
            .geometry
            .cast(before.centre(), after.centre() - before.centre())
        {
            Some(_) => self.place(after),
            None => self.penetration(after),
        };
        let (depth, shorter) = (
            |figure| self.geometry.depth(figure),
            before.no_taller_than(after),
        );
        let has_way = || tunnel::has_way(depth, shorter, after.feet, self.step_height);
        verdict
            .or_else(|| (!has_way()).then_some(Verdict::Tunnel))
            .or_else(|| (after.feet.y + after.height < self.abyss).then_some(Verdict::FellOut))
    }

    fn penetration(&self, figure: Figure) -> Option<Verdict> {
        let depth = self.geometry.depth(figure);
        (depth > PENETRATION_M).then_some(Verdict::Penetration {
            depth: depth as f32,
        })
    }
}
