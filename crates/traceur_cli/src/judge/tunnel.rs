//! Whether a character could have got from one place to the next within a tick.
//!
//! A tick's true path bends: it slides along walls and steps over kerbs. So a straight line that
//! clips the level proves nothing, and a move is a tunnel only if no way through exists nearby.
//! Slides turn a path by a right angle at most, which keeps it inside the ball that has the straight
//! line as its diameter; a step lifts it by the step height at most.
//!
//! That region is searched on a lattice of half a radius, with a capsule of half the radius. Two
//! neighbouring points that are both clear have no surface between them, so a way that is found is
//! real. Every point of a true path is within 0.44 radii of the lattice, so none is missed.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use glam::{DVec3, IVec3};

use super::geometry::Figure;
use super::triangle::nearest_fraction;

/// A search that visits this many points without arriving gives the verdict "no way".
const POINT_LIMIT: usize = 200_000;

/// Whether there is a way from where `figure` is to `goal`. It must be clear at both.
/// `depth` tells how far the solids reach into a figure.
pub fn has_way(
    depth: impl Fn(Figure) -> f64,
    figure: Figure,
    goal: DVec3,
    step_height: f64,
) -> bool {
    let spacing = figure.radius / 2.0;
    let is_clear = |feet| depth(figure.at(feet)) < figure.radius - spacing;
    let length = figure.feet.distance(goal);
    let strides = (length / spacing).ceil();
    if (1..strides as usize).all(|stride| is_clear(figure.feet.lerp(goal, stride as f64 / strides)))
    {
        return true;
    }

    let middle = figure.feet.midpoint(goal);
    let lift = [middle, middle + DVec3::Y * step_height];
    let is_in_reach = |feet: DVec3| {
        let centre = lift[0].lerp(lift[1], nearest_fraction(lift, feet));
        feet.distance(centre) <= length / 2.0 + spacing
    };
    let mut seen = HashSet::from([IVec3::ZERO]);
    let mut nearest_first = BinaryHeap::from([(Reverse(0), [0; 3])]);
    while let Some((_, point)) = nearest_first.pop().filter(|_| seen.len() < POINT_LIMIT) {
        for neighbour in IVec3::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
            let neighbour = IVec3::from(point) + neighbour;
            let feet = figure.feet + neighbour.as_dvec3() * spacing;
            if seen.insert(neighbour) && is_in_reach(feet) && is_clear(feet) {
                let left = feet.distance(goal);
                if left <= spacing {
                    return true;
                }
                nearest_first.push((Reverse(left.to_bits()), neighbour.to_array()));
            }
        }
    }
    false
}
