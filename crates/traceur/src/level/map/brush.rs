//! From a brush's planes to its faces, in map units and `f64`.

use glam::DVec3;

/// Half the width of the square that each face is cut from: far larger than any level.
const SQUARE_UNITS: f64 = 1e8;
/// A corner beyond this is left over from that square, so its brush is open on one side.
const OPEN_UNITS: f64 = SQUARE_UNITS / 10.0;
/// Anything thinner than this, a third of a millimetre, is a sliver that rounding has made.
const SLIVER_UNITS: f64 = 0.01;
/// Corners are rounded to this, so that faces agree on the corners that they share.
const GRID_UNITS: f64 = 1.0 / 4096.0;
/// Normals closer than this are too alike for one plane to cut the other reliably.
const PARALLEL_RADIANS: f64 = 1e-8;

#[derive(Clone, Copy)]
pub struct Plane {
    /// Points out of the brush.
    pub normal: DVec3,
    pub distance: f64,
}

impl Plane {
    /// Through three points that run clockwise seen from outside; none if they are in a line.
    pub fn through([a, b, c]: [DVec3; 3]) -> Option<Self> {
        let normal = (c - a).cross(b - a).try_normalize()?;
        let distance = normal.dot(a);
        Some(Self { normal, distance })
    }

    fn height(self, point: DVec3) -> f64 {
        self.normal.dot(point) - self.distance
    }

    fn square(self) -> Vec<DVec3> {
        let across = self.normal.any_orthonormal_vector() * SQUARE_UNITS;
        let up = self.normal.cross(across);
        let corners = [across + up, up - across, -across - up, across - up];
        Vec::from(corners.map(|corner| self.normal * self.distance + corner))
    }

    /// The part of a convex polygon that is behind this plane.
    fn clip(self, polygon: Vec<DVec3>) -> Vec<DVec3> {
        if polygon.iter().all(|&corner| self.height(corner) <= 0.0) {
            return polygon;
        }
        let mut kept = Vec::with_capacity(polygon.len() + 1);
        for (&from, &to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
            let (start, end) = (self.height(from), self.height(to));
            if start <= 0.0 {
                kept.push(from);
            }
            if (start <= 0.0) != (end <= 0.0) {
                kept.push(from + (to - from) * (start / (start - end)));
            }
        }
        kept
    }
}

/// Each plane's face, counter-clockwise seen from outside and empty if the plane adds nothing.
/// None if the planes enclose no volume, or an endless one.
pub fn faces(planes: &[Plane]) -> Option<Vec<Vec<DVec3>>> {
    let faces: Vec<_> = (0..planes.len()).map(|index| face(planes, index)).collect();
    let corners = || faces.iter().flatten();
    let closed = corners().all(|corner| corner.abs().max_element() < OPEN_UNITS);
    let thick = |plane: &Plane| corners().any(|&corner| plane.height(corner) < -SLIVER_UNITS);
    let sides = faces.iter().filter(|face| !face.is_empty()).count();
    (closed && sides >= 4 && planes.iter().all(thick)).then_some(faces)
}

fn face(planes: &[Plane], index: usize) -> Vec<DVec3> {
    let plane = planes[index];
    let mut polygon = plane.square();
    for (other_index, &other) in planes.iter().enumerate() {
        if plane.normal.distance(other.normal) > PARALLEL_RADIANS {
            polygon = other.clip(polygon);
        } else if (other.distance, other_index) < (plane.distance, index) {
            // Of planes that face the same way, only the innermost has a face.
            return Vec::new();
        }
    }
    for corner in &mut polygon {
        *corner = (*corner / GRID_UNITS).round() * GRID_UNITS;
    }
    without_slivers(polygon)
}

/// Removes corners that barely stand out from the line between their neighbours.
fn without_slivers(mut polygon: Vec<DVec3>) -> Vec<DVec3> {
    while polygon.len() >= 3 {
        let corner = |index: usize| polygon[index % polygon.len()];
        let sliver = (1..=polygon.len()).find(|&index| {
            let [before, here, after] = [index - 1, index, index + 1].map(corner);
            let chord = after - before;
            chord.cross(here - before).length() <= SLIVER_UNITS * chord.length()
        });
        match sliver {
            Some(index) => polygon.remove(index % polygon.len()),
            None => return polygon,
        };
    }
    Vec::new()
}
