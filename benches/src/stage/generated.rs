//! The scenes that need no file.

use anyhow::Result;
use clap::ValueEnum;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use traceur::glam::Vec3;
use traceur::level::Level;

use super::{Mesh, files};

/// The side of the yard that holds the boxes, in metres.
pub const YARD: f32 = 200.0;
const BOXES: usize = 2000;
/// The height of the yard's walls, in metres: more than any chain of jumps is likely to clear.
const WALL: f32 = 20.0;
/// The terrain's side, in cells of one metre and two triangles.
const TERRAIN_CELLS: u32 = 256;

/// A generated scene's name.
#[derive(Clone, Copy, ValueEnum)]
pub enum Generated {
    /// A walled yard with 2,000 kerbs, ramps, crates and pillars.
    Boxes,
    /// Rolling, bumpy hills of 131,072 triangles.
    Terrain,
}

impl Generated {
    /// Its name and its level, which goes through the same loaders as a user's.
    pub fn load(self) -> Result<(String, Level)> {
        let (name, extension, text) = match self {
            Self::Boxes => ("boxes", "toml", yard()),
            Self::Terrain => ("terrain", "obj", files::obj(&terrain(TERRAIN_CELLS))),
        };
        let level = Level::from_bytes(&format!("{name}.{extension}"), text.as_bytes())?;
        Ok((name.into(), level))
    }
}

/// The `boxes` scene as a TOML level.
pub fn yard() -> String {
    let block = |at: [f32; 3], size: [f32; 3], yaw: f32, pitch: f32| {
        format!("[[box]]\nat = {at:?}\nsize = {size:?}\nyaw = {yaw}\npitch = {pitch}\n")
    };
    let edge = YARD / 2.0;
    let mut text = block([0.0, -1.0, 0.0], [YARD, 1.0, YARD], 0.0, 0.0);
    for side in [-edge, edge] {
        text += &block([side, 0.0, 0.0], [1.0, WALL, YARD], 0.0, 0.0);
        text += &block([0.0, 0.0, side], [YARD, WALL, 1.0], 0.0, 0.0);
    }
    let mut random = Pcg32::seed_from_u64(0);
    let mut between = |low: f32, high: f32| random.random_range(low..high);
    for index in 0..BOXES {
        let (height, pitch) = match index % 4 {
            0 => (between(0.1, 0.4), 0.0),   // a kerb to step onto
            1 => (0.2, between(10.0, 55.0)), // a ramp, now and then too steep
            2 => (between(0.6, 2.0), 0.0),   // a crate to jump or mantle onto
            _ => (between(3.0, 6.0), 0.0),   // a pillar to slide or wall-run along
        };
        let at = [between(-edge, edge), 0.0, between(-edge, edge)];
        let size = [between(0.5, 4.0), height, between(0.5, 4.0)];
        text += &block(at, size, between(0.0, 90.0), pitch);
    }
    text
}

/// A square of hills, `cells` metres on a side.
pub fn terrain(cells: u32) -> Mesh {
    let mut random = Pcg32::seed_from_u64(0);
    let mut mesh = Mesh::default();
    let row = cells + 1;
    for index in 0..row * row {
        let (x, z) = ((index % row) as f32, (index / row) as f32);
        let hills = 4.0 * (0.07 * x).sin() * (0.05 * z).cos();
        let hummocks = 0.8 * (0.31 * x + 0.1 * z).sin() * (0.37 * z).sin();
        let bumps = random.random_range(-0.05..0.05);
        mesh.corners.push(Vec3::new(x, hills + hummocks + bumps, z));
        if index % row < cells && index / row < cells {
            mesh.faces.push([index, index + row, index + 1]);
            mesh.faces.push([index + 1, index + row, index + row + 1]);
        }
    }
    mesh
}
