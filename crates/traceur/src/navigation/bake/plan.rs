//! What the triangles over a box do, seen from above.

use glam::{DVec2, Vec3, Vec3Swizzles};
use traceur_collide::Aabb;
use xxhash_rust::xxh3::xxh3_64;

/// Whether a triangle meets the box in plan.
pub fn meets(triangle: [Vec3; 3], bounds: Aabb) -> bool {
    if !Aabb::around(triangle).overlaps(bounds) {
        return false;
    }
    let (centre, half) = (bounds.centre().xz(), bounds.size().xz().as_dvec2() / 2.0);
    let [a, b, c] = triangle.map(|corner| corner.xz().as_dvec2() - centre.as_dvec2());
    let winding = (b - a).perp_dot(c - a).signum();
    [(a, b), (b, c), (c, a)].into_iter().all(|(from, to)| {
        let inward: DVec2 = (to - from).perp() * winding;
        inward.dot(from) <= inward.abs().dot(half)
    })
}

/// Whether the box has the same section all along the axis `along`, as a corridor has.
///
/// It has if every face runs that way, and wherever one ends within the box another begins. Each
/// edge's hash is added where a face begins and taken off where one ends, which then leaves nothing.
pub fn is_uniform(triangles: impl Iterator<Item = [Vec3; 3]>, bounds: Aabb, along: Vec3) -> bool {
    let mut unmatched = 0_u64;
    for [a, b, c] in triangles {
        let normal = (b - a).cross(c - a);
        if normal.dot(along) != 0.0 {
            return false;
        }
        for (from, to) in [(a, b), (b, c), (c, a)] {
            let across = (to - from).cross(along);
            if across != Vec3::ZERO && meets([from, to, to], bounds) {
                let edge = hash(from).wrapping_mul(hash(to));
                let begins = across.dot(normal) > 0.0;
                unmatched = unmatched.wrapping_add(if begins { edge } else { edge.wrapping_neg() });
            }
        }
    }
    unmatched == 0
}

fn hash(point: Vec3) -> u64 {
    // Adding zero makes the two zeros one.
    xxh3_64(
        (point + 0.0)
            .to_array()
            .map(f32::to_le_bytes)
            .as_flattened(),
    )
}
