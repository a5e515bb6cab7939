//! Takes out the detours that a corridor makes round nothing.

use glam::{Vec3, Vec3Swizzles};

use super::{Navigator, Spot};

/// The most times that the way to a corner is halved. At the bound the best so far is taken.
const MOST_HALVINGS: usize = 12;

impl Navigator {
    /// A corridor can bend at the end of a portal that is in the open. This draws such a corner back
    /// toward the one before, to where the one after comes into view.
    pub(super) fn shortcut(&self, before: Spot, corner: Spot, after: Vec3) -> Spot {
        let (radius, here) = (self.mesh.body.radius, corner.point.xz());
        let [back, on] = [before.point, after].map(|end| (end.xz() - here).normalize_or_zero());
        let inside = here + (back + on).normalize_or_zero() * radius;
        if self.walk(corner.polygon, here, inside).stopped.is_some() {
            return corner;
        }
        let (mut hidden, mut seen) = (before, corner);
        for _ in 0..MOST_HALVINGS {
            let [from, to] = [hidden, seen].map(|spot| spot.point.xz());
            if from.distance(to) < radius / 2.0 {
                break;
            }
            let walked = self.walk(hidden.polygon, from, from.midpoint(to));
            let middle = self.mesh.spot(walked.polygon, walked.point);
            match walked.stopped {
                Some(_) => break,
                None if self.reaches(middle, after) => seen = middle,
                None => hidden = middle,
            }
        }
        // The new leg grazes a wall, where a crowd would jam, so a small saving is not worth it.
        let length = |via: Spot| before.point.distance(via.point) + via.point.distance(after);
        if length(corner) - length(seen) > radius {
            seen
        } else {
            corner
        }
    }
}
