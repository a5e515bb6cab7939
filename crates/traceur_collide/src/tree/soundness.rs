//! Whether a tree that came from bytes can be walked.

use super::{LEAF, MAX_DEPTH, Tree};
use crate::Aabb;
use crate::lanes::LANES;

impl Tree {
    /// Whether it is a tree, over just this many leaves, whose links agree in both directions.
    pub fn is_sound(&self, leaves: usize) -> bool {
        if (self.node_places.len(), self.leaf_places.len()) != (self.nodes.len(), leaves) {
            return false;
        }
        let mut depths = vec![0; self.nodes.len()];
        let mut links = 0;
        for place in 0..self.nodes.len() * LANES {
            let (index, lane) = (place / LANES, place % LANES);
            let child = self.nodes[index].children[lane];
            let is_here =
                |places: &[u32], at: u32| places.get(at as usize) == Some(&(place as u32));
            match child {
                0 if self.nodes[index].bounds(lane) == Aabb::EMPTY => continue,
                LEAF.. if is_here(&self.leaf_places, child - LEAF) => {}
                ..LEAF if child as usize > index && is_here(&self.node_places, child) => {
                    depths[child as usize] = depths[index] + 1;
                }
                _ => return false,
            }
            links += 1;
        }
        links == leaves + self.nodes.len().saturating_sub(1)
            && depths.iter().all(|&depth| depth < MAX_DEPTH)
    }
}
