//! Whether a scene that came from bytes can be used.

use super::Scene;
use crate::Aabb;

/// No solid reaches further than this, in metres, so that areas and squares stay finite.
const FURTHEST: f32 = 1e12;

impl Scene {
    /// Whether its solids are finite, and its trees agree with them. One that was deserialised from
    /// untrusted bytes must not be used unless they do.
    pub fn is_sound(&self) -> bool {
        let is_near = |bounds: Aabb| {
            let mut coordinates = [bounds.min, bounds.max]
                .into_iter()
                .flat_map(|at| at.to_array());
            bounds == Aabb::EMPTY || coordinates.all(|coordinate| coordinate.abs() < FURTHEST)
        };
        self.entries.is_sound()
            && (self.entries.values())
                .all(|entry| is_near(entry.bounds) && is_near(entry.solid.bounds()))
            && (0..self.indices.len()).all(|kind| self.indices[kind].is_sound(kind, &self.entries))
    }
}
