//! Sweeping a capsule against a shape.
//!
//! Each triangle's plane gives the earliest time that it can be touched. That rules most triangles
//! out, and is the exact answer for any that is met on its face. The few that may be met on an edge
//! are gathered from all their packets into one, and advanced together by Newton steps.

use fearless_simd::{dispatch, f32x8, mask32x8, prelude::*};
use glam::Vec3;

use super::Shape;
use super::distance::Gauge;
use super::packet::{Packet, all_inside};
use crate::lanes::{LANES, LaneSet, Vectors, greatest};
use crate::tree::{Probe, Stack};
use crate::{Capsule, Hit, MAX_ADVANCES, PARALLEL, SolidId, TOLERANCE, TOUCHING};

/// A face stops a capsule at less depth than an edge does, so that a capsule which slides along
/// faces is never deep enough to catch the seams between them.
const FACE_TOLERANCE: f32 = TOLERANCE / 2.0;

/// Edges met within this depth of each other, in metres, are met together.
const SAME_EDGE: f32 = TOLERANCE / 16.0;

/// How many triangles may wait for Newton steps. A face hit found meanwhile rules most of them out.
const WAITING: usize = 24;

impl Shape {
    /// Replaces `first` with any earlier hit.
    #[inline]
    pub(crate) fn sweep(
        &self,
        capsule: &Capsule,
        motion: &Vec3,
        solid: SolidId,
        first: &mut Option<Hit>,
    ) {
        dispatch!(self.level, simd => self.sweep_with(simd, capsule, motion, solid, first));
    }

    #[inline(always)]
    fn sweep_with<S: Simd>(
        &self,
        simd: S,
        capsule: &Capsule,
        motion: &Vec3,
        solid: SolidId,
        first: &mut Option<Hit>,
    ) {
        let probe = Probe::new(simd, capsule.bounds(), *motion);
        let mut waiting = [(0, 0.0); WAITING];
        let mut sweep = Sweep {
            simd,
            shape: self,
            capsule: *capsule,
            motion: *motion,
            least_rate: PARALLEL * motion.length(),
            limit: 1.0,
            touch: None,
            waiting: &mut waiting,
            count: 0,
        };
        let mut stack = Stack::default();
        let mut walk = self.tree.walk(&mut stack, &probe);
        while sweep.limit > 0.0 {
            let leaf = walk.next(&probe, sweep.limit);
            if let Some(leaf) = leaf {
                sweep.try_faces(leaf, self.packets[leaf].near(simd, &probe, sweep.limit));
            }
            if leaf.is_none() || sweep.count > WAITING - LANES {
                sweep.try_edges();
            }
            if leaf.is_none() {
                break;
            }
        }

        let Some(Touch {
            triangle,
            time,
            rate,
            distance,
            normal,
            along,
            extent,
        }) = sweep.touch
        else {
            return;
        };
        let (fraction, depth) = Hit::back_to_touching(time, capsule.radius - distance, rate);
        if first.as_ref().is_none_or(|first| fraction < first.fraction) {
            let point =
                capsule.a + (*motion * time + (capsule.b - capsule.a) * along - normal * distance);
            let face = self.normal(triangle);
            let face = if face.dot(normal) < 0.0 { -face } else { face };
            *first = Some(Hit {
                fraction,
                point,
                normal,
                face,
                extent,
                depth,
                solid,
                surface: self.surface(triangle),
            });
        }
    }
}

/// How the capsule stands to a triangle at `time`.
struct Touch {
    triangle: usize,
    time: f32,
    rate: f32,
    distance: f32,
    normal: Vec3,
    along: f32,
    extent: f32,
}

struct Sweep<'a, S: Simd> {
    simd: S,
    shape: &'a Shape,
    capsule: Capsule,
    motion: Vec3,
    least_rate: f32,
    /// When the best touch so far stops the capsule: a face as it touches, and an edge only once it
    /// has sunk in. So a face always wins over the seams that lie in it.
    limit: f32,
    touch: Option<Touch>,
    /// Triangles that may be met on an edge, each with the time that the capsule sinks into its plane.
    waiting: &'a mut [(u32, f32); WAITING],
    count: usize,
}

impl<S: Simd> Sweep<'_, S> {
    #[inline(always)]
    fn try_faces(&mut self, leaf: usize, near: mask32x8<S>) {
        if !near.any_true() {
            return;
        }
        let (simd, Capsule { a, b, radius }) = (self.simd, self.capsule);
        let zero = f32x8::splat(simd, 0.0);
        let (axis, motion) = (
            Vectors::splat(simd, b - a),
            Vectors::splat(simd, self.motion),
        );
        let triangles = self.shape.packets[leaf].seen_from(simd, a);
        let stance = triangles.stance(Vectors::splat(simd, Vec3::ZERO), axis);
        let (gap, rate) = (stance.height - radius, -stance.normal.dot(motion));
        let sinks = near & (gap - greatest(rate, zero) * self.limit).simd_lt(-FACE_TOLERANCE);
        if !sinks.any_true() {
            return;
        }

        let slowness = rate.recip();
        let time = gap.simd_gt(0.0).select(gap * slowness, zero);
        let insets = triangles.insets(axis * stance.end + motion * time);
        let on_face = stance.height.simd_gt(0.0) & all_inside(insets);
        for lane in LaneSet::of(sinks & on_face & rate.simd_gt(self.least_rate)) {
            let stops_at = if gap[lane] < TOUCHING {
                0.0
            } else {
                time[lane]
            };
            if stops_at < self.limit {
                self.limit = stops_at;
                self.touch = Some(Touch {
                    triangle: leaf * LANES + lane,
                    time: time[lane],
                    rate: rate[lane],
                    distance: if gap[lane] > 0.0 {
                        radius
                    } else {
                        stance.height[lane]
                    },
                    normal: stance.normal.get(lane),
                    along: stance.end[lane],
                    extent: triangles.clearance(insets)[lane],
                });
            }
        }
        let slack = gap + FACE_TOLERANCE;
        let sinks_at = slack.simd_gt(0.0).select(slack * slowness, zero);
        let edges = sinks & !on_face & sinks_at.simd_lt(self.limit);
        if !edges.any_true() {
            return;
        }
        let above = greatest(stance.height - greatest(rate, zero) * self.limit, zero);
        let aside = triangles.aside_squared(axis, motion * f32x8::splat(simd, self.limit));
        let reach = radius - FACE_TOLERANCE;
        for lane in LaneSet::of(edges & (above * above + aside).simd_lt(reach * reach)) {
            self.waiting[self.count] = ((leaf * LANES + lane) as u32, sinks_at[lane]);
            self.count += 1;
        }
    }

    #[inline(always)]
    fn try_edges(&mut self) {
        let (count, mut next) = (std::mem::take(&mut self.count), 0);
        while next < count {
            let (mut packet, mut triangles, mut times, mut lanes) =
                (Packet::default(), [0; LANES], [0.0; LANES], 0);
            while next < count && lanes < LANES {
                let (triangle, time) = (self.waiting[next].0 as usize, self.waiting[next].1);
                next += 1;
                if time < self.limit {
                    packet.set(
                        lanes,
                        self.shape.packets[triangle / LANES].get(triangle % LANES),
                    );
                    (triangles[lanes], times[lanes]) = (triangle, time);
                    lanes += 1;
                }
            }
            if lanes > 0 {
                let open = mask32x8::from_bitmask(self.simd, (1 << lanes) - 1);
                self.advance(
                    &packet,
                    triangles,
                    f32x8::load_array(self.simd, times),
                    open,
                );
            }
        }
    }

    /// The distance to a triangle is convex along a line, so a Newton step never overshoots, and a
    /// tangent that stays clear until the limit proves a miss.
    #[inline(always)]
    fn advance(
        &mut self,
        packet: &Packet,
        triangles: [usize; LANES],
        mut time: f32x8<S>,
        mut open: mask32x8<S>,
    ) {
        let (simd, Capsule { a, b, radius }) = (self.simd, self.capsule);
        let motion = Vectors::splat(simd, self.motion);
        let gauge = Gauge::new(packet.seen_from(simd, a), Vectors::splat(simd, b - a));
        for advances in 0..=MAX_ADVANCES {
            let nearest = gauge.nearest(motion * time);
            let (slack, rate) = (
                nearest.distance - (radius - TOLERANCE),
                -nearest.normal.dot(motion),
            );
            open &= rate.simd_gt(self.least_rate) & slack.simd_lt(rate * (-time + self.limit));
            let arrived = if advances == MAX_ADVANCES {
                open
            } else {
                open & slack.simd_lt(TOUCHING)
            };
            let sinks_at = time + slack / rate;
            for lane in LaneSet::of(arrived) {
                let touch = Touch {
                    triangle: triangles[lane],
                    time: time[lane],
                    rate: rate[lane],
                    distance: nearest.distance[lane],
                    normal: nearest.normal.get(lane),
                    along: nearest.along[lane],
                    extent: 0.0,
                };
                self.offer_edge(touch, sinks_at[lane]);
            }
            time = sinks_at;
            open &= !arrived & time.simd_lt(self.limit);
            if !open.any_true() {
                return;
            }
        }
    }

    /// The triangles round an edge are all met at once. The one that faces the capsule most
    /// squarely is named, so that rounding has no say in it.
    #[inline(always)]
    fn offer_edge(&mut self, touch: Touch, sinks_at: f32) {
        let squareness = |touch: &Touch| self.shape.normal(touch.triangle).dot(touch.normal).abs();
        let tie = SAME_EDGE / touch.rate;
        let wins = match &self.touch {
            Some(best) if sinks_at + 2.0 * tie >= self.limit => {
                squareness(&touch) > squareness(best)
            }
            _ => true,
        };
        if wins && sinks_at < self.limit {
            self.limit = self.limit.min(sinks_at + tie);
            self.touch = Some(touch);
        }
    }
}
