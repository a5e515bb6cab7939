//! The baked mesh, and finding places on it.

use std::sync::OnceLock;

use glam::{Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};
use traceur_collide::Scene;
use traceur_motion::Body;

use super::cover::CoverPoint;
use super::field::Fields;
use super::gate::{Gates, Term};
use super::index::{Index, gap};
use super::polygon::{Link, Polygon};

/// How far to the side [`Navmesh::under`] looks, in metres.
const SIDEWAYS_METRES: f32 = 3.0;

/// How far down it looks, in metres.
const DOWNWARD_METRES: f32 = 50.0;

/// A floor this many metres further down is as good as one a metre to the side.
const DROP_PER_METRE: f32 = 4.0;

/// A place on one [`Navmesh`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Spot {
    /// Its polygon, in the order of [`Navmesh::polygons`].
    pub polygon: u32,
    /// Where it is. On stairs and rough ground the height is within about a step of the floor's.
    pub point: Vec3,
}

/// Where in a level one size of body can walk.
pub struct Navmesh {
    pub(super) body: Body,
    pub(super) polygons: Vec<Polygon>,
    pub(super) links: Vec<Link>,
    pub(super) gates: Gates,
    /// The distinct sets of terms that polygons have. The first is empty.
    pub(super) terms: Vec<Vec<Term>>,
    pub(super) index: Index,
    pub(super) complete: bool,
    /// The level's fixed solids.
    pub(super) scene: Scene,
    pub(super) cover: OnceLock<Vec<CoverPoint>>,
    pub(super) fields: Fields,
}

impl Navmesh {
    /// The body that it was baked for: the one asked for, rounded to its size class.
    pub fn body(&self) -> Body {
        self.body
    }

    /// False if the level is so large that only the ground near its start and its enemies is meshed.
    pub fn is_complete(&self) -> bool {
        self.complete
    }

    /// The corners of each convex polygon.
    pub fn polygons(&self) -> impl ExactSizeIterator<Item = &[Vec3]> {
        self.polygons.iter().map(|polygon| &polygon.corners[..])
    }

    /// Spots share an island if a path joins them when every door is open.
    pub fn island(&self, spot: Spot) -> u32 {
        let polygon = self.polygons.get(spot.polygon as usize);
        polygon.map_or(u32::MAX, |polygon| polygon.island)
    }

    /// The spot nearest to `point`, if there is one within `reach` metres.
    pub fn snap(&self, point: Vec3, reach: f32) -> Option<Spot> {
        self.snap_where(point, reach, |_| true)
    }

    /// As [`Self::snap`], but only to the island of `from`.
    pub(crate) fn snap_within(&self, from: Spot, point: Vec3, reach: f32) -> Option<Spot> {
        let island = self.island(from);
        self.snap_where(point, reach, |polygon| {
            self.polygon(polygon).island == island
        })
    }

    pub(super) fn snap_where(
        &self,
        point: Vec3,
        reach: f32,
        allowed: impl Fn(u32) -> bool,
    ) -> Option<Spot> {
        self.least(point, reach * reach, Vec3::length_squared, allowed)
    }

    /// The floor that belongs to feet which may be in the air, or nearer an edge than the mesh goes.
    pub fn under(&self, feet: Vec3) -> Option<Spot> {
        let cost = |offset: Vec3| {
            let aside = offset.xz().length();
            if aside > SIDEWAYS_METRES || offset.y > self.body.height / 2.0 {
                f32::INFINITY
            } else {
                aside + offset.y.abs() / DROP_PER_METRE
            }
        };
        self.least(feet, DOWNWARD_METRES / DROP_PER_METRE, cost, |_| true)
    }

    /// The spot whose offset from `point` costs least. The cost must grow along each axis.
    fn least(
        &self,
        point: Vec3,
        limit: f32,
        cost: impl Fn(Vec3) -> f32,
        allowed: impl Fn(u32) -> bool,
    ) -> Option<Spot> {
        let mut best = (limit, None);
        self.index.visit(
            &mut best,
            |best, bounds| cost(gap(bounds, point)) <= best.0,
            |best, polygon| {
                if !allowed(polygon) {
                    return;
                }
                let nearest = self.polygon(polygon).nearest(point.xz());
                let cost = cost(nearest - point);
                if cost <= best.0 {
                    let point = nearest;
                    *best = (cost, Some(Spot { polygon, point }));
                }
            },
        );
        best.1.filter(|_| point.is_finite())
    }

    #[inline]
    pub(crate) fn polygon(&self, polygon: u32) -> &Polygon {
        &self.polygons[polygon as usize]
    }

    /// The ways out of a polygon, each with its number.
    #[inline]
    pub(crate) fn links(&self, polygon: u32) -> impl Iterator<Item = (u32, &Link)> {
        let range = self.polygon(polygon).links.clone();
        range.map(|link| (link, &self.links[link as usize]))
    }

    /// The spot on `polygon` at a point in plan.
    #[inline]
    pub(super) fn spot(&self, polygon: u32, point: Vec2) -> Spot {
        let point = self.polygon(polygon).lift(point);
        Spot { polygon, point }
    }
}

impl std::fmt::Debug for Navmesh {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "Navmesh of {} polygons", self.polygons.len())
    }
}
