//! A tree of boxes, for finding the polygon nearest a point.

use glam::Vec3;
use traceur_collide::Aabb;

/// Boxes in depth-first order.
#[derive(Debug, Default)]
pub(super) struct Index(Vec<Node>);

#[derive(Debug)]
struct Node {
    bounds: Aabb,
    /// How many nodes it and those under it are.
    size: u32,
    /// What a leaf stands for.
    item: u32,
}

impl Index {
    pub fn new(boxes: impl Iterator<Item = Aabb>) -> Self {
        let mut items: Vec<_> = (0..).zip(boxes).collect();
        let mut index = Self::default();
        if !items.is_empty() {
            index.add(&mut items);
        }
        index
    }

    fn add(&mut self, items: &mut [(u32, Aabb)]) {
        let bounds = items.iter().fold(Aabb::EMPTY, |all, one| all.union(one.1));
        self.0.push(Node {
            bounds,
            size: 2 * items.len() as u32 - 1,
            item: items[0].0,
        });
        if items.len() > 1 {
            let spread = Aabb::around(items.iter().map(|item| item.1.centre()));
            let axis = spread.size().max_position();
            items.sort_by(|one, other| one.1.centre()[axis].total_cmp(&other.1.centre()[axis]));
            let (low, high) = items.split_at_mut(items.len() / 2);
            self.add(low);
            self.add(high);
        }
    }

    /// Calls `visit` with each item whose box `wanted` accepts. They share `state`, so that a
    /// search can narrow as it goes.
    pub fn visit<State>(
        &self,
        state: &mut State,
        wanted: impl Fn(&State, Aabb) -> bool,
        mut visit: impl FnMut(&mut State, u32),
    ) {
        let mut at = 0;
        while let Some(node) = self.0.get(at) {
            if !wanted(state, node.bounds) {
                at += node.size as usize;
                continue;
            }
            if node.size == 1 {
                visit(state, node.item);
            }
            at += 1;
        }
    }
}

/// From a point to the nearest point of a box.
pub(super) fn gap(bounds: Aabb, point: Vec3) -> Vec3 {
    point.max(bounds.min).min(bounds.max) - point
}
