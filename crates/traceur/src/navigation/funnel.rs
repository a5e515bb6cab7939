//! Pulls a string through a corridor of portals.

use glam::{Vec2, Vec3Swizzles};

use super::{Navmesh, Spot};

/// Corners stand this share of the body's radius clear of a portal's ends.
const CLEARANCE: f32 = 0.25;

/// The corners of the shortest line from `start` through `corridor`, and lastly `goal`.
/// The corridor's links face the start.
pub(super) fn corners(
    mesh: &Navmesh,
    start: Spot,
    mut corridor: impl Iterator<Item = u32> + Clone,
    goal: Spot,
) -> impl Iterator<Item = Spot> {
    let mut apex = Some(start.point.xz());
    std::iter::from_fn(move || {
        let corner = next_corner(mesh, apex?, &mut corridor, goal);
        apex = corner.map(|corner| corner.point.xz());
        Some(corner.unwrap_or(goal))
    })
}

/// The first corner after `apex`, leaving `corridor` just past it; `None` if the goal is in sight.
fn next_corner<Links: Iterator<Item = u32> + Clone>(
    mesh: &Navmesh,
    apex: Vec2,
    corridor: &mut Links,
    goal: Spot,
) -> Option<Spot> {
    // The portal ends that narrow the view most on each hand, and the corridor beyond them.
    let mut edges: [Option<(u32, Vec2, Links)>; 2] = [None, None];
    let mut ahead = corridor.clone();
    loop {
        let link = ahead.next().map(|link| &mesh.links[link as usize]);
        let ends = link.map_or([goal.point.xz(); 2], |link| {
            narrowed(link.ends, CLEARANCE * mesh.body.radius)
        });
        for (hand, inward) in [(0, -1.0), (1, 1.0)] {
            let turn = |edge: Vec2| inward * (edge - apex).perp_dot(ends[hand] - apex);
            if let Some((polygon, corner, rest)) = edges[1 - hand].take_if(|far| turn(far.1) > 0.0)
            {
                *corridor = rest;
                return Some(mesh.spot(polygon, corner));
            }
        }
        let link = link?;
        // From a point on a portal, all that is beyond it is in view.
        if (ends[1] - apex).perp_dot(ends[0] - apex) <= 0.0 && edges[0].is_none() {
            let along = (ends[1] - ends[0]).dot(apex - ends[0]);
            if (0.0..=ends[0].distance_squared(ends[1])).contains(&along) {
                continue;
            }
        }
        for (hand, inward) in [(0, -1.0), (1, 1.0)] {
            let narrows = |edge: Vec2| inward * (edge - apex).perp_dot(ends[hand] - apex) >= 0.0;
            if edges[hand].as_ref().is_none_or(|edge| narrows(edge.1)) {
                edges[hand] = Some((link.to, ends[hand], ahead.clone()));
            }
        }
    }
}

/// A portal with `margin` taken off each end, or a sliver at its middle.
fn narrowed([start, end]: [Vec2; 2], margin: f32) -> [Vec2; 2] {
    let inward = (end - start) * (margin / start.distance(end)).min(0.45);
    [start + inward, end - inward]
}
