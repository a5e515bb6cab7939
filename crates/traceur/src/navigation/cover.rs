//! Places to hide, found where the mesh ends at a wall.

use std::collections::BTreeSet;

use glam::{Vec2, Vec3, Vec3Swizzles};
use traceur_collide::{Capsule, Filter, Layers};

use super::polygon::nearest_on;
use super::{Navmesh, Spot};

/// Points are about this many of the body's radii apart.
const SPACING: f32 = 4.0;

/// A wall gives cover if it reaches this share of the body's height.
const COVERED: f32 = 0.55;

/// The body stands this many radii from the wall.
const STAND_OFF: f32 = 1.4;

/// A place beside a wall that hides at least the lower half of a body.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CoverPoint {
    /// Where to stand.
    pub spot: Spot,
    /// The level unit direction of the wall.
    pub toward_wall: Vec3,
}

impl Navmesh {
    /// Every point of cover. They are found on the first call, and never change order.
    pub fn cover(&self) -> &[CoverPoint] {
        self.cover.get_or_init(|| self.find_cover())
    }

    /// The points within `radius` of `point`, each with its place in [`Self::cover`].
    pub fn cover_near(
        &self,
        point: Vec3,
        radius: f32,
    ) -> impl Iterator<Item = (usize, &CoverPoint)> {
        let all = self.cover();
        let first = all.partition_point(|cover| cover.spot.point.x < point.x - radius);
        (first..)
            .zip(&all[first..])
            .take_while(move |(_, cover)| cover.spot.point.x <= point.x + radius)
            .filter(move |(_, cover)| cover.spot.point.distance_squared(point) <= radius * radius)
    }

    fn find_cover(&self) -> Vec<CoverPoint> {
        let spacing = SPACING * self.body.radius;
        let (mut found, mut taken) = (Vec::new(), BTreeSet::new());
        for (polygon, side) in
            (0..self.polygons.len() as u32).flat_map(|at| [0, 1, 2, 3].map(|side| (at, side)))
        {
            let [start, end] = self.polygon(polygon).side(side);
            let outward = -(end - start).perp().normalize();
            // The sides of great open squares have no wall, and need not be walked in full.
            let count = (start.distance(end) / spacing).ceil().min(64.0);
            for step in 0..count as u32 {
                let point = start + (end - start) * ((step as f32 + 0.5) / count);
                let mut links = self.links(polygon).map(|(_, link)| link);
                if !links.any(|link| nearest_on(link.ends, point).distance(point) < 0.01)
                    && let Some(cover) = self.cover_at(self.spot(polygon, point), outward)
                    && taken.insert((cover.spot.point / spacing).floor().as_ivec3().to_array())
                {
                    found.push(cover);
                }
            }
        }
        found.sort_by(|one, other| one.spot.point.x.total_cmp(&other.spot.point.x));
        found
    }

    fn cover_at(&self, edge: Spot, outward: Vec2) -> Option<CoverPoint> {
        let (body, solid) = (self.body, Filter::only(Layers::SOLID));
        let chest = edge.point + Vec3::Y * (COVERED * body.height);
        let reach = Vec3::new(outward.x, 0.0, outward.y) * (2.0 * body.radius);
        let wall = self.scene.ray(chest, reach, solid)?;
        let toward_wall = -wall.normal.with_y(0.0).try_normalize()?;
        let feet = (wall.point - toward_wall * (STAND_OFF * body.radius)).with_y(edge.point.y);
        let spot = self.snap(feet, body.height / 2.0)?;
        let raised = spot.point + Vec3::Y * body.step_height;
        let capsule =
            Capsule::standing(raised, Vec3::Y, body.radius, body.height - body.step_height);
        let free = spot.point.xz().distance(feet.xz()) < body.radius
            && self.polygon(spot.polygon).terms == 0
            && !self.scene.overlaps(capsule, solid);
        free.then_some(CoverPoint { spot, toward_wall })
    }
}
