//! A level while it is being read: what every format adds its geometry, entities and warnings to.

mod finish;

use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::Path;
use std::sync::Arc;

use glam::Vec3;
use traceur_motion::file::{FileError, Source};

use super::entities::Unpainted;
use super::limits::Tally;
use super::piece::area_vector;
use super::{BrushCounts, Form, Label, Loader, Material, Piece, Role, Settings, Start};
use crate::combat::Definitions;
use crate::mechanism::Origin;

/// The most kinds of warning that are told apart.
const WARNING_LIMIT: usize = 1000;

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
    pub tally: Tally,
    source: &'a Source,
    starts: Vec<(Start, Place, Origin)>,
    materials: Vec<Material>,
    material_ids: BTreeMap<(String, [u8; 3], bool, u32, bool), u32>,
    pieces: Vec<Piece>,
    warnings: BTreeMap<String, (usize, Place)>,
}

impl<'a> Draft<'a> {
    pub fn new(loader: &'a Loader, source: &'a Source) -> Self {
        Self {
            loader,
            settings: Settings::default(),
            definitions: loader.definitions.clone(),
            entities: Vec::new(),
            tally: Tally::default(),
            title: None,
            starts: Vec::new(),
            labels: Vec::new(),
            counts: None,
            source,
            materials: Vec::new(),
            material_ids: BTreeMap::new(),
            pieces: Vec::new(),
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
        let mut cause = cause.into();
        if self.warnings.len() >= WARNING_LIMIT && !self.warnings.contains_key(&cause) {
            cause = "further warnings, of other kinds".to_owned();
        }
        self.warnings.entry(cause).or_insert((0, place)).0 += 1;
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
        let faces = faces.into_iter();
        if let Some(piece) = self.pieces.last_mut() {
            piece.triangles.reserve(faces.size_hint().0);
            piece.materials.reserve(faces.size_hint().0);
        }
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
}

pub(super) fn is_degenerate(triangle: [Vec3; 3]) -> bool {
    area_vector(triangle).length() < LEAST_AREA_SQUARE_METRES
}
