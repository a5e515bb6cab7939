//! A plain bounding-box tree: each node halves its triangles along its longest side.

use std::ops::Range;

use glam::DVec3;

use super::triangle::Triangle;

const LEAF_TRIANGLES: usize = 4;

/// An axis-aligned box.
#[derive(Clone, Copy, Debug)]
pub struct Extent {
    pub min: DVec3,
    pub max: DVec3,
}

impl Extent {
    pub fn round(points: impl IntoIterator<Item = DVec3>) -> Self {
        let nothing = Self {
            min: DVec3::INFINITY,
            max: DVec3::NEG_INFINITY,
        };
        points.into_iter().fold(nothing, |extent, point| Self {
            min: extent.min.min(point),
            max: extent.max.max(point),
        })
    }

    /// The square of the least distance to another box.
    pub fn gap_squared(self, other: Self) -> f64 {
        let gap = (self.min - other.max).max(other.min - self.max);
        gap.max(DVec3::ZERO).length_squared()
    }

    pub fn is_crossed(self, origin: DVec3, motion: DVec3) -> bool {
        // The margin keeps flat boxes, and rays that lie in a box's side, from rounding to a miss.
        const MARGIN_M: f64 = 1e-6;
        let [first, second] =
            [self.min - MARGIN_M, self.max + MARGIN_M].map(|side| (side - origin) / motion);
        first.min(second).max_element().max(0.0) <= first.max(second).min_element().min(1.0)
    }
}

/// Triangles, each with a label.
pub struct Tree<Label> {
    items: Vec<(Triangle, Label)>,
    /// Depth first, so that a node's first child follows it.
    nodes: Vec<Node>,
}

struct Node {
    extent: Extent,
    /// Empty unless this is a leaf.
    items: Range<usize>,
    /// The first node that is not below this one.
    next: usize,
}

impl<Label> Tree<Label> {
    pub fn new(items: Vec<(Triangle, Label)>) -> Self {
        let mut tree = Self {
            items,
            nodes: Vec::new(),
        };
        tree.grow(0..tree.items.len());
        tree
    }

    pub fn extent(&self) -> Extent {
        self.nodes[0].extent
    }

    /// Every triangle of every leaf whose box, and whose ancestors' boxes, are `wanted`.
    pub fn search(
        &self,
        wanted: impl Fn(Extent) -> bool,
    ) -> impl Iterator<Item = &(Triangle, Label)> {
        let mut index = 0;
        let leaves = std::iter::from_fn(move || {
            loop {
                let node = self.nodes.get(index)?;
                let enter = wanted(node.extent);
                index = if enter { index + 1 } else { node.next };
                if enter && !node.items.is_empty() {
                    return Some(&self.items[node.items.clone()]);
                }
            }
        });
        leaves.flatten()
    }

    fn grow(&mut self, range: Range<usize>) {
        let items = &mut self.items[range.clone()];
        let index = self.nodes.len();
        let is_leaf = items.len() <= LEAF_TRIANGLES;
        self.nodes.push(Node {
            extent: Extent::round(items.iter().flat_map(|item| item.0.0)),
            items: if is_leaf { range.clone() } else { 0..0 },
            next: 0,
        });
        if !is_leaf {
            let centres = Extent::round(items.iter().map(|item| item.0.centre()));
            let axis = (centres.max - centres.min).max_position();
            let half = items.len() / 2;
            items.select_nth_unstable_by(half, |a, b| {
                a.0.centre()[axis].total_cmp(&b.0.centre()[axis])
            });
            self.grow(range.start..range.start + half);
            self.grow(range.start + half..range.end);
        }
        self.nodes[index].next = self.nodes.len();
    }
}
