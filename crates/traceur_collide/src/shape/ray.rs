//! Casting a ray against a shape.

use fearless_simd::{dispatch, f32x8, prelude::*};
use glam::Vec3;

use super::Shape;
use crate::lanes::{LANES, LaneSet, Vectors};
use crate::tree::{Probe, Stack};
use crate::{Aabb, Hit, SolidId};

/// Triangles are widened by this share of their distance, so that no ray slips through a seam.
const WIDENING: f32 = 1e-6;

impl Shape {
    #[inline]
    pub(crate) fn ray(&self, origin: Vec3, motion: Vec3, solid: SolidId) -> Option<Hit> {
        let (triangle, fraction) =
            dispatch!(self.level, simd => self.ray_with(simd, origin, motion))?;
        let face = self.normal(triangle);
        let face = if face.dot(motion) > 0.0 { -face } else { face };
        let point = origin + motion * fraction;
        Some(Hit {
            fraction,
            point,
            normal: face,
            face,
            extent: 0.0,
            depth: 0.0,
            solid,
            surface: self.surface(triangle),
        })
    }

    #[inline(always)]
    fn ray_with<S: Simd>(&self, simd: S, origin: Vec3, motion: Vec3) -> Option<(usize, f32)> {
        let probe = Probe::new(simd, Aabb::around([origin]).grown(crate::TOUCHING), motion);
        let motion = Vectors::splat(simd, motion);
        let (mut limit, mut first) = (1.0, None);
        let mut stack = Stack::default();
        let mut walk = self.tree.walk(&mut stack, &probe);
        while let Some(leaf) = walk.next(&probe, limit) {
            let triangles = self.packets[leaf].seen_from(simd, origin);
            let time = triangles.normal.dot(triangles.a) / triangles.normal.dot(motion);
            let crosses = self.packets[leaf].near(simd, &probe, limit)
                & time.simd_ge(0.0)
                & time.simd_le(limit);
            if !crosses.any_true() {
                continue;
            }
            let (a, b, c) = (triangles.a, triangles.b, triangles.c);
            let margin = (extent(a) + extent(b) + extent(c)) * -WIDENING;
            let [ab, bc, ca] = triangles.insets(motion * time);
            let inside = ab.simd_ge(margin * extent(b - a))
                & bc.simd_ge(margin * extent(c - b))
                & ca.simd_ge(margin * extent(a - c));
            for lane in LaneSet::of(crosses & inside) {
                if time[lane] <= limit {
                    (limit, first) = (time[lane], Some(leaf * LANES + lane));
                }
            }
        }
        Some((first?, limit))
    }
}

/// A cheap stand-in for length, at most √3 times too great.
#[inline(always)]
fn extent<S: Simd>(vector: Vectors<S>) -> f32x8<S> {
    vector.x.abs() + vector.y.abs() + vector.z.abs()
}
