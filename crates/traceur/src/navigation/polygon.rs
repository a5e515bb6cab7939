//! The mesh's polygons, which are trapezoids, and the portals between them.

use std::ops::Range;

use glam::{Vec2, Vec3, Vec3Swizzles};
use traceur_collide::Aabb;

/// How far outside a polygon or beside a portal rounding may put a point, in metres.
pub(crate) const SLACK_METRES: f32 = 0.001;

/// A convex piece of floor. Two of its sides run along X.
#[derive(Clone, Debug)]
pub(crate) struct Polygon {
    /// From the least X and Z, first along X. Side `n` runs from corner `n` to the next.
    pub corners: [Vec3; 4],
    /// Its share of the mesh's links.
    pub links: Range<u32>,
    /// Which of the mesh's sets of terms must hold for it to be walked on.
    pub terms: u32,
    pub island: u32,
}

/// A way out of a polygon.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Link {
    /// The polygon beyond.
    pub to: u32,
    /// The number that it shares with the link that leads back.
    pub portal: u32,
    /// The side that it is on.
    pub side: u8,
    /// Its ends in plan, in the order of that side's corners.
    pub ends: [Vec2; 2],
}

impl Polygon {
    pub fn bounds(&self) -> Aabb {
        Aabb::around(self.corners)
    }

    /// The ends of a side, in plan.
    #[inline]
    pub fn side(&self, side: usize) -> [Vec2; 2] {
        [self.corners[side].xz(), self.corners[(side + 1) % 4].xz()]
    }

    /// Where the sides that cross Z are at `z`, or as near to it as they come.
    #[inline]
    fn row(&self, z: f32) -> [Vec3; 2] {
        let [a, b, c, d] = self.corners;
        let share = ((z - a.z) / (d.z - a.z)).clamp(0.0, 1.0);
        [a + (d - a) * share, b + (c - b) * share]
    }

    /// The point in plan, at the height of the floor.
    #[inline]
    pub fn lift(&self, point: Vec2) -> Vec3 {
        let [low, high] = self.row(point.y);
        let share = ((point.x - low.x) / (high.x - low.x)).clamp(0.0, 1.0);
        Vec3::new(point.x, low.y + (high.y - low.y) * share, point.y)
    }

    #[inline]
    pub fn holds(&self, point: Vec2) -> bool {
        let [low, high] = self.row(point.y);
        (self.corners[0].z..=self.corners[3].z).contains(&point.y)
            && (low.x..=high.x).contains(&point.x)
    }

    /// Whether a point is on it or all but, and within `height` of its floor.
    #[inline]
    pub fn is_near(&self, point: Vec3, height: f32) -> bool {
        let [low, high] = self.row(point.z);
        let away = (point - low).min(high - point);
        away.x.min(away.z) > -0.05 && (self.lift(point.xz()).y - point.y).abs() < height
    }

    /// Its point that is nearest in plan.
    pub fn nearest(&self, point: Vec2) -> Vec3 {
        if self.holds(point) {
            return self.lift(point);
        }
        let on_sides = (0..4).map(|side| nearest_on(self.side(side), point));
        let nearest = on_sides.min_by(|one, other| {
            (one.distance_squared(point)).total_cmp(&other.distance_squared(point))
        });
        self.lift(nearest.unwrap_or(point))
    }

    /// The side by which a line leaves, if it does before `from + motion`, and how far along.
    #[inline]
    pub fn exit(&self, from: Vec2, motion: Vec2) -> Option<(usize, f32)> {
        let (mut exit, mut soonest) = (None, 1.0);
        for side in 0..4 {
            let [start, end] = self.side(side);
            let (room, rate) = (
                (end - start).perp_dot(from - start),
                motion.perp_dot(end - start),
            );
            let slack = SLACK_METRES * (end - start).abs().element_sum();
            if rate > 0.0 && rate > room + slack && room < soonest * rate {
                (exit, soonest) = (Some(side), room / rate);
            }
        }
        exit.map(|side| (side, soonest))
    }
}

/// The nearest point of a segment.
#[inline]
pub(crate) fn nearest_on([start, end]: [Vec2; 2], point: Vec2) -> Vec2 {
    let along = end - start;
    let share = along.dot(point - start) / along.length_squared().max(f32::MIN_POSITIVE);
    start + along * share.clamp(0.0, 1.0)
}
