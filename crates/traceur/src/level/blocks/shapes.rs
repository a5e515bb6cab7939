//! The shapes of blocks, in a unit cube that stands on the origin. Ahead is −Z.

use glam::DVec3;

use crate::level::piece::fan;

#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    Box,
    Ramp,
    Stairs,
}

impl Shape {
    /// How many triangles [`Self::solids`] would make.
    pub fn triangles(self, steps: usize) -> usize {
        match self {
            Self::Box => 12,
            Self::Ramp => 8,
            Self::Stairs => 12 * steps,
        }
    }

    /// The convex solids that make it up.
    pub fn solids(self, steps: usize) -> Vec<Vec<[DVec3; 3]>> {
        let column = |near, far| prism(&[[near, 0.0], [far, 0.0], [far, far], [near, far]]);
        let along = |step: usize| step as f64 / steps as f64;
        match self {
            Self::Box => vec![column(0.0, 1.0)],
            Self::Ramp => vec![prism(&[[0.0, 0.0], [1.0, 0.0], [1.0, 1.0]])],
            Self::Stairs => (0..steps)
                .map(|step| column(along(step), along(step + 1)))
                .collect(),
        }
    }
}

/// Stretches across the width a profile of `[ahead, up]` corners, counter-clockwise from the right.
fn prism(profile: &[[f64; 2]]) -> Vec<[DVec3; 3]> {
    let end = |x| -> Vec<_> {
        let corners = profile.iter();
        (corners.map(|&[ahead, up]| DVec3::new(x, up, 0.5 - ahead))).collect()
    };
    let (left, right) = (end(-0.5), end(0.5));
    let mut triangles: Vec<_> = fan(&right).collect();
    triangles.extend(fan(&left).map(|[a, b, c]| [a, c, b]));
    for from in 0..profile.len() {
        let to = (from + 1) % profile.len();
        triangles.extend(fan(&[left[from], left[to], right[to], right[from]]));
    }
    triangles
}
