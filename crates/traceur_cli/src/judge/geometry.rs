//! A level's solid triangles, and the few questions that the judge asks of them.

use std::collections::BTreeMap;

use glam::{DVec3, Vec3};
use traceur::level::{Form, Piece, Role};
use traceur::motion::Body;

use super::parts::closed_parts;
use super::tree::{Extent, Tree};
use super::triangle::Triangle;

/// A direction that lies along no wall and through no edge of a level built on a grid.
const SKEW: DVec3 = DVec3::new(0.137_421, 0.986_213, 0.092_177);

/// An upright capsule.
#[derive(Clone, Copy, Debug)]
pub struct Figure {
    pub feet: DVec3,
    pub radius: f64,
    pub height: f64,
}

impl Figure {
    pub fn standing(feet: Vec3, body: &Body) -> Self {
        Self {
            feet: feet.into(),
            radius: body.radius.into(),
            height: body.height.into(),
        }
    }

    /// How far above a sloping floor the feet are when the capsule rests on it.
    pub fn rest_on(self, floor: Triangle) -> f64 {
        self.radius * (1.0 / floor.flatness() - 1.0)
    }

    pub fn at(self, feet: DVec3) -> Self {
        Self { feet, ..self }
    }

    pub fn grown(self, margin: f64) -> Self {
        Self {
            feet: self.feet - DVec3::Y * margin,
            radius: self.radius + margin,
            height: self.height + 2.0 * margin,
        }
    }

    pub fn no_taller_than(self, other: Self) -> Self {
        let height = self.height.min(other.height);
        Self { height, ..self }
    }

    pub fn centre(self) -> DVec3 {
        self.feet + DVec3::Y * self.height / 2.0
    }

    pub(super) fn axis(self) -> [DVec3; 2] {
        [self.radius, self.height - self.radius].map(|height| self.feet + DVec3::Y * height)
    }
}

/// The solid triangles of a level, or of one thing.
pub struct Geometry {
    /// Each triangle is labelled with the closed surface that it belongs to, if any.
    tree: Tree<Option<usize>>,
    /// What each closed surface encloses, in m³. One that faces inward, a cavity, is negative.
    volumes: Vec<f64>,
}

impl Geometry {
    pub fn new(pieces: &[Piece]) -> Self {
        let (mut items, mut volumes) = (Vec::new(), Vec::new());
        for piece in pieces.iter().filter(|piece| piece.role == Role::Solid) {
            let triangles = piece.triangles.iter();
            let triangles: Vec<_> = triangles
                .map(|corners| Triangle(corners.map(DVec3::from)))
                .collect();
            let parts = match piece.form {
                Form::Convex => vec![Some(0); triangles.len()],
                Form::Mesh => closed_parts(&triangles),
            };
            let first = volumes.len();
            volumes.resize(
                first + parts.iter().flatten().max().map_or(0, |last| last + 1),
                0.0,
            );
            for (triangle, part) in triangles.iter().zip(parts) {
                if let Some(part) = part {
                    let apex = triangles[part].0[0];
                    volumes[first + part] += (triangle.0[0] - apex).dot(triangle.cross()) / 6.0;
                }
                items.push((*triangle, part.map(|part| first + part)));
            }
        }
        Self {
            tree: Tree::new(items),
            volumes,
        }
    }

    /// Every triangle whose box is within `distance` of the box round `points`.
    pub fn near(&self, points: [DVec3; 2], distance: f64) -> impl Iterator<Item = Triangle> {
        let place = Extent::round(points);
        let is_near = move |extent: Extent| extent.gap_squared(place) < distance * distance;
        let found = self.tree.search(is_near).map(|item| item.0);
        found.filter(move |triangle| is_near(Extent::round(triangle.0)))
    }

    /// How far the deepest triangle reaches into `figure`; zero if none does.
    pub fn depth(&self, figure: Figure) -> f64 {
        self.reach(figure.axis(), figure.radius)
    }

    /// The same for a capsule that may lie any way.
    pub(super) fn reach(&self, axis: [DVec3; 2], radius: f64) -> f64 {
        let depths = (self.near(axis, radius)).map(|triangle| radius - triangle.distance(axis));
        depths.fold(0.0, f64::max)
    }

    pub(super) fn extent(&self) -> Extent {
        self.tree.extent()
    }

    /// The first triangle that a point crosses, and where.
    pub fn cast(&self, origin: DVec3, motion: DVec3) -> Option<(DVec3, Triangle)> {
        let (fraction, triangle, _) = self
            .crossings(origin, motion)
            .min_by(|a, b| a.0.total_cmp(&b.0))?;
        Some((origin + motion * fraction, triangle))
    }

    /// A distance from `point` that passes every triangle.
    pub fn horizon(&self, point: DVec3) -> f64 {
        let Extent { min, max } = self.tree.extent();
        (point - min).abs().max((point - max).abs()).length() + 1.0
    }

    /// Whether the smallest closed surface round `point` faces outward. So a crate in a cave in a
    /// hill is solid, and the cave is not.
    pub fn contains(&self, point: DVec3) -> bool {
        // Both rays must agree, in case one slips through a hairline crack between triangles.
        let [above, below] = [SKEW, -SKEW].map(|direction| {
            let mut exits = BTreeMap::new();
            for (_, triangle, part) in self.crossings(point, direction * self.horizon(point)) {
                *exits.entry(part).or_insert(0.0) += triangle.cross().dot(direction).signum();
            }
            exits.retain(|_, exits| *exits != 0.0);
            exits
        });
        let round = above
            .keys()
            .filter(|part| below.contains_key(part))
            .flatten();
        let volumes = round.map(|&part| self.volumes[part]);
        volumes
            .min_by(|a, b| a.abs().total_cmp(&b.abs()))
            .is_some_and(|volume| volume > 0.0)
    }

    fn crossings(
        &self,
        origin: DVec3,
        motion: DVec3,
    ) -> impl Iterator<Item = (f64, Triangle, Option<usize>)> {
        let found = self
            .tree
            .search(move |extent| extent.is_crossed(origin, motion));
        found.filter_map(move |&(triangle, part)| {
            Some((triangle.crossing(origin, motion)?, triangle, part))
        })
    }
}
