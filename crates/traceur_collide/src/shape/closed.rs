//! Finds the parts of a mesh that enclose a solid.

use glam::Vec3;

use crate::Aabb;

/// For each triangle whether it bounds a solid, and a box round each solid.
///
/// A part is closed when each of its edges is run as often one way as the other. One that faces
/// inward is a cavity if the mesh has a larger solid for it to be in, and otherwise a room, whose
/// walls are only shells.
pub fn closed_parts(triangles: &[[Vec3; 3]]) -> (Vec<bool>, Vec<Aabb>) {
    let mut parts = Parts((0..triangles.len() as u32).collect());
    let mut open = vec![false; triangles.len()];
    for shared in edges(triangles).chunk_by(|one, other| one.ends == other.ends) {
        for edge in &shared[1..] {
            parts.join(shared[0].triangle, edge.triangle);
        }
        open[shared[0].triangle as usize] |=
            2 * shared.iter().filter(|edge| edge.forward).count() != shared.len();
    }

    // Each part is summed under its first triangle.
    let mut volumes = vec![0.0; triangles.len()];
    let mut bounds = vec![Aabb::EMPTY; triangles.len()];
    for (index, corners) in triangles.iter().enumerate() {
        let part = parts.root(index as u32) as usize;
        let [a, b, c] = corners.map(|corner| corner.as_dvec3() - triangles[part][0].as_dvec3());
        volumes[part] += a.dot(b.cross(c));
        bounds[part] = bounds[part].union(Aabb::around(*corners));
        open[part] |= open[index];
    }
    let solids = || (0..triangles.len()).filter(|&part| !open[part] && volumes[part] > 0.0);
    let largest = solids().map(|part| volumes[part]).fold(0.0, f64::max);
    let encloses = (0..triangles.len() as u32).map(|index| {
        let part = parts.root(index) as usize;
        !open[part] && volumes[part] > -largest && volumes[part] != 0.0
    });
    (
        encloses.collect(),
        solids().map(|part| bounds[part]).collect(),
    )
}

struct Edge {
    ends: (u32, u32),
    triangle: u32,
    forward: bool,
}

/// Every edge, sorted so that those with the same ends are together.
fn edges(triangles: &[[Vec3; 3]]) -> Vec<Edge> {
    // Adding zero makes −0 and 0 one place.
    let places = triangles
        .as_flattened()
        .iter()
        .map(|&corner| (corner + 0.0).to_array().map(f32::to_bits));
    let mut corners: Vec<([u32; 3], u32)> = places.zip(0..).collect();
    corners.sort_unstable_by_key(|corner| corner.0);
    let mut vertices = vec![0; corners.len()];
    for (same, vertex) in corners.chunk_by(|one, other| one.0 == other.0).zip(0..) {
        same.iter()
            .for_each(|corner| vertices[corner.1 as usize] = vertex);
    }

    let mut edges = Vec::with_capacity(vertices.len());
    for (&[a, b, c], triangle) in vertices.as_chunks::<3>().0.iter().zip(0..) {
        for (from, to) in [(a, b), (b, c), (c, a)]
            .into_iter()
            .filter(|(from, to)| from != to)
        {
            edges.push(Edge {
                ends: (u32::min(from, to), u32::max(from, to)),
                triangle,
                forward: from < to,
            });
        }
    }
    edges.sort_unstable_by_key(|edge| edge.ends);
    edges
}

/// Disjoint sets of triangles, each named by its first.
struct Parts(Vec<u32>);

impl Parts {
    fn root(&mut self, mut triangle: u32) -> u32 {
        while self.0[triangle as usize] != triangle {
            let above = self.0[self.0[triangle as usize] as usize];
            self.0[triangle as usize] = above;
            triangle = above;
        }
        triangle
    }

    fn join(&mut self, one: u32, other: u32) {
        let (one, other) = (self.root(one), self.root(other));
        self.0[one.max(other) as usize] = one.min(other);
    }
}
