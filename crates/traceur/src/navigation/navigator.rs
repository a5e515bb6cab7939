//! Questions about the mesh as its doors and colours stand now.

use std::sync::Arc;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::polygon::{Link, SLACK_METRES, nearest_on};
use super::{Navmesh, Spot, funnel};

/// A slide turns this many radians off its edge, so that rounding does not stop it there again.
const SLIDE_CLEARANCE: f32 = 0.002;

/// Edges that one slide may meet. At the bound the rest of its motion is dropped.
const MOST_SLIDES: usize = 3;

/// A path keeps this share of the body's radius clear of the mesh's corners, where there is room.
const BERTH: f32 = 0.5;

/// A way over the mesh.
#[derive(Clone, Debug, PartialEq)]
pub struct Path {
    /// The start, each corner and the goal.
    pub points: Vec<Vec3>,
    /// In metres.
    pub length: f32,
}

/// A [`Navmesh`] on one tick, from [`World::navigator`](crate::World::navigator).
#[derive(Clone, Debug)]
pub struct Navigator {
    pub(super) mesh: Arc<Navmesh>,
    /// Whether each of the mesh's sets of terms holds.
    pub(super) open: Vec<bool>,
    /// A hash of `open`.
    pub(super) stamp: u32,
    /// How many ticks pass between a walker's plans.
    pub(super) period: u32,
    /// Walkers whose seat leaves this remainder by the period may plan now.
    pub(super) turn: u32,
}

/// Where a straight walk ended.
pub(super) struct Walked {
    pub polygon: u32,
    pub point: Vec2,
    /// The side of the polygon that stopped it.
    pub stopped: Option<usize>,
}

impl Navigator {
    /// The mesh.
    #[inline]
    pub fn mesh(&self) -> &Navmesh {
        &self.mesh
    }

    /// False while a door or a colour solid stands on the polygon, or its bridge is gone.
    #[inline]
    pub fn is_open(&self, polygon: u32) -> bool {
        let polygon = self.mesh.polygons.get(polygon as usize);
        polygon.is_some_and(|polygon| self.open[polygon.terms as usize])
    }

    /// Whether a straight walk between the spots stays on open mesh.
    pub fn is_clear(&self, from: Spot, to: Spot) -> bool {
        self.bears(from) && self.reaches(from, to.point)
    }

    /// A short way between the spots, if there is any.
    pub fn path(&self, from: Spot, to: Spot) -> Option<Path> {
        let (from, to) = (self.opened(from)?, self.opened(to)?);
        let mut spots = vec![from];
        self.plan(from, to, |corner| {
            spots.push(corner);
            true
        })?;
        let points: Vec<Vec3> = spots.iter().map(|spot| spot.point).collect();
        let length = points.windows(2).map(|leg| leg[0].distance(leg[1])).sum();
        Some(Path { points, length })
    }

    /// The length of [`Self::path`]. Calls with the same `to` share one search.
    pub fn distance(&self, from: Spot, to: Spot) -> Option<f32> {
        let (from, to) = (self.opened(from)?, self.opened(to)?);
        let (mut last, mut length) = (from.point, 0.0);
        self.plan(from, to, |corner| {
            length += std::mem::replace(&mut last, corner.point).distance(corner.point);
            true
        })?;
        Some(length)
    }

    /// The same mesh with every door open and every bridge in place.
    pub fn unbarred(&self) -> Self {
        Self {
            open: vec![true; self.open.len()],
            stamp: u32::MAX,
            ..self.clone()
        }
    }

    /// Whether the spot is open, and is this mesh's and not another's.
    #[inline]
    pub(super) fn bears(&self, spot: Spot) -> bool {
        self.is_open(spot.polygon)
            && (self.mesh.polygon(spot.polygon)).is_near(spot.point, self.mesh.body.height / 2.0)
    }

    /// The spot, or if it is shut the nearest that is open. So a body that leans on a closed door
    /// is on its own side of it.
    pub(super) fn opened(&self, spot: Spot) -> Option<Spot> {
        if self.bears(spot) {
            Some(spot)
        } else {
            self.snap(spot.point)
        }
    }

    /// The nearest open spot to a body's feet.
    pub(super) fn snap(&self, feet: Vec3) -> Option<Spot> {
        let reach = self.mesh.body.height / 2.0 + self.mesh.body.radius;
        (self.mesh).snap_where(feet, reach, |polygon| self.is_open(polygon))
    }

    /// Gives `keep` each corner and then the goal, until it answers false.
    pub(super) fn plan(
        &self,
        from: Spot,
        to: Spot,
        mut keep: impl FnMut(Spot) -> bool,
    ) -> Option<()> {
        if from.polygon == to.polygon || self.reaches(from, to.point) {
            keep(to);
            return Some(());
        }
        if self.mesh.island(from) != self.mesh.island(to) {
            return None;
        }
        let field = self.mesh.fields.toward(self, to);
        let field = field.reaching(self, from);
        let (_, first) = field.best(self, from)?;
        let mut corners = funnel::corners(&self.mesh, from, field.corridor(first), to).peekable();
        let mut last = from;
        while let Some(corner) = corners.next() {
            last = match corners.peek() {
                // A corridor also bends at portals' ends that are in the open.
                Some(next) if self.reaches(last, next.point) => continue,
                Some(next) => {
                    self.widened(last, self.shortcut(last, corner, next.point), next.point)
                }
                None => corner,
            };
            if !keep(last) {
                break;
            }
        }
        Some(())
    }

    /// The corner moved out from what it goes round, by up to half the room that there is.
    fn widened(&self, before: Spot, corner: Spot, after: Vec3) -> Spot {
        let here = corner.point.xz();
        let [back, on] = [before.point, after].map(|end| (here - end.xz()).normalize_or_zero());
        let outward = (back + on).normalize_or_zero() * (BERTH * self.mesh.body.radius);
        let room = self.walk(corner.polygon, here, here + 2.0 * outward).point;
        let moved = self.walk(corner.polygon, here, here.midpoint(room));
        let moved = self.mesh.spot(moved.polygon, moved.point);
        let clear = self.reaches(before, moved.point) && self.reaches(moved, after);
        if clear { moved } else { corner }
    }

    /// Whether a straight walk gets to `to`, and not to a floor over or under it.
    pub(super) fn reaches(&self, from: Spot, to: Vec3) -> bool {
        let walked = self.walk(from.polygon, from.point.xz(), to.xz());
        let floor = || self.mesh.polygon(walked.polygon).lift(walked.point).y;
        walked.stopped.is_none() && (floor() - to.y).abs() < self.mesh.body.height / 2.0
    }

    #[inline]
    pub(super) fn walk(&self, mut polygon: u32, from: Vec2, to: Vec2) -> Walked {
        let motion = to - from;
        let slack = 3.0 * SLACK_METRES + f32::EPSILON * from.abs().max_element();
        // A line enters no convex polygon twice.
        for _ in 0..=self.mesh.polygons.len() {
            let Some((side, share)) = self.mesh.polygon(polygon).exit(from, motion) else {
                break;
            };
            let point = from + motion * share.max(0.0);
            let links = || self.mesh.links(polygon).map(|(_, link)| link);
            let is_way = |link: &&Link| {
                nearest_on(link.ends, point).distance_squared(point) <= slack * slack
                    && self.is_open(link.to)
            };
            // A line along a side, or through a corner, may go on in the polygon beside.
            let goes_on = |link: &&Link| {
                let exit = self.mesh.polygon(link.to).exit(from, motion);
                exit.is_none_or(|(_, further)| further > share)
            };
            let across = links().find(|link| usize::from(link.side) == side && is_way(link));
            let way = across.or_else(|| links().filter(is_way).find(goes_on));
            match way {
                Some(link) => polygon = link.to,
                None => {
                    let stopped = Some(side);
                    return Walked {
                        polygon,
                        point,
                        stopped,
                    };
                }
            }
        }
        Walked {
            polygon,
            point: to,
            stopped: None,
        }
    }

    /// Walks toward `to`, sliding along the edges in the way.
    #[inline]
    pub(super) fn slide(&self, from: Spot, mut to: Vec2) -> (u32, Vec2) {
        let (mut polygon, mut point) = (from.polygon, from.point.xz());
        let wanted = to - point;
        for _ in 0..MOST_SLIDES {
            let walked = self.walk(polygon, point, to);
            (polygon, point) = (walked.polygon, walked.point);
            let Some(side) = walked.stopped else {
                break;
            };
            let [start, end] = self.mesh.polygon(polygon).side(side);
            let along = (to - point).project_onto(end - start);
            if along.dot(wanted) <= 0.0 {
                break;
            }
            let inward = (end - start).perp().normalize();
            to = point + along + inward * (SLIDE_CLEARANCE * along.length());
        }
        (polygon, point)
    }
}
