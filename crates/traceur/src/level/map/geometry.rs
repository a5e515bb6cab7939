//! From brushes and patches to pieces, for the level or for an entity's body.

use glam::{DVec3, Vec3};
use traceur_collide::{Aabb, Pose};
use traceur_motion::file::FileError;

use super::brush::{self, Plane};
use super::parts::{Brush, Entity, Patch};
use super::{patch, textures};
use crate::level::draft::{Draft, is_degenerate};
use crate::level::frame::into_frame;
use crate::level::limits::Quota;
use crate::level::piece::{area_vector, fan};
use crate::level::units::Units;
use crate::level::{Form, Material, Piece, Role};
use crate::mechanism::Body;

/// How far from a solid ladder's sides it can be climbed.
const LADDER_REACH_UNITS: f64 = 8.0;

/// What an entity's brushes are.
#[derive(Clone, Copy, PartialEq)]
pub enum Brushes {
    /// What their textures say.
    ByTexture,
    /// All of one role.
    Only(Role),
    /// Left out.
    Unseen,
}

impl Brushes {
    /// The role of a brush, given the role that its textures ask for.
    fn role(self, by_texture: Option<Role>) -> Option<Role> {
        match self {
            Self::ByTexture => by_texture,
            Self::Only(Role::Decor) => by_texture.and(Some(Role::Decor)),
            Self::Only(role) => Some(role),
            Self::Unseen => None,
        }
    }
}

/// The geometry of an entity, where it was drawn.
#[derive(Clone, Default)]
pub struct Shape {
    pub pieces: Vec<Piece>,
    /// The middle of its origin brush, if it has one.
    pub pivot: Option<Vec3>,
}

impl Shape {
    /// The shape of an entity that has this kind of body. Every brush is a part of it, whatever
    /// its textures, as is the way with Quake's brush entities.
    pub fn of<'a>(
        draft: &mut Draft,
        brushes: impl IntoIterator<Item = &'a Brush<'a>>,
        patches: &[Patch],
        body: Body,
    ) -> Result<Self, FileError> {
        let (first, mut pivot) = (draft.piece_count(), None);
        for brush in brushes {
            let before = draft.piece_count();
            add_brush(draft, brush, Role::Solid, Some(body))?;
            if brush.sides.iter().any(textures::is_origin) {
                let pieces = draft.take_pieces(before);
                pivot = Some(Self { pieces, pivot }.bounds().centre());
            }
        }
        for patch in patches {
            add_patch(draft, patch, Role::Solid, Some(body))?;
        }
        let pieces = draft.take_pieces(first);
        Ok(Self { pieces, pivot })
    }

    /// A point at the origin if it has no geometry.
    pub fn bounds(&self) -> Aabb {
        let triangles = self.pieces.iter().flat_map(|piece| &piece.triangles);
        let origin = self.pieces.is_empty().then_some(Vec3::ZERO);
        Aabb::around(triangles.flatten().copied().chain(origin))
    }

    pub fn triangles(&self) -> usize {
        self.pieces.iter().map(|piece| piece.triangles.len()).sum()
    }

    /// Its mean depth from top to bottom, which is less than its height if it slopes.
    pub fn thickness(&self) -> f64 {
        let (mut volume, mut cover) = (0.0, 0.0);
        for &triangle in self.pieces.iter().flat_map(|piece| &piece.triangles) {
            let area = area_vector(triangle).y;
            volume += area * f64::from(triangle.iter().sum::<Vec3>().y) / 3.0;
            cover += area.max(0.0);
        }
        if cover > 0.0 { volume / cover } else { 0.0 }
    }

    /// Its pivot, else the middle of its base, unturned; and its pieces as seen from there.
    pub fn into_frame(self) -> (Pose, Vec<Piece>) {
        let bounds = self.bounds();
        let base = bounds.centre().with_y(bounds.min.y);
        let pose = Pose::from_translation(self.pivot.unwrap_or(base));
        (pose, into_frame(self.pieces, pose))
    }
}

pub fn to_metres(point: DVec3) -> Vec3 {
    DVec3::from(Units::MAP.point(point.into())).as_vec3()
}

/// Adds an entity's brushes and patches to the level's fixed geometry.
pub fn add_fixed(
    draft: &mut Draft,
    entity: &Entity,
    brushes: Brushes,
    quake3: bool,
) -> Result<(), FileError> {
    for brush in &entity.brushes {
        let Some(role) = brushes.role(textures::role(&brush.sides)) else {
            continue;
        };
        let planes = add_brush(draft, brush, role, None)?;
        let is_ladder = (brush.sides.iter()).any(|side| textures::is_ladder(side, quake3));
        if let Some(planes) = planes.filter(|_| role == Role::Solid && is_ladder) {
            add_ladder(draft, brush, planes)?;
        }
    }
    for patch in &entity.patches {
        match brushes.role(textures::role_by_name([patch.texture].into_iter())) {
            Some(Role::Solid) => add_patch(draft, patch, Role::Solid, None)?,
            // A surface has no inside to swim or climb in.
            Some(_) => add_patch(draft, patch, Role::Decor, None)?,
            None => {}
        }
    }
    Ok(())
}

/// Gives its planes, if they made a solid.
fn add_brush(
    draft: &mut Draft,
    brush: &Brush,
    role: Role,
    body: Option<Body>,
) -> Result<Option<Vec<Plane>>, FileError> {
    let place = Some(brush.offset);
    let (mut planes, mut materials) = (Vec::new(), Vec::new());
    for side in &brush.sides {
        for point in side.points {
            draft.check(Some(side.offset), to_metres(point))?;
        }
        if let Some(plane) = Plane::through(side.points) {
            let material =
                textures::material(side.texture, side.content_flags, side.surface_flags, role);
            planes.push(plane);
            materials.push(draft.material(material.used_as(role, body)));
        }
    }
    let is_solid = add_convex(draft, brush, role, &planes, &materials)?;
    if !is_solid {
        draft.warn(place, "degenerate brush left out");
    }
    Ok(is_solid.then_some(planes))
}

/// A Quake ladder is a solid that is climbed by touching it, so a volume goes round it.
fn add_ladder(draft: &mut Draft, brush: &Brush, mut planes: Vec<Plane>) -> Result<(), FileError> {
    for plane in &mut planes {
        plane.distance += LADDER_REACH_UNITS * plane.normal.truncate().length();
    }
    let material = draft.material(Material {
        visible: false,
        ..Material::named("ladder")
    });
    add_convex(
        draft,
        brush,
        Role::Ladder,
        &planes,
        &vec![material; planes.len()],
    )
    .map(drop)
}

/// Whether the planes made a solid.
fn add_convex(
    draft: &mut Draft,
    brush: &Brush,
    role: Role,
    planes: &[Plane],
    materials: &[u32],
) -> Result<bool, FileError> {
    let Some(polygons) = brush::faces(planes) else {
        return Ok(false);
    };
    draft.begin(role, Form::Convex);
    for (polygon, &material) in polygons.iter().zip(materials) {
        draft.reserve(
            Some(brush.offset),
            Quota::Triangles,
            polygon.len().saturating_sub(2),
        )?;
        add_triangles(draft, brush.offset, fan(polygon), material)?;
    }
    Ok(true)
}

fn add_patch(
    draft: &mut Draft,
    patch: &Patch,
    role: Role,
    body: Option<Body>,
) -> Result<(), FileError> {
    for &point in patch.rows.iter().flatten() {
        draft.check(Some(patch.offset), to_metres(point))?;
    }
    let surface = patch::Surface::new(&patch.rows);
    draft.reserve(Some(patch.offset), Quota::Triangles, surface.count())?;
    let material =
        draft.material(textures::material(patch.texture, 0, 0, role).used_as(role, body));
    draft.begin(role, Form::Mesh);
    add_triangles(draft, patch.offset, surface.triangles(), material)
}

/// Triangles with no area are our own doing, as at the tip of a cone, and so are worth no warning.
fn add_triangles(
    draft: &mut Draft,
    offset: usize,
    triangles: impl IntoIterator<Item = [DVec3; 3]>,
    material: u32,
) -> Result<(), FileError> {
    let triangles = triangles.into_iter().map(|each| each.map(to_metres));
    let sound = triangles.filter(|&each| !is_degenerate(each));
    draft.extend(Some(offset), sound.map(|each| (each, material)))
}
