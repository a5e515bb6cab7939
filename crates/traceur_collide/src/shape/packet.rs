//! Eight triangles side by side.

use fearless_simd::{f32x8, mask32x8, prelude::*};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::lanes::{Columns, Vectors, greatest, least};
use crate::tree::Probe;

/// Eight triangles in memory.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Packet {
    pub corners: [Columns; 3],
    pub normal: Columns,
}

impl Packet {
    /// A packet whose lanes lie beyond every query.
    pub fn vacant() -> Self {
        Self {
            corners: [Columns::filled(Vec3::splat(1e18)); 3],
            normal: Columns::filled(Vec3::Y),
        }
    }

    #[inline(always)]
    pub fn get(&self, lane: usize) -> ([Vec3; 3], Vec3) {
        let [a, b, c] = &self.corners;
        (
            [a.get(lane), b.get(lane), c.get(lane)],
            self.normal.get(lane),
        )
    }

    #[inline(always)]
    pub fn set(&mut self, lane: usize, (corners, normal): ([Vec3; 3], Vec3)) {
        for (column, corner) in self.corners.iter_mut().zip(corners) {
            column.set(lane, corner);
        }
        self.normal.set(lane, normal);
    }

    /// The triangles whose boxes the probe meets in the first `limit` of its motion.
    #[inline(always)]
    pub fn near<S: Simd>(&self, simd: S, probe: &Probe<S>, limit: f32) -> mask32x8<S> {
        let [a, b, c] = &self.corners;
        let (a, b, c) = (a.load(simd), b.load(simd), c.load(simd));
        probe.meets(a.least(b).least(c), a.greatest(b).greatest(c), limit)
    }

    /// The triangles measured from `origin`, which keeps precision far from the world's centre.
    #[inline(always)]
    pub fn seen_from<S: Simd>(&self, simd: S, origin: Vec3) -> Triangles<S> {
        let origin = Vectors::splat(simd, origin);
        let [a, b, c] = &self.corners;
        Triangles {
            a: a.load(simd) - origin,
            b: b.load(simd) - origin,
            c: c.load(simd) - origin,
            normal: self.normal.load(simd),
        }
    }
}

/// Eight triangles in registers.
#[derive(Clone, Copy)]
pub struct Triangles<S: Simd> {
    pub a: Vectors<S>,
    pub b: Vectors<S>,
    pub c: Vectors<S>,
    pub normal: Vectors<S>,
}

/// How a segment stands to the planes of eight triangles.
pub struct Stance<S: Simd> {
    /// Each plane's normal, turned to the side that the middle of the segment is on.
    pub normal: Vectors<S>,
    /// The height of the segment's lower end above the plane; negative if the segment crosses it.
    pub height: f32x8<S>,
    /// How far along the segment that end is: 0 or 1.
    pub end: f32x8<S>,
    /// The height of the segment's far end above its near end.
    pub tilt: f32x8<S>,
}

/// Ends whose heights differ by less than this, in metres, are level.
const LEVEL: f32 = 1e-5;

impl<S: Simd> Triangles<S> {
    /// Which triangles have `point` over or under them.
    #[inline(always)]
    pub fn cover(&self, point: Vectors<S>) -> mask32x8<S> {
        all_inside(self.insets(point))
    }

    /// The distance to the nearest edge of a point that is inside by these [insets](Self::insets).
    #[inline(always)]
    pub fn clearance(&self, [ab, bc, ca]: [f32x8<S>; 3]) -> f32x8<S> {
        let (along_ab, along_bc, along_ca) = (self.b - self.a, self.c - self.b, self.a - self.c);
        let nearer = least(
            ab * ab / along_ab.dot(along_ab),
            bc * bc / along_bc.dot(along_bc),
        );
        least(nearer, ca * ca / along_ca.dot(along_ca)).sqrt()
    }

    /// How far inside each edge `point` is, times the edge's length.
    #[inline(always)]
    pub fn insets(&self, point: Vectors<S>) -> [f32x8<S>; 3] {
        let Self { a, b, c, normal } = *self;
        [
            normal.cross(b - a).dot(point - a),
            normal.cross(c - b).dot(point - b),
            normal.cross(a - c).dot(point - c),
        ]
    }

    /// The square of the least distance, measured within each plane, from the triangle to all that
    /// a segment from the origin along `axis` passes through in `motion`. It may be too small.
    #[inline(always)]
    pub fn aside_squared(&self, axis: Vectors<S>, motion: Vectors<S>) -> f32x8<S> {
        let zero = f32x8::splat(axis.x.simd, 0.0);
        let mut aside = zero;
        for (from, to) in [(self.a, self.b), (self.b, self.c), (self.c, self.a)] {
            let inward = self.normal.cross(to - from);
            let outside = inward.dot(from)
                - greatest(inward.dot(axis), zero)
                - greatest(inward.dot(motion), zero);
            let outside = greatest(outside, zero);
            aside = greatest(aside, outside * outside / inward.dot(inward));
        }
        aside
    }

    /// How the segment from `start` along `axis` stands to each plane.
    #[inline(always)]
    pub fn stance(&self, start: Vectors<S>, axis: Vectors<S>) -> Stance<S> {
        let (zero, one) = (
            f32x8::splat(axis.x.simd, 0.0),
            f32x8::splat(axis.x.simd, 1.0),
        );
        let (height, tilt) = (self.normal.dot(start - self.a), self.normal.dot(axis));
        let side = (height + height + tilt).simd_ge(0.0).select(one, -one);
        let (height, tilt) = (height * side, tilt * side);
        let end = tilt.simd_lt(LEVEL).select(one, zero);
        Stance {
            normal: self.normal * side,
            height: height + tilt * end,
            end,
            tilt,
        }
    }
}

/// Which points are inside their triangles, from their [insets](Triangles::insets).
#[inline(always)]
pub fn all_inside<S: Simd>([ab, bc, ca]: [f32x8<S>; 3]) -> mask32x8<S> {
    ab.simd_ge(0.0) & bc.simd_ge(0.0) & ca.simd_ge(0.0)
}
