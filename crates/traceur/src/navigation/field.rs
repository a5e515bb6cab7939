//! One search outward from a goal, shared by everyone who is going there.
//!
//! The search is Dijkstra's, over portals. Each portal remembers the last corner on the way to it
//! and how much of itself that corner sees, so distances are along straight lines and not between
//! polygons' middles. It goes only as far as it has been asked, and its answers do not depend on
//! how far that is. So fields are a pure cache, which snapshots leave out.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::{Arc, Mutex, PoisonError, RwLock, RwLockReadGuard};

use glam::{Vec2, Vec3Swizzles};

use super::polygon::nearest_on;
use super::{Navigator, Spot, lock};

/// Goals in one polygon and one square of this side, in metres, share a field.
const GOAL_LATTICE_METRES: f32 = 2.0;

/// The most fields that a mesh keeps.
const MOST_FIELDS: usize = 64;

/// The most portals that its fields may cover between them, at about 50 bytes each.
const MOST_PORTALS: usize = 1 << 20;

/// The fields used lately, the latest first.
#[derive(Default)]
pub(super) struct Fields(Mutex<Vec<Kept>>);

struct Kept {
    source: (u32, Vec2),
    open: Vec<bool>,
    field: Shared,
}

/// A field that many may follow at once, and one may spread.
#[derive(Clone)]
pub(super) struct Shared(Arc<RwLock<Field>>);

impl Shared {
    /// The field, spread far enough to know the best way out of a spot's polygon.
    pub fn reaching(&self, navigator: &Navigator, from: Spot) -> RwLockReadGuard<'_, Field> {
        let read = || self.0.read().unwrap_or_else(PoisonError::into_inner);
        let field = read();
        if !field.may_better(field.best(navigator, from)) {
            return field;
        }
        drop(field);
        (self.0.write().unwrap_or_else(PoisonError::into_inner)).search(navigator, from);
        read()
    }
}

impl Fields {
    pub fn toward(&self, navigator: &Navigator, goal: Spot) -> Shared {
        let rounded = (goal.point.xz() / GOAL_LATTICE_METRES).round() * GOAL_LATTICE_METRES;
        let (source, mut all) = ((goal.polygon, rounded), lock(&self.0));
        let found =
            (all.iter()).position(|kept| kept.source == source && kept.open == navigator.open);
        let at = found.unwrap_or_else(|| {
            let portals = navigator.mesh().links.len() / 2;
            all.truncate((MOST_PORTALS / portals.max(1)).clamp(4, MOST_FIELDS) - 1);
            all.push(Kept {
                source,
                open: navigator.open.clone(),
                field: Shared(Arc::new(RwLock::new(Field::new(navigator, source)))),
            });
            all.len() - 1
        });
        all[..=at].rotate_right(1);
        all[0].field.clone()
    }
}

pub(super) struct Field {
    /// For each portal, one more than its place in `arrivals`; 0 until it is reached.
    slots: Vec<u32>,
    arrivals: Vec<Arrival>,
    /// Distances, whose bits sort as they do, with places in `arrivals`.
    frontier: BinaryHeap<Reverse<(u32, u32)>>,
}

/// How the search came through a portal.
#[derive(Clone, Copy)]
struct Arrival {
    link: u32,
    /// The arrival before, if it did not come straight from the goal.
    before: Option<u32>,
    /// The least distance from the portal to the goal.
    distance: f32,
    view: View,
    settled: bool,
}

/// A stretch of a portal that has a straight line to a corner.
#[derive(Clone, Copy)]
struct View {
    corner: Vec2,
    /// From the corner to the goal.
    onward: f32,
    window: [Vec2; 2],
}

impl View {
    /// How far `point` is within each edge of the view; negative outside it.
    fn margins(&self, point: Vec2) -> [f32; 2] {
        let [first, second] = self.window.map(|end| end - self.corner);
        let point = point - self.corner;
        [first.perp_dot(point), point.perp_dot(second)]
    }

    /// The view of `window` from one end of this one.
    fn round(&self, end: usize, window: [Vec2; 2]) -> Self {
        Self {
            corner: self.window[end],
            onward: self.onward + self.corner.distance(self.window[end]),
            window,
        }
    }

    /// The view of a portal of the polygon that this one looks into.
    fn through(&self, portal: [Vec2; 2]) -> Self {
        let [starts, ends] = portal.map(|end| self.margins(end));
        let mut shares = [0.0, 1.0_f32];
        for margins in starts.into_iter().zip(ends) {
            match margins {
                (start, end) if start <= 0.0 && end <= 0.0 => {
                    let [one, other] = [0, 1].map(|end| self.round(end, portal));
                    let shorter = one.least_distance() <= other.least_distance();
                    return if shorter { one } else { other };
                }
                (start, end) if start < 0.0 => shares[0] = shares[0].max(start / (start - end)),
                (start, end) if end < 0.0 => shares[1] = shares[1].min(start / (start - end)),
                _ => {}
            }
        }
        let window = shares.map(|share| portal[0] + (portal[1] - portal[0]) * share);
        Self { window, ..*self }
    }

    /// From the goal to the nearest part of the window.
    fn least_distance(&self) -> f32 {
        self.onward + nearest_on(self.window, self.corner).distance(self.corner)
    }

    /// From the goal, through the window, to `point`.
    fn distance(&self, point: Vec2) -> f32 {
        let straight = |view: Self| view.onward + view.corner.distance(point);
        if self.margins(point).iter().all(|&margin| margin > 0.0) {
            straight(*self)
        } else {
            straight(self.round(0, self.window)).min(straight(self.round(1, self.window)))
        }
    }
}

impl Field {
    fn new(navigator: &Navigator, source: (u32, Vec2)) -> Self {
        let mesh = navigator.mesh();
        let mut field = Self {
            slots: vec![0; mesh.links.len() / 2],
            arrivals: Vec::new(),
            frontier: BinaryHeap::new(),
        };
        let corner = mesh.polygon(source.0).nearest(source.1).xz();
        field.spread(navigator, source.0, None, |window| View {
            corner,
            onward: 0.0,
            window,
        });
        field
    }

    /// Offers each way out of `polygon`.
    fn spread(
        &mut self,
        navigator: &Navigator,
        polygon: u32,
        before: Option<u32>,
        view_of: impl Fn([Vec2; 2]) -> View,
    ) {
        let so_far = before.map_or(0.0, |before| self.arrivals[before as usize].distance);
        for (link, way) in navigator.mesh().links(polygon) {
            let slot = &mut self.slots[way.portal as usize];
            let rival = slot.checked_sub(1).map(|at| self.arrivals[at as usize]);
            if rival.is_some_and(|rival| rival.settled) || !navigator.is_open(way.to) {
                continue;
            }
            let view = view_of(way.ends);
            let distance = view.least_distance().max(so_far);
            if rival.is_some_and(|rival| rival.distance <= distance) {
                continue;
            }
            let arrival = Arrival {
                link,
                before,
                distance,
                view,
                settled: false,
            };
            if rival.is_some() {
                self.arrivals[*slot as usize - 1] = arrival;
            } else {
                self.arrivals.push(arrival);
                *slot = self.arrivals.len() as u32;
            }
            self.frontier.push(Reverse((distance.to_bits(), *slot - 1)));
        }
    }

    /// The best way out of a spot's polygon so far: its distance's bits, and its arrival.
    pub fn best(&self, navigator: &Navigator, from: Spot) -> Option<(u32, u32)> {
        let portals = navigator
            .mesh()
            .links(from.polygon)
            .map(|(_, way)| way.portal);
        let reached = portals.filter_map(|portal| self.slots[portal as usize].checked_sub(1));
        reached
            .filter_map(|at| self.offer(navigator, from, at))
            .min()
    }

    fn offer(&self, navigator: &Navigator, from: Spot, at: u32) -> Option<(u32, u32)> {
        let arrival = &self.arrivals[at as usize];
        (arrival.settled && navigator.mesh().links[arrival.link as usize].to == from.polygon).then(
            || {
                let distance = arrival.view.distance(from.point.xz());
                (distance.max(arrival.distance).to_bits(), at)
            },
        )
    }

    fn may_better(&self, best: Option<(u32, u32)>) -> bool {
        let next = self.frontier.peek();
        next.is_some_and(|&Reverse((distance, _))| best.is_none_or(|best| distance <= best.0))
    }

    fn search(&mut self, navigator: &Navigator, from: Spot) {
        let mut best = self.best(navigator, from);
        // Each portal is settled once, so this ends.
        while self.may_better(best)
            && let Some(Reverse((_, at))) = self.frontier.pop()
        {
            if !std::mem::replace(&mut self.arrivals[at as usize].settled, true) {
                let arrival = self.arrivals[at as usize];
                best = best
                    .into_iter()
                    .chain(self.offer(navigator, from, at))
                    .min();
                let beyond = navigator.mesh().links[arrival.link as usize].to;
                self.spread(navigator, beyond, Some(at), |portal| {
                    arrival.view.through(portal)
                });
            }
        }
    }

    /// The links from an arrival to the goal. Each faces away from the goal.
    pub fn corridor(&self, first: u32) -> impl Iterator<Item = u32> + Clone {
        std::iter::successors(Some(first), |&at| self.arrivals[at as usize].before)
            .map(|at| self.arrivals[at as usize].link)
    }
}
