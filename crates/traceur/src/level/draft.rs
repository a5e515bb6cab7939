//! A level while it is being read: what the formats share, from limits and warnings to collision.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::Path;
use std::sync::Arc;

use glam::Vec3;
use traceur_collide::{Aabb, Layers, Scene, Solid};
use traceur_motion::file::{FileError, Source};

use super::piece::{area_vector, shape};
use super::{
    BrushCounts, Form, Label, Level, Material, Piece, Role, Start, Warning, colour, start,
};

/// The most triangles that a level may have.
pub const TRIANGLE_LIMIT: usize = 10_000_000;

/// How far from the origin a level may reach along any axis. An `f32` there has steps of 8 mm.
pub const COORDINATE_LIMIT_METRES: f32 = 100_000.0;

/// A triangle with less area than this, a square micrometre, has no direction to face.
const LEAST_AREA_SQUARE_METRES: f64 = 1e-12;

/// The byte of the source at which something is written, in formats that can tell.
pub(super) type Place = Option<usize>;

/// A triangle and its material.
pub(super) type Face = ([Vec3; 3], u32);

pub(super) struct Draft<'a> {
    pub title: Option<String>,
    pub labels: Vec<Label>,
    pub counts: Option<BrushCounts>,
    source: &'a Source,
    starts: Vec<(Start, Place)>,
    materials: Vec<Material>,
    material_ids: BTreeMap<(String, [u8; 3], bool, u32, bool), u32>,
    pieces: Vec<Piece>,
    triangles: usize,
    warnings: BTreeMap<String, (usize, Place)>,
}

impl<'a> Draft<'a> {
    pub fn new(source: &'a Source) -> Self {
        Self {
            title: None,
            starts: Vec::new(),
            labels: Vec::new(),
            counts: None,
            source,
            materials: Vec::new(),
            material_ids: BTreeMap::new(),
            pieces: Vec::new(),
            triangles: 0,
            warnings: BTreeMap::new(),
        }
    }

    pub fn error(&self, place: Place, cause: impl Display) -> FileError {
        match place {
            Some(offset) => self.source.error(offset..offset + 1, cause),
            None => FileError::new(&self.source.name, cause),
        }
    }

    pub fn warn(&mut self, place: Place, cause: impl Into<String>) {
        self.warnings.entry(cause.into()).or_insert((0, place)).0 += 1;
    }

    /// The id of a material, which is the same for equal ones.
    pub fn material(&mut self, material: Material) -> u32 {
        let key = (
            material.name.clone(),
            material.colour.0,
            material.visible,
            material.friction.to_bits(),
            material.grip,
        );
        *self.material_ids.entry(key).or_insert_with(|| {
            self.materials.push(material);
            self.materials.len() as u32 - 1
        })
    }

    /// Counts triangles against the limit. Loaders call it before making them, to refuse quickly.
    pub fn reserve(&mut self, place: Place, triangles: usize) -> Result<(), FileError> {
        self.triangles = self.triangles.saturating_add(triangles);
        if self.triangles > TRIANGLE_LIMIT {
            let cause = format!("the level has more than the limit of {TRIANGLE_LIMIT} triangles");
            return Err(self.error(place, cause));
        }
        Ok(())
    }

    /// Refuses a point that no level can hold.
    pub fn check(&self, place: Place, point: Vec3) -> Result<Vec3, FileError> {
        let cause = if !point.is_finite() {
            format!("the point {point} is not finite")
        } else if point.abs().max_element() > COORDINATE_LIMIT_METRES {
            format!("the point {point} is beyond the limit of ±{COORDINATE_LIMIT_METRES} m")
        } else {
            return Ok(point);
        };
        Err(self.error(place, cause))
    }

    /// The first start offered is used, unless it is deep in a solid.
    pub fn offer_start(&mut self, place: Place, start: Start) -> Result<(), FileError> {
        self.check(place, start.position)?;
        self.starts.push((start, place));
        Ok(())
    }

    /// Begins a piece, which takes the faces that follow.
    pub fn begin(&mut self, role: Role, form: Form) {
        self.pieces.push(Piece {
            role,
            form,
            triangles: Vec::new(),
            materials: Vec::new(),
        });
    }

    /// Adds faces to the piece that was begun last.
    pub fn extend(
        &mut self,
        place: Place,
        faces: impl IntoIterator<Item = Face>,
    ) -> Result<(), FileError> {
        for (triangle, material) in faces {
            for corner in triangle {
                self.check(place, corner)?;
            }
            if is_degenerate(triangle) {
                self.warn(place, "degenerate triangle left out");
            } else if let Some(piece) = self.pieces.last_mut() {
                piece.triangles.push(triangle);
                piece.materials.push(material);
            }
        }
        Ok(())
    }

    pub fn finish(mut self) -> Level {
        self.pieces.retain(|piece| !piece.triangles.is_empty());
        colour::quieten_backgrounds(&mut self.materials, &self.pieces);
        let scene = self.scene();
        let bounds = self.bounds();
        let start = self.start(&scene).unwrap_or_else(|| {
            self.warn(None, "no floor to stand on");
            let middle = bounds.min.midpoint(bounds.max);
            Start {
                position: middle.with_y(bounds.max.y),
                yaw: 0.0,
            }
        });
        let stem = Path::new(&self.source.name).file_stem().unwrap_or_default();
        let mut warnings: Vec<_> = (self.warnings.into_iter())
            .map(|(cause, (count, place))| Warning {
                cause,
                count,
                line: place.map(|offset| self.source.line(offset)),
            })
            .collect();
        warnings.sort_by_key(|warning| warning.line);
        Level {
            name: self.title.unwrap_or_else(|| stem.display().to_string()),
            start,
            bounds,
            materials: self.materials,
            pieces: self.pieces,
            entities: Vec::new(),
            settings: Default::default(),
            definitions: Default::default(),
            registry: Default::default(),
            navigation: Default::default(),
            labels: self.labels,
            counts: self.counts,
            warnings,
            scene,
        }
    }

    fn start(&mut self, scene: &Scene) -> Option<Start> {
        for (start, place) in std::mem::take(&mut self.starts) {
            let freed = start.unburied(scene);
            if freed != Some(start) {
                self.warn(place, "start inside a solid; the player begins elsewhere");
            }
            if freed.is_some() {
                return freed;
            }
        }
        start::safe_floor(scene, &self.pieces, &self.materials)
    }

    fn bounds(&self) -> Aabb {
        let corners = || (self.pieces.iter()).flat_map(|piece| piece.triangles.as_flattened());
        Aabb {
            min: corners().copied().reduce(Vec3::min).unwrap_or_default(),
            max: corners().copied().reduce(Vec3::max).unwrap_or_default(),
        }
    }

    fn scene(&self) -> Scene {
        let mut scene = Scene::default();
        for (role, layers) in [
            (Role::Solid, Layers::SOLID),
            (Role::Water, Layers::WATER),
            (Role::Ladder, Layers::LADDER),
        ] {
            let pieces = self.pieces.iter().filter(|piece| piece.role == role);
            let shape = shape(pieces, &self.materials);
            if shape.triangles() > 0 {
                scene.insert(Solid::new(Arc::new(shape)).on(layers));
            }
        }
        scene.settle();
        scene
    }
}

pub(super) fn is_degenerate(triangle: [Vec3; 3]) -> bool {
    area_vector(triangle).length() < LEAST_AREA_SQUARE_METRES
}
