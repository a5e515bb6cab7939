//! Levels: one description for collision and drawing, whatever file it came from.

mod colour;
mod piece;

use std::fmt;

use glam::Vec3;

pub use colour::Colour;
pub use piece::{Form, Material, Piece, Role};

/// Everything that is known about a level, in metres with Y up.
#[derive(Clone, Debug)]
pub struct Level {
    /// The title that the file gives, else the file's name.
    pub name: String,
    /// Where a player begins.
    pub start: Start,
    /// The box round every piece.
    pub bounds: Bounds,
    /// The surfaces that [`Piece::materials`] and a collision hit's `surface.material` index.
    pub materials: Vec<Material>,
    /// The geometry. No triangle in it is degenerate or non-finite.
    pub pieces: Vec<Piece>,
    /// Text that stands in the level.
    pub labels: Vec<Label>,
    /// What the file held, if it was made of brushes.
    pub counts: Option<BrushCounts>,
    /// What was odd in the file, one entry for each kind of oddity.
    pub warnings: Vec<Warning>,
}

impl Level {
    /// How many triangles the pieces hold, drawn or not.
    pub fn triangles(&self) -> usize {
        self.pieces.iter().map(|piece| piece.triangles.len()).sum()
    }

    /// Every triangle to draw, with its piece's role and its material.
    pub fn visible(&self) -> impl Iterator<Item = (Role, &[Vec3; 3], &Material)> {
        self.pieces.iter().flat_map(move |piece| {
            let materials = piece
                .materials
                .iter()
                .map(|&id| &self.materials[id as usize]);
            (piece.triangles.iter().zip(materials))
                .filter(|(_, material)| material.visible)
                .map(|(triangle, material)| (piece.role, triangle, material))
        })
    }
}

/// An axis-aligned box.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// The least corner.
    pub min: Vec3,
    /// The greatest corner.
    pub max: Vec3,
}

/// Where a player begins.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Start {
    /// The feet.
    pub position: Vec3,
    /// Radians: 0 faces −Z and positive turns left.
    pub yaw: f32,
}

/// Text that stands in the level, facing the viewer.
#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    /// What it says; may hold several lines.
    pub text: String,
    /// Its centre.
    pub position: Vec3,
}

/// How much a `.map` file holds, counting what was left out of the level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BrushCounts {
    /// Convex solids.
    pub brushes: usize,
    /// Curved surfaces.
    pub patches: usize,
}

/// One kind of oddity that did not stop a level loading.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    /// What was odd and what was done about it.
    pub cause: String,
    /// How often it happened.
    pub count: usize,
    /// The first line on which it happened, in formats that have lines.
    pub line: Option<usize>,
}

impl fmt::Display for Warning {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { cause, count, line } = self;
        match line {
            Some(line) => write!(out, "{cause} (count {count}, first on line {line})"),
            None => write!(out, "{cause} (count {count})"),
        }
    }
}
