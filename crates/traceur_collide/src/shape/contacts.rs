//! The overlaps between a capsule and a shape.

use fearless_simd::{dispatch, prelude::*};
use glam::Vec3;

use super::Shape;
use super::distance::Gauge;
use crate::lanes::{LANES, LaneSet, Vectors};
use crate::tree::{Probe, Stack};
use crate::{Capsule, Contact, SolidId, TOLERANCE};

impl Shape {
    pub(crate) fn contacts(
        &self,
        capsule: Capsule,
        solid: SolidId,
        report: &mut dyn FnMut(Contact),
    ) {
        // Seen from inside a solid, its triangles would push the wrong way.
        match self.way_out(capsule, solid) {
            Some(contact) => report(contact),
            None => dispatch!(self.level, simd => self.contacts_with(simd, capsule, solid, report)),
        }
    }

    #[inline(always)]
    fn contacts_with<S: Simd>(
        &self,
        simd: S,
        capsule: Capsule,
        solid: SolidId,
        report: &mut dyn FnMut(Contact),
    ) {
        let Capsule { a, b, radius } = capsule;
        let probe = Probe::new(simd, capsule.bounds(), Vec3::ZERO);
        let (start, axis) = (
            Vectors::splat(simd, Vec3::ZERO),
            Vectors::splat(simd, b - a),
        );
        let mut stack = Stack::default();
        let mut walk = self.tree.walk(&mut stack, &probe);
        while let Some(leaf) = walk.next(&probe, 1.0) {
            let triangles = self.packets[leaf].seen_from(simd, a);
            let near = self.packets[leaf].near(simd, &probe, 1.0)
                & triangles
                    .stance(start, axis)
                    .height
                    .simd_lt(radius - TOLERANCE);
            if !near.any_true() {
                continue;
            }
            let nearest = Gauge::new(triangles, axis).nearest(start);
            for lane in LaneSet::of(near & nearest.distance.simd_lt(radius - TOLERANCE)) {
                let (distance, normal) = (nearest.distance[lane], nearest.normal.get(lane));
                let point = a + ((b - a) * nearest.along[lane] - normal * distance);
                report(Contact {
                    point,
                    normal,
                    depth: radius - distance,
                    solid,
                    surface: self.surface(leaf * LANES + lane),
                });
            }
        }
    }
}
