//! Joins polygons whose sides meet, and finds the islands.

use glam::Vec3Swizzles;

use super::super::polygon::{Link, Polygon};
use super::Grid;
use super::trapezoids::Trapezoid;

/// A side that lies on a line of the grid.
struct Side {
    /// The axis that it runs along, and its place on the other.
    line: (usize, i32),
    from: i32,
    to: i32,
    polygon: u32,
    side: u8,
}

/// The links of all the polygons, whose ranges and islands it fills in.
///
/// Erosion leaves only cells that join all their neighbours, so sides that meet at about the same
/// height are always joined.
pub fn stitch(grid: &Grid, shapes: &[Trapezoid], polygons: &mut [Polygon]) -> Vec<Link> {
    let most_rise = f32::from(grid.climb + 1) * grid.layer + 2.0 * grid.height_tolerance();
    let sides = sides(shapes);
    let mut links = Vec::new();
    for (at, one) in sides.iter().enumerate() {
        let overlaps = |other: &&Side| other.line == one.line && other.from < one.to;
        for other in sides[at + 1..].iter().take_while(overlaps) {
            let (axis, across) = one.line;
            let [from, to] = [other.from, one.to.min(other.to)].map(|along| {
                let cell = [[along, across], [across, along]][axis];
                grid.point(cell.into(), 0.0).xz()
            });
            let height = |side: &Side| polygons[side.polygon as usize].lift((from + to) / 2.0).y;
            if one.side == other.side || (height(one) - height(other)).abs() > most_rise {
                continue;
            }
            let portal = links.len() as u32 / 2;
            for (near, far) in [(one, other), (other, one)] {
                let link = Link {
                    to: far.polygon,
                    portal,
                    side: near.side,
                    ends: if near.side < 2 {
                        [from, to]
                    } else {
                        [to, from]
                    },
                };
                links.push((near.polygon, link));
            }
        }
    }
    links.sort_by_key(|link| link.0);
    let start = |polygon: u32| links.partition_point(|link| link.0 < polygon) as u32;
    for (at, polygon) in (0..).zip(polygons.iter_mut()) {
        polygon.links = start(at)..start(at + 1);
    }
    let links: Vec<Link> = links.into_iter().map(|link| link.1).collect();
    number_islands(polygons, &links);
    links
}

/// The sides in order along each line.
fn sides(shapes: &[Trapezoid]) -> Vec<Side> {
    let mut sides = Vec::new();
    for (polygon, shape) in (0..).zip(shapes) {
        for side in 0..4 {
            let (start, end) = (shape.corners[side], shape.corners[(side + 1) % 4]);
            let axis = side % 2;
            if start[1 - axis] == end[1 - axis] {
                sides.push(Side {
                    line: (axis, start[1 - axis]),
                    from: start[axis].min(end[axis]),
                    to: start[axis].max(end[axis]),
                    polygon,
                    side: side as u8,
                });
            }
        }
    }
    sides.sort_by_key(|side| (side.line, side.from));
    sides
}

/// Each island takes the number of its first polygon.
fn number_islands(polygons: &mut [Polygon], links: &[Link]) {
    let mut seen = vec![false; polygons.len()];
    for island in 0..polygons.len() as u32 {
        let mut waiting = vec![island];
        while let Some(at) = waiting.pop() {
            if !std::mem::replace(&mut seen[at as usize], true) {
                let polygon = &mut polygons[at as usize];
                polygon.island = island;
                waiting.extend(polygon.links.clone().map(|link| links[link as usize].to));
            }
        }
    }
}
