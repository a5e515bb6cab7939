//! What a blast or a cut can get at without passing through a wall.

use glam::Vec3;
use traceur_collide::{Capsule, Contact, Filter, Layers};
use traceur_motion::Query;

use crate::{Host, Who, World};

/// A surface this near the end of a line of sight, in metres, does not block it.
const SIGHT_MARGIN: f32 = 0.01;

impl World {
    /// Whether nothing but `target` itself, and characters, lie between two points.
    pub(super) fn is_exposed(&self, from: Vec3, target: Who, point: Vec3, host: Host) -> bool {
        let line = point - from;
        let walls = self.surroundings(Filter::only(Layers::SOLID), host);
        walls.ray(from, line).is_none_or(|hit| {
            self.owner(hit.solid) == Some(target)
                || (1.0 - hit.fraction) * line.length() < SIGHT_MARGIN
        })
    }

    /// The things and host's solids that `space` overlaps, each with its contact nearest to `from`
    /// of those that are in sight of there.
    pub(super) fn things_within(&self, space: Capsule, from: Vec3, host: Host) -> Vec<(Who, Vec3)> {
        let fixed =
            (self.level.scene.solids()).filter(|(_, solid)| solid.layers().meets(Layers::SOLID));
        let filter = fixed.fold(Filter::only(Layers::SOLID), |filter, (key, ..)| {
            filter.without(key)
        });
        let mut touched = Vec::new();
        let mut note = |Contact { solid, point, .. }| {
            let owner = self.owner(solid).filter(|&who| self.body(who).is_none());
            touched.extend(owner.map(|who| (who, point)));
        };
        self.surroundings(filter, host).contacts(space, &mut note);
        let distance = |point: Vec3| point.distance_squared(from);
        touched.sort_by(|a, b| (a.0.cmp(&b.0)).then(distance(a.1).total_cmp(&distance(b.1))));
        let each = touched.chunk_by(|a, b| a.0 == b.0);
        each.filter_map(|points| {
            let mut points = points.iter().copied();
            points.find(|&(who, point)| self.is_exposed(from, who, point, host))
        })
        .collect()
    }
}
