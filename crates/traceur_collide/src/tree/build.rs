//! Builds a tree from the top down by the surface area heuristic, in n log n.

use std::ops::Range;

use super::{LEAF, MAX_DEPTH, Node, Tree};
use crate::Aabb;
use crate::lanes::LANES;

/// How many items are looked at to choose a cut.
const SAMPLE: usize = 128;

/// Items are ordered by their centre along x, y or z, or by size, which sets large faces apart.
const ORDERS: usize = 4;

/// Below this depth cuts are even, so that eight more levels reach any number of leaves.
const FREE_DEPTH: usize = MAX_DEPTH - 10;

/// Something to be put in a tree.
#[derive(Clone, Copy, Debug)]
pub struct Item {
    pub bounds: Aabb,
    /// The caller's own number for it, different for each item.
    pub index: u32,
}

impl Item {
    /// No two ranks are equal, so the tree is the same whichever way the standard library sorts.
    fn rank(&self, order: usize) -> i64 {
        let value = if order < 3 {
            self.bounds.min[order] + self.bounds.max[order]
        } else {
            self.bounds.area()
        };
        let bits = value.to_bits() as i32;
        (i64::from(bits ^ ((bits >> 31) & i32::MAX)) << 32) | i64::from(self.index)
    }
}

/// Working space, kept between builds so that a rebuild allocates nothing.
#[derive(Clone, Debug, Default)]
pub struct TreeBuilder {
    ranks: Vec<i64>,
    later: Vec<Item>,
}

impl TreeBuilder {
    /// Makes room to build `tree` over `count` items, one to a leaf, without allocating.
    pub fn reserve(&mut self, tree: &mut Tree, count: usize) {
        self.ranks.reserve(count);
        self.later.reserve(count);
        tree.nodes.reserve(count.saturating_sub(tree.nodes.len()));
        for places in [&mut tree.node_places, &mut tree.leaf_places] {
            places.reserve(count.saturating_sub(places.len()));
        }
    }

    /// Rebuilds `tree` and reorders `items`, so that leaf n holds the nth `leaf_size` of them.
    pub fn build(&mut self, tree: &mut Tree, items: &mut [Item], leaf_size: usize) {
        tree.nodes.clear();
        tree.node_places.clear();
        tree.leaf_places.resize(items.len().div_ceil(leaf_size), 0);
        if !items.is_empty() {
            Build {
                space: self,
                tree,
                items,
                leaf_size,
            }
            .node(None, 0, 0);
        }
    }
}

struct Build<'a> {
    space: &'a mut TreeBuilder,
    tree: &'a mut Tree,
    items: &'a mut [Item],
    leaf_size: usize,
}

impl Build<'_> {
    fn node(&mut self, range: Option<Range<usize>>, place: u32, depth: usize) -> u32 {
        let index = self.tree.nodes.len();
        self.tree.nodes.push(Node::empty());
        self.tree.node_places.push(place);

        let even = depth >= FREE_DEPTH;
        let mut parts: [(Range<usize>, Aabb); LANES] = std::array::from_fn(|_| (0..0, Aabb::EMPTY));
        parts[0] = self.part(range.unwrap_or(0..self.items.len()));
        for count in 1..LANES {
            let weight = |lane: usize| {
                parts[lane].0.len() as f32 * if even { 1.0 } else { parts[lane].1.area() }
            };
            let divisible = (0..count).filter(|&lane| parts[lane].0.len() > self.leaf_size);
            let Some(lane) = divisible.max_by(|&one, &other| weight(one).total_cmp(&weight(other)))
            else {
                break;
            };
            let whole = parts[lane].0.clone();
            let middle = whole.start + self.cut(whole.clone(), even);
            parts[lane] = self.part(whole.start..middle);
            parts[count] = self.part(middle..whole.end);
        }

        for (lane, (range, bounds)) in parts
            .into_iter()
            .enumerate()
            .filter(|(_, part)| !part.0.is_empty())
        {
            let place = (index * LANES + lane) as u32;
            let child = if range.len() <= self.leaf_size {
                let leaf = range.start / self.leaf_size;
                self.tree.leaf_places[leaf] = place;
                leaf as u32 | LEAF
            } else {
                self.node(Some(range), place, depth + 1)
            };
            self.tree.nodes[index].children[lane] = child;
            self.tree.nodes[index].set_bounds(lane, bounds);
        }
        index as u32
    }

    fn part(&self, range: Range<usize>) -> (Range<usize>, Aabb) {
        let bounds = self.items[range.clone()]
            .iter()
            .fold(Aabb::EMPTY, |all, item| all.union(item.bounds));
        (range, bounds)
    }

    /// Splits the items in two, the first a whole number of leaves, and returns its length.
    fn cut(&mut self, range: Range<usize>, even: bool) -> usize {
        let items = &mut self.items[range];
        let (order, count) = cheapest_cut(items, self.leaf_size);
        let leaves = items.len().div_ceil(self.leaf_size);
        let count = self.leaf_size
            * if even {
                leaves / 2
            } else {
                (count / self.leaf_size).clamp(1, leaves - 1)
            };

        let TreeBuilder { ranks, later } = self.space;
        ranks.extend(items.iter().map(|item| item.rank(order)));
        let pivot = *ranks.select_nth_unstable(count).1;
        ranks.clear();
        let mut kept = 0;
        for index in 0..items.len() {
            if items[index].rank(order) < pivot {
                items[kept] = items[index];
                kept += 1;
            } else {
                later.push(items[index]);
            }
        }
        items[count..].copy_from_slice(later);
        later.clear();
        count
    }
}

/// The order, and the number of items in the first part, with the least area × items.
fn cheapest_cut(items: &[Item], leaf_size: usize) -> (usize, usize) {
    let stride = items.len().div_ceil(SAMPLE);
    let count = items.len() / stride;
    // The shifting offset keeps the sample from falling in step with a grid.
    let sampled = |nth: usize| &items[nth * stride + nth * 37 % stride];
    let step = (leaf_size / stride).max(1);
    let mut best = (f32::INFINITY, 0, items.len() / 2);
    let mut sorted = [(0, 0); SAMPLE];
    let mut cost_from = [0.0; SAMPLE];
    for order in 0..ORDERS {
        for (nth, entry) in sorted[..count].iter_mut().enumerate() {
            *entry = (sampled(nth).rank(order), nth);
        }
        sorted[..count].sort_unstable_by_key(|entry| entry.0);
        let mut bounds = Aabb::EMPTY;
        for nth in (1..count).rev() {
            bounds = bounds.union(sampled(sorted[nth].1).bounds);
            cost_from[nth] = bounds.area() * (count - nth).next_multiple_of(step) as f32;
        }
        bounds = Aabb::EMPTY;
        for nth in 1..count {
            bounds = bounds.union(sampled(sorted[nth - 1].1).bounds);
            let cost = bounds.area() * nth as f32 + cost_from[nth];
            // Among equal costs, as when all the items coincide, the more even cut wins.
            let evener =
                (nth * stride).abs_diff(items.len() / 2) < best.2.abs_diff(items.len() / 2);
            if nth % step == 0 && (cost < best.0 || cost == best.0 && evener) {
                best = (cost, order, nth * stride);
            }
        }
    }
    (best.1, best.2)
}
