//! Textbook distances and crossings, in `f64`.

use glam::DVec3;

/// Three corners, counter-clockwise seen from the front.
#[derive(Clone, Copy, Debug)]
pub struct Triangle(pub [DVec3; 3]);

impl Triangle {
    /// Points out of the front; its length is twice the area.
    pub fn cross(self) -> DVec3 {
        let [a, b, c] = self.0;
        (b - a).cross(c - a)
    }

    /// The cosine of its slope, whichever way it faces.
    pub fn flatness(self) -> f64 {
        self.cross().normalize_or_zero().y.abs()
    }

    pub fn centre(self) -> DVec3 {
        self.0.iter().sum::<DVec3>() / 3.0
    }

    pub fn edges(self) -> [[DVec3; 2]; 3] {
        let [a, b, c] = self.0;
        [[a, b], [b, c], [c, a]]
    }

    /// The fraction of `motion` after which a point from `origin` passes through, if it does.
    pub fn crossing(self, origin: DVec3, motion: DVec3) -> Option<f64> {
        let normal = self.cross();
        let fraction = (self.0[0] - origin).dot(normal) / motion.dot(normal);
        ((0.0..=1.0).contains(&fraction) && self.is_over(origin + motion * fraction))
            .then_some(fraction)
    }

    /// The least distance to a segment. It is found where the segment crosses the face, between an
    /// end and the face, or between the segment and an edge.
    pub fn distance(self, segment: [DVec3; 2]) -> f64 {
        if self.crossing(segment[0], segment[1] - segment[0]).is_some() {
            return 0.0;
        }
        let normal = self.cross().normalize();
        let ends = segment.into_iter().filter(|&end| self.is_over(end));
        let to_face = ends.map(|end| (end - self.0[0]).dot(normal).abs());
        let to_edges = self.edges().map(|edge| between_segments(edge, segment));
        to_face.chain(to_edges).fold(f64::INFINITY, f64::min)
    }

    /// Whether `point` projects onto the face.
    fn is_over(self, point: DVec3) -> bool {
        let normal = self.cross();
        let is_left = |&[from, to]: &[DVec3; 2]| (to - from).cross(point - from).dot(normal) >= 0.0;
        self.edges().iter().all(is_left)
    }
}

/// The fraction along a segment of its nearest point to `point`.
pub fn nearest_fraction([from, to]: [DVec3; 2], point: DVec3) -> f64 {
    ratio((point - from).dot(to - from), from.distance_squared(to))
}

/// Clamps the nearest point of the two lines to the first segment, then projects there and back.
fn between_segments(first: [DVec3; 2], second: [DVec3; 2]) -> f64 {
    let along = second[1] - second[0];
    let normal = (first[1] - first[0]).cross(along);
    let on_line = ratio(
        (second[0] - first[0]).cross(along).dot(normal),
        normal.length_squared(),
    );
    let at = |[from, to]: [DVec3; 2], fraction| from.lerp(to, fraction);
    let on_second = at(second, nearest_fraction(second, at(first, on_line)));
    at(first, nearest_fraction(first, on_second)).distance(on_second)
}

fn ratio(part: f64, whole: f64) -> f64 {
    if whole > 0.0 {
        (part / whole).clamp(0.0, 1.0)
    } else {
        0.0
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn distance_agrees_with_a_search_over_both_shapes() {
        const STEPS: u32 = 40;
        let mut random = rand_pcg::Pcg32::seed_from_u64(1);
        for case in 0..300 {
            let mut point = || DVec3::from([(); 3].map(|()| random.random_range(-1.0..1.0)));
            let [a, b, c, from, other] = [(); 5].map(|()| point());
            // A sphere has a segment of no length, and walls have edges parallel to a capsule.
            let to = [other, from, from + (b - a)][case % 3];
            let grid = || (0..=STEPS).map(|step| f64::from(step) / f64::from(STEPS));
            let on_face = grid().flat_map(|u| grid().map(move |v| a.lerp(b.lerp(c, v), u)));
            let distances = on_face.flat_map(|p| grid().map(move |t| p.distance(from.lerp(to, t))));
            let searched = distances.fold(f64::INFINITY, f64::min);
            let exact = Triangle([a, b, c]).distance([from, to]);
            assert!(
                (-1e-12..0.05).contains(&(searched - exact)),
                "{searched} {exact}"
            );
        }
    }
}
