//! Finds the closed surfaces in a mesh.

use glam::DVec3;

use super::triangle::Triangle;

/// For each triangle, the index of a triangle that stands for its closed surface, or none if it is
/// part of an open shell. A surface is closed when each of its edges runs as often one way as the other.
pub fn closed_parts(triangles: &[Triangle]) -> Vec<Option<usize>> {
    let mut edges: Vec<_> = (triangles.iter().enumerate())
        .flat_map(|(owner, triangle)| triangle.edges().map(|ends| Edge::new(ends, owner)))
        .collect();
    edges.sort_unstable_by_key(|edge| edge.ends);

    // An unbalanced edge joins nothing, so a box stays closed where a floor is welded to it.
    let mut leaders: Vec<_> = (0..triangles.len()).collect();
    for shared in edges
        .chunk_by(|a, b| a.ends == b.ends)
        .filter(|shared| is_balanced(shared))
    {
        for edge in shared {
            let [one, other] =
                [shared[0].owner, edge.owner].map(|owner| leader(&mut leaders, owner));
            leaders[other] = one;
        }
    }

    for edge in &mut edges {
        edge.owner = leader(&mut leaders, edge.owner);
    }
    edges.sort_unstable_by_key(|edge| (edge.ends, edge.owner));
    let mut is_closed = vec![true; triangles.len()];
    for shared in edges.chunk_by(|a, b| (a.ends, a.owner) == (b.ends, b.owner)) {
        is_closed[shared[0].owner] &= is_balanced(shared);
    }
    let parts = (0..triangles.len()).map(|index| leader(&mut leaders, index));
    parts.map(|part| is_closed[part].then_some(part)).collect()
}

struct Edge {
    /// The bits of its corners, in sorted order.
    ends: [[u32; 3]; 2],
    /// 1 if it runs in that order, else −1.
    direction: i32,
    owner: usize,
}

impl Edge {
    fn new(ends: [DVec3; 2], owner: usize) -> Self {
        // Adding zero turns −0 into 0.
        let [from, to] = ends.map(|end| (end.as_vec3() + 0.0).to_array().map(f32::to_bits));
        Self {
            ends: [from.min(to), from.max(to)],
            direction: from.cmp(&to) as i32,
            owner,
        }
    }
}

fn is_balanced(shared: &[Edge]) -> bool {
    shared.iter().map(|edge| edge.direction).sum::<i32>() == 0
}

/// Union–find with path halving.
fn leader(leaders: &mut [usize], mut index: usize) -> usize {
    while leaders[index] != index {
        leaders[index] = leaders[leaders[index]];
        index = leaders[index];
    }
    index
}
