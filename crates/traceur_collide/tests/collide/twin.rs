//! Distances by searching, in f64, with none of the library's formulas.

use glam::{DVec3, Vec3};
use traceur_collide::Capsule;

/// The least value of a convex function on [0, 1], by golden-section search.
pub fn least(function: impl Fn(f64) -> f64) -> f64 {
    const SHRINK: f64 = 0.618_033_988_749_895;
    let (mut low, mut high) = (0.0, 1.0);
    let (mut left, mut right) = (function(1.0 - SHRINK), function(SHRINK));
    for _ in 0..36 {
        if left < right {
            high = low + (high - low) * SHRINK;
            (right, left) = (left, function(high - (high - low) * SHRINK));
        } else {
            low = high - (high - low) * SHRINK;
            (left, right) = (right, function(low + (high - low) * SHRINK));
        }
    }
    left.min(right)
}

pub fn point_to_segment(point: DVec3, a: DVec3, b: DVec3) -> f64 {
    let along = if a == b {
        0.0
    } else {
        (point - a).dot(b - a) / a.distance_squared(b)
    };
    point.distance(a.lerp(b, along.clamp(0.0, 1.0)))
}

pub fn point_to_triangle(point: DVec3, corners: &[Vec3; 3]) -> f64 {
    let [a, b, c] = corners.map(|corner| corner.as_dvec3());
    let normal = (b - a).cross(c - a).normalize();
    let edges = [(a, b), (b, c), (c, a)];
    if edges
        .iter()
        .all(|&(from, to)| (to - from).cross(point - from).dot(normal) >= 0.0)
    {
        return (point - a).dot(normal).abs();
    }
    edges
        .iter()
        .map(|&(from, to)| point_to_segment(point, from, to))
        .fold(f64::MAX, f64::min)
}

/// How far a capsule, moved by `offset`, is from a convex thing at `distance` from each point.
pub fn gap(capsule: Capsule, offset: DVec3, distance: impl Fn(DVec3) -> f64) -> f64 {
    least(|along| distance(capsule.a.as_dvec3().lerp(capsule.b.as_dvec3(), along) + offset))
        - f64::from(capsule.radius)
}

/// The least gap on the way, or just some positive number if it is plainly clear.
pub fn gap_along(capsule: Capsule, motion: DVec3, distance: impl Fn(DVec3) -> f64) -> f64 {
    let reach = f64::from(capsule.radius + capsule.a.distance(capsule.b)) + motion.length();
    if distance(capsule.a.as_dvec3()) > reach + 1.0 {
        return 1.0;
    }
    least(|time| gap(capsule, motion * time, &distance))
}
