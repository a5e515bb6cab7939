//! The one solver behind sliding along walls and pushing out of solids.

use glam::Vec3;

/// A few limits of the form `normal · vector ≥ least`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Planes {
    planes: [(Vec3, f32); Self::CAPACITY],
    count: usize,
}

/// A limit missed by less than this share of the vector's length is met.
const ROUNDING: f32 = 2e-6;

/// Planes closer to parallel than this sine have no crease that rounding would not swamp.
const LEAST_SINE: f32 = 1e-3;

impl Planes {
    /// How many limits there is room for.
    pub const CAPACITY: usize = 8;

    /// Adds a limit with a unit `normal`. Past [`Self::CAPACITY`] the oldest is forgotten.
    #[inline]
    pub fn push(&mut self, normal: Vec3, least: f32) {
        if self.count == Self::CAPACITY {
            self.planes.rotate_left(1);
            self.count -= 1;
        }
        self.planes[self.count] = (normal, least);
        self.count += 1;
    }

    /// The normals, oldest first.
    #[inline]
    pub fn normals(&self) -> impl Iterator<Item = Vec3> {
        self.planes[..self.count].iter().map(|&(normal, _)| normal)
    }

    /// The vector nearest to `wanted` that meets every limit, or `None` if they contradict.
    ///
    /// When a limit is broken the answer lies on its plane, so each loop pins down one more
    /// dimension: to a plane, then a crease, then a corner.
    #[inline]
    pub fn nearest(&self, wanted: Vec3) -> Option<Vec3> {
        let planes = &self.planes[..self.count];
        let slack = ROUNDING * wanted.abs().element_sum() + f32::EPSILON * crate::TOLERANCE;
        let shortfall = |(normal, least): (Vec3, f32), vector: Vec3| {
            Some(least - normal.dot(vector)).filter(|&short| short > slack)
        };
        let mut answer = wanted;
        for (i, &first) in planes.iter().enumerate() {
            if shortfall(first, answer).is_none() {
                continue;
            }
            let on_plane = wanted + first.0 * (first.1 - first.0.dot(wanted));
            answer = on_plane;
            for (j, &second) in planes[..i].iter().enumerate() {
                let Some(short) = shortfall(second, answer) else {
                    continue;
                };
                let crease = first.0.cross(second.0);
                let sine = crease.length();
                if sine < LEAST_SINE {
                    if first.0.dot(second.0) < 0.0 {
                        return None;
                    }
                    answer += second.0 * short;
                    continue;
                }
                let crease = crease / sine;
                answer =
                    on_plane + crease.cross(first.0) * ((second.1 - second.0.dot(on_plane)) / sine);
                for &third in &planes[..j] {
                    let Some(short) = shortfall(third, answer) else {
                        continue;
                    };
                    let rate = third.0.dot(crease);
                    if rate.abs() < LEAST_SINE {
                        return None;
                    }
                    answer += crease * (short / rate);
                }
            }
        }
        // Two limits may pull opposite ways along a crease, so that meeting one breaks the other.
        let slack = 8.0 * (slack + ROUNDING * answer.abs().element_sum());
        planes
            .iter()
            .all(|&(normal, least)| least - normal.dot(answer) <= slack)
            .then_some(answer)
    }
}
