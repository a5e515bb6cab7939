//! A level while it is being read: what the formats share, from limits and warnings to collision.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::mem::take;
use std::path::Path;
use std::sync::Arc;

use glam::Vec3;
use traceur_collide::{Aabb, Layers, Scene, Solid};
use traceur_motion::file::{FileError, Source};

use super::entities::{self, Unpainted};
use super::piece::{area_vector, shape};
use super::{
    BrushCounts, Form, Found, Label, Level, Loader, Material, Piece, Role, Settings, Start,
    StartNote, Warning, colour, start,
};
use crate::combat::Definitions;
use crate::mechanism::Origin;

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
    pub loader: &'a Loader,
    pub title: Option<String>,
    pub labels: Vec<Label>,
    pub counts: Option<BrushCounts>,
    pub settings: Settings,
    pub definitions: Arc<Definitions>,
    pub entities: Vec<Unpainted>,
    /// How many those make, with their copies.
    pub entity_count: usize,
    source: &'a Source,
    starts: Vec<(Start, Place, Origin)>,
    materials: Vec<Material>,
    material_ids: BTreeMap<(String, [u8; 3], bool, u32, bool), u32>,
    pieces: Vec<Piece>,
    triangles: usize,
    warnings: BTreeMap<String, (usize, Place)>,
}

impl<'a> Draft<'a> {
    pub fn new(loader: &'a Loader, source: &'a Source) -> Self {
        Self {
            loader,
            settings: Settings::default(),
            definitions: loader.definitions.clone(),
            entities: Vec::new(),
            entity_count: 0,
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

    /// The folder that the level's file is in.
    pub fn folder(&self) -> &'a Path {
        (Path::new(&self.source.name).parent()).unwrap_or(Path::new(""))
    }

    pub fn origin(&self, place: Place) -> Origin {
        place.map_or(Origin::Code, |offset| {
            Origin::Line(self.source.line(offset))
        })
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
    pub fn offer_start(
        &mut self,
        place: Place,
        origin: Origin,
        start: Start,
    ) -> Result<(), FileError> {
        self.check(place, start.position)?;
        self.starts.push((start, place, origin));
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

    /// How many pieces there are so far.
    pub fn piece_count(&self) -> usize {
        self.pieces.len()
    }

    /// Takes back the pieces from number `first` on, for an entity's body.
    pub fn take_pieces(&mut self, first: usize) -> Vec<Piece> {
        let pieces = self.pieces.drain(first..);
        pieces.filter(|piece| !piece.triangles.is_empty()).collect()
    }

    pub fn finish(mut self) -> Level {
        let palette = &self.loader.palette;
        self.pieces = self.take_pieces(0);
        colour::quieten_backgrounds(&mut self.materials, &self.pieces);
        colour::repaint(&mut self.materials, palette);
        let mut entities = take(&mut self.entities);
        entities.sort_by_key(|entity| entity.place);
        let falls = entities
            .iter()
            .flat_map(|each| vec![each.falls; each.poses.len()]);
        let falls: Vec<_> = falls.collect();
        let entities = entities.into_iter();
        let entities = entities.flat_map(|entity| entity.paint(&self.materials, palette));
        let stem = Path::new(&self.source.name).file_stem().unwrap_or_default();
        let mut level = Level {
            entities: entities.collect(),
            scene: self.scene(),
            folder: self.folder().to_owned(),
            name: (self.title.take()).unwrap_or_else(|| stem.display().to_string()),
            start: Start::default(),
            start_note: StartNote::default(),
            bounds: Aabb::EMPTY,
            materials: take(&mut self.materials),
            pieces: take(&mut self.pieces),
            settings: take(&mut self.settings),
            definitions: self.definitions.clone(),
            registry: self.loader.registry.clone(),
            navigation: Default::default(),
            labels: take(&mut self.labels),
            counts: self.counts,
            warnings: Vec::new(),
        };
        entities::let_fall(&mut level, &falls);
        level.bounds = bounds(&level);
        (level.start, level.start_note) = self.start(&level);
        let warnings = self
            .warnings
            .into_iter()
            .map(|(cause, (count, place))| Warning {
                cause,
                count,
                line: place.map(|offset| self.source.line(offset)),
            });
        level.warnings = warnings.collect();
        level.warnings.sort_by_key(|warning| warning.line);
        level
    }

    fn start(&mut self, level: &Level) -> (Start, StartNote) {
        let mut note = StartNote::default();
        for (start, place, origin) in take(&mut self.starts) {
            let freed = start.unburied(&level.scene);
            note.found = Found::Written;
            if freed != Some(start) {
                let node = place.map_or(format!("{origin}: "), |_| String::new());
                self.warn(
                    place,
                    format!("{node}start inside a solid; the player begins elsewhere"),
                );
                note.found = Found::Raised;
            }
            if let Some(start) = freed {
                note.origin = Some(origin);
                return (start, note);
            }
            note.buried.push(origin);
        }
        if let Some(start) = start::safe_floor(level) {
            note.found = Found::Guessed;
            return (start, note);
        }
        self.warn(None, "no floor to stand on");
        note.found = Found::Nowhere;
        let position = level.bounds.centre().with_y(level.bounds.max.y);
        (Start { position, yaw: 0.0 }, note)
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

fn bounds(level: &Level) -> Aabb {
    let fixed = (level.pieces.iter()).flat_map(|piece| piece.triangles.as_flattened());
    let bodies = level.solid_entities();
    let bodies = bodies.map(|entity| entity.pose.apply_to_bounds(entity.bounds()));
    let bodies = bodies.flat_map(|body| [body.min, body.max]);
    match Aabb::around(fixed.copied().chain(bodies)) {
        bounds if bounds == Aabb::EMPTY => Aabb::around([Vec3::ZERO]),
        bounds => bounds,
    }
}

pub(super) fn is_degenerate(triangle: [Vec3; 3]) -> bool {
    area_vector(triangle).length() < LEAST_AREA_SQUARE_METRES
}
