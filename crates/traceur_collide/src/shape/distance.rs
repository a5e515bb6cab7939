//! The distance from a segment to eight triangles, in closed form.

use fearless_simd::{f32x8, prelude::*};

use super::packet::Triangles;
use crate::TOUCHING;
use crate::lanes::{Vectors, unit};

/// Where a segment is nearest to each triangle.
pub struct Nearest<S: Simd> {
    /// The gap. Where the segment pierces the triangle it is negative: the shorter end's length.
    pub distance: f32x8<S>,
    /// The unit direction from the triangle to the segment.
    pub normal: Vectors<S>,
    /// How far along the segment, from 0 to 1.
    pub along: f32x8<S>,
}

/// An edge of each triangle, with what stays the same as the segment moves.
struct Edge<S: Simd> {
    start: Vectors<S>,
    span: Vectors<S>,
    inverse_length_squared: f32x8<S>,
    /// Dotted with an offset, gives the place on the segment's line that is nearest the edge's line.
    skew: Vectors<S>,
}

/// Eight triangles and a segment's axis, prepared for measuring at many places.
pub struct Gauge<S: Simd> {
    triangles: Triangles<S>,
    edges: [Edge<S>; 3],
    axis: Vectors<S>,
    inverse_length_squared: f32x8<S>,
}

impl<S: Simd> Edge<S> {
    #[inline(always)]
    fn new(start: Vectors<S>, end: Vectors<S>, axis: Vectors<S>) -> Self {
        let span = end - start;
        let across = axis.cross(span);
        // Parallel lines divide by zero here, which `unit` turns into an end of the segment.
        let skew = across.cross(span) * across.dot(across).recip();
        Self {
            start,
            span,
            inverse_length_squared: span.dot(span).recip(),
            skew,
        }
    }
}

impl<S: Simd> Gauge<S> {
    #[inline(always)]
    pub fn new(triangles: Triangles<S>, axis: Vectors<S>) -> Self {
        let Triangles { a, b, c, .. } = triangles;
        let edges = [
            Edge::new(a, b, axis),
            Edge::new(b, c, axis),
            Edge::new(c, a, axis),
        ];
        Self {
            triangles,
            edges,
            axis,
            inverse_length_squared: axis.dot(axis).recip(),
        }
    }

    /// Measures from the segment that begins at `start`: to the face if it is under the segment's
    /// lowest point, and otherwise to the nearest edge.
    #[inline(always)]
    pub fn nearest(&self, start: Vectors<S>) -> Nearest<S> {
        let (mut apart, mut along) = self.gap_to_edge(&self.edges[0], start);
        let mut squared = apart.dot(apart);
        for edge in &self.edges[1..] {
            let (other, other_along) = self.gap_to_edge(edge, start);
            let other_squared = other.dot(other);
            let nearer = other_squared.simd_lt(squared);
            apart = Vectors::select(nearer, other, apart);
            along = nearer.select(other_along, along);
            squared = nearer.select(other_squared, squared);
        }
        let distance = squared.sqrt();

        let stance = self.triangles.stance(start, self.axis);
        let lowest = stance
            .height
            .simd_lt(0.0)
            .select(unit(stance.end - stance.height / stance.tilt), stance.end);
        let on_face = self.triangles.cover(start + self.axis * lowest);
        Nearest {
            distance: on_face.select(stance.height, distance),
            normal: Vectors::select(
                on_face | distance.simd_lt(TOUCHING),
                stance.normal,
                apart * distance.recip(),
            ),
            along: on_face.select(stance.end, along),
        }
    }

    /// The nearest points of the two lines, then each clamped to its segment in turn.
    #[inline(always)]
    fn gap_to_edge(&self, edge: &Edge<S>, start: Vectors<S>) -> (Vectors<S>, f32x8<S>) {
        let offset = start - edge.start;
        let ours = self.axis * unit(edge.skew.dot(offset));
        let theirs =
            edge.span * unit(edge.span.dot(offset + ours) * edge.inverse_length_squared) - offset;
        let along = unit(self.axis.dot(theirs) * self.inverse_length_squared);
        (self.axis * along - theirs, along)
    }
}
