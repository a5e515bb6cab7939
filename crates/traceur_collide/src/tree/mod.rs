//! An eight-wide bounding tree, over a shape's packets or a scene's solids.

mod build;
mod soundness;

use fearless_simd::{Level, dispatch, f32x8, mask32x8, prelude::*};
use glam::Vec3;
use serde::{Deserialize, Serialize};

pub use self::build::{Item, TreeBuilder};
use crate::Aabb;
use crate::lanes::{Columns, LANES, LaneSet, Vectors, greatest, least};

/// Marks a child as a leaf's number and not a node's.
const LEAF: u32 = 1 << 31;

/// The builder never goes deeper than this.
const MAX_DEPTH: usize = 24;

/// Motion longer than this, in metres, is tested as a moving box and not by all that it spans.
const LONG_MOTION: f32 = 3.0;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Node {
    min: Columns,
    max: Columns,
    children: [u32; LANES],
}

impl Node {
    fn empty() -> Self {
        Self {
            min: Columns::filled(Aabb::EMPTY.min),
            max: Columns::filled(Aabb::EMPTY.max),
            children: [0; LANES],
        }
    }

    #[inline(always)]
    fn met<S: Simd>(&self, probe: &Probe<S>, limit: f32) -> LaneSet {
        LaneSet::of(probe.meets(self.min.load(probe.simd), self.max.load(probe.simd), limit))
    }

    fn bounds(&self, lane: usize) -> Aabb {
        Aabb {
            min: self.min.get(lane),
            max: self.max.get(lane),
        }
    }

    fn set_bounds(&mut self, lane: usize, bounds: Aabb) {
        self.min.set(lane, bounds.min);
        self.max.set(lane, bounds.max);
    }
}

/// A tree of boxes with numbered leaves.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Tree {
    nodes: Vec<Node>,
    /// For each node, where its box is kept: its parent's number × 8 + a lane.
    node_places: Vec<u32>,
    /// The same for each leaf.
    leaf_places: Vec<u32>,
}

impl Tree {
    /// Gives a leaf a new box. The boxes above it only ever grow, until the next build.
    pub fn refit(&mut self, leaf: usize, bounds: Aabb) {
        let mut place = self.leaf_places[leaf] as usize;
        self.nodes[place / LANES].set_bounds(place % LANES, bounds);
        while place / LANES != 0 {
            place = self.node_places[place / LANES] as usize;
            let node = &mut self.nodes[place / LANES];
            let before = node.bounds(place % LANES);
            if before.union(bounds) == before {
                break;
            }
            node.set_bounds(place % LANES, before.union(bounds));
        }
    }

    /// Calls `visit` with each leaf that `bounds` may meet as it moves by `motion`.
    #[inline]
    pub fn visit(&self, level: Level, bounds: Aabb, motion: Vec3, visit: &mut dyn FnMut(usize)) {
        if !self.nodes.is_empty() {
            dispatch!(level, simd => self.visit_with(simd, bounds, motion, visit));
        }
    }

    #[inline(always)]
    fn visit_with<S: Simd>(
        &self,
        simd: S,
        bounds: Aabb,
        motion: Vec3,
        visit: &mut dyn FnMut(usize),
    ) {
        let probe = Probe::new(simd, bounds, motion);
        let mut stack = Stack::default();
        let mut walk = self.walk(&mut stack, &probe);
        while let Some(leaf) = walk.next(&probe, 1.0) {
            visit(leaf);
        }
    }

    /// Starts a walk from the root.
    #[inline(always)]
    pub fn walk<'a, S: Simd>(&'a self, stack: &'a mut Stack, probe: &Probe<S>) -> Walk<'a> {
        let lanes = match self.nodes.first() {
            Some(root) => root.met(probe, 1.0),
            None => LaneSet(0),
        };
        Walk {
            nodes: &self.nodes,
            node: 0,
            lanes,
            stack,
            depth: 0,
        }
    }

    pub fn bytes(&self) -> usize {
        self.nodes.capacity() * size_of::<Node>()
            + (self.node_places.capacity() + self.leaf_places.capacity()) * size_of::<u32>()
    }

    pub fn shrink_to_fit(&mut self) {
        self.nodes.shrink_to_fit();
    }
}

/// A moving box, ready to be tested against eight others.
pub struct Probe<S: Simd> {
    simd: S,
    min: Vectors<S>,
    max: Vectors<S>,
    /// For a long motion: the box at its start, and the time taken per metre along each axis.
    moving: Option<(Aabb, Vec3)>,
}

impl<S: Simd> Probe<S> {
    #[inline(always)]
    pub fn new(simd: S, bounds: Aabb, motion: Vec3) -> Self {
        let swept = bounds.swept(motion);
        let long = motion.length_squared() > LONG_MOTION * LONG_MOTION;
        // The margin covers rounding in the times, and the clamp keeps zero × infinity out of them.
        let moving = long.then(|| {
            let margin = 1e-3 + 1e-6 * (swept.min.abs().max(swept.max.abs())).max_element();
            (
                bounds.grown(margin),
                motion.recip().clamp(Vec3::splat(-1e20), Vec3::splat(1e20)),
            )
        });
        Self {
            simd,
            min: Vectors::splat(simd, swept.min),
            max: Vectors::splat(simd, swept.max),
            moving,
        }
    }

    /// Which of the boxes are met in the first `limit` of the motion.
    #[inline(always)]
    pub fn meets(&self, min: Vectors<S>, max: Vectors<S>, limit: f32) -> mask32x8<S> {
        let spanned = min.at_most(self.max) & self.min.at_most(max);
        let Some((start, slowness)) = self.moving else {
            return spanned;
        };
        let slowness = Vectors::splat(self.simd, slowness);
        let low = (min - Vectors::splat(self.simd, start.max)).times(slowness);
        let high = (max - Vectors::splat(self.simd, start.min)).times(slowness);
        let (enter, leave) = (low.least(high), low.greatest(high));
        let enter = greatest(greatest(enter.x, enter.y), enter.z);
        let leave = least(
            least(leave.x, leave.y),
            least(leave.z, f32x8::splat(self.simd, limit)),
        );
        spanned & enter.simd_le(leave)
    }
}

/// The nodes that a walk has yet to finish. Kept apart from the walk, which can then live in registers.
pub type Stack = [(u32, LaneSet); MAX_DEPTH];

/// A depth-first walk in progress.
pub struct Walk<'a> {
    nodes: &'a [Node],
    node: u32,
    lanes: LaneSet,
    stack: &'a mut Stack,
    depth: usize,
}

impl Walk<'_> {
    /// The next leaf that the probe meets in the first `limit` of its motion.
    #[inline(always)]
    pub fn next<S: Simd>(&mut self, probe: &Probe<S>, limit: f32) -> Option<usize> {
        loop {
            let Some(lane) = self.lanes.next() else {
                self.depth = self.depth.checked_sub(1)?;
                (self.node, self.lanes) = self.stack[self.depth];
                continue;
            };
            let child = self.nodes[self.node as usize].children[lane];
            if child & LEAF != 0 {
                return Some((child & !LEAF) as usize);
            }
            self.stack[self.depth] = (self.node, self.lanes);
            self.depth += usize::from(self.lanes.0 != 0);
            (self.node, self.lanes) = (child, self.nodes[child as usize].met(probe, limit));
        }
    }
}
