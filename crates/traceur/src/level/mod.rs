//! Levels: one description for collision and drawing, whatever file it came from.
//!
//! ```
//! use traceur::level::Level;
//!
//! let text = "box = [{ at = [0, -1, 0], size = [20, 1, 20], colour = 'red' }]";
//! let level = Level::from_bytes("square.toml", text.as_bytes())?;
//! assert_eq!(level.triangles(), 12);
//! assert!(level.start.position.y.abs() < 0.05);
//! # Ok::<(), traceur::motion::file::FileError>(())
//! ```

mod blocks;
mod colour;
mod draft;
mod editor;
mod entities;
mod frame;
mod gltf;
mod limits;
mod load;
mod map;
mod medals;
mod obj;
mod path;
mod piece;
mod properties;
mod settings;
mod start;
#[cfg(test)]
mod tests;
mod units;

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use glam::Vec3;
use traceur_collide::{Aabb, Scene, Solid};

pub use colour::Colour;
pub use editor::{MapKey, map_keys};
pub use limits::{COORDINATE_LIMIT_METRES, ENTITY_LIMIT, TRIANGLE_LIMIT};
pub use load::Loader;
pub use medals::{Medal, Medals};
pub use path::local_path;
pub(crate) use path::named_file;
pub(crate) use piece::shape;
pub use piece::{Form, Material, Piece, Role};
pub use settings::Settings;
pub use start::{Found, Start, StartNote};
pub use units::UNITS_PER_METRE;

use crate::combat::Definitions;
use crate::mechanism::Kind;
use crate::{Entity, Registry, navigation};

/// How far below its lowest point a level's kill plane is, unless it says; in metres.
const KILL_PLANE_DEPTH: f32 = 60.0;

/// Everything that is known about a level, in metres with Y up.
#[derive(Clone, Debug)]
pub struct Level {
    /// The title that the file gives, else the file's name.
    pub name: String,
    /// The folder that its file is in, from which its entities' models are named.
    pub folder: PathBuf,
    /// Where a player begins.
    pub start: Start,
    /// How it came by its start.
    pub start_note: StartNote,
    /// The box round every piece and solid entity; a point at the origin if there are none.
    pub bounds: Aabb,
    /// The surfaces that [`Piece::materials`] and a collision hit's `surface.material` index.
    pub materials: Vec<Material>,
    /// The geometry. No triangle in it is degenerate or non-finite.
    pub pieces: Vec<Piece>,
    /// Its mechanisms, props and enemies.
    pub entities: Vec<Arc<Entity>>,
    /// What it says of itself as a whole.
    pub settings: Settings,
    /// The enemies, patterns and weapons that it can name.
    pub definitions: Arc<Definitions>,
    /// The blocks that it was loaded with.
    pub registry: Arc<Registry>,
    /// Where its enemies can walk.
    pub navigation: navigation::Lazy,
    /// Text that stands in the level.
    pub labels: Vec<Label>,
    /// What the file held, if it was made of brushes.
    pub counts: Option<BrushCounts>,
    /// What was odd in the file, one entry for each kind of oddity.
    pub warnings: Vec<Warning>,
    pub(crate) scene: Scene,
}

impl Level {
    /// The solids, water and ladders as loaded, each on its layer. Every call shares their shapes.
    pub fn scene(&self) -> Scene {
        self.scene.clone()
    }

    /// [`Self::scene`], with the solid entities where they begin.
    fn furnished_scene(&self) -> Scene {
        let mut scene = self.scene();
        for entity in self.solid_entities() {
            if let Some(body) = entity.shapes().next() {
                scene.insert(Solid::new(body.clone()).at(entity.pose));
            }
        }
        scene.settle();
        scene
    }

    /// The height below which characters die. A level with no geometry has none unless it says.
    pub fn kill_plane(&self) -> Option<f32> {
        let below =
            (self.bounds.size() != Vec3::ZERO).then_some(self.bounds.min.y - KILL_PLANE_DEPTH);
        self.settings.kill_plane.or(below)
    }

    /// The entities that block: doors, platforms, props and the like.
    pub fn solid_entities(&self) -> impl Iterator<Item = &Arc<Entity>> {
        let entities = self.entities.iter();
        entities.filter(|entity| entity.mechanism().body().kind == Kind::Solid)
    }

    /// How many triangles the pieces and the solid entities hold, drawn or not.
    pub fn triangles(&self) -> usize {
        let bodies = (self.solid_entities()).flat_map(|entity| &entity.figure().pieces);
        let pieces = self.pieces.iter().chain(bodies);
        pieces.map(|piece| piece.triangles.len()).sum()
    }

    /// Every fixed triangle to draw, with its piece's role and its material.
    pub fn visible(&self) -> impl Iterator<Item = (Role, &[Vec3; 3], &Material)> {
        self.pieces.iter().flat_map(move |piece| {
            let faces = piece.faces(&self.materials);
            let drawn = faces.filter(|(_, material)| material.visible);
            drawn.map(|(triangle, material)| (piece.role, triangle, material))
        })
    }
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
