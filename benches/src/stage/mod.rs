//! Where the race is run: a level, the characters' starts, and the same solids for the peers.

pub mod files;
pub mod generated;
mod geometry;
mod starts;

use std::sync::Arc;

use anyhow::{Context, Result};
use traceur::glam::Vec3;
use traceur::level::{Form, Level, Piece, Role};

pub use geometry::{Collider, Mesh, convert};
use geometry::{Cuboid, area_vector};

/// How far past the level's sides or bottom a character goes before it is put back, in metres.
const MARGIN: f32 = 1.0;

/// A level that is ready to race on.
pub struct Stage {
    pub name: String,
    pub level: Arc<Level>,
    /// Each character's feet, at the beginning and after a fall.
    pub starts: Vec<Vec3>,
    /// The level's solids, for the peers.
    pub colliders: Vec<Collider>,
}

impl Stage {
    pub fn new(name: String, level: Level, characters: usize) -> Result<Self> {
        let starts = starts::spread(&level, characters);
        let starts = starts.with_context(|| format!("cannot race on {name}"))?;

        // Every peer is faster with boxes and hulls than with the same solids as triangles.
        let (convex, loose): (Vec<_>, Vec<_>) =
            solids(&level).partition(|piece| piece.form == Form::Convex);
        let shape = |piece: &Piece| match Cuboid::recognise(&piece.triangles) {
            Some(cuboid) => Collider::Cuboid(cuboid),
            None => Collider::Hull(Mesh::weld(piece.triangles.iter().copied())),
        };
        let triangles = loose
            .iter()
            .flat_map(|piece| piece.triangles.iter().copied());
        // Box3D refuses a whole mesh for one sliver whose area rounds to nothing.
        let mesh = Mesh::weld(triangles.filter(|&triangle| area_vector(triangle).length() > 0.0));
        let mesh = (!mesh.faces.is_empty()).then_some(Collider::Mesh(mesh));
        let colliders = convex.into_iter().map(shape).chain(mesh).collect();
        Ok(Self {
            name,
            level: level.into(),
            starts,
            colliders,
        })
    }

    /// Whether a character is still over the level, rather than beside or under it.
    pub fn holds(&self, feet: Vec3) -> bool {
        let (min, max) = (
            self.level.bounds.min - MARGIN,
            self.level.bounds.max + MARGIN,
        );
        feet.cmpge(min).all() && feet.x <= max.x && feet.z <= max.z
    }
}

/// The pieces that block a character.
pub fn solids(level: &Level) -> impl Iterator<Item = &Piece> {
    level
        .pieces
        .iter()
        .filter(|piece| piece.role == Role::Solid)
}
