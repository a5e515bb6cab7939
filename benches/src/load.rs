//! Times level loading, from the file to the built scene, and weighs the collision data.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use clap::Args;
use cpu_time::ThreadTime;
use traceur::collide::{ShapeBuilder, Surface};
use traceur::glam::Vec3;
use traceur::level::{Form, Level};

use crate::stage::generated::{self, Generated, YARD};
use crate::stage::{Mesh, files, solids};
use crate::table;

/// What to load.
#[derive(Args)]
pub struct Options {
    /// Level files to load in place of the generated ones.
    #[arg(value_name = "LEVEL")]
    levels: Vec<PathBuf>,
    /// About how many triangles each generated file holds.
    #[arg(
        long,
        value_delimiter = ',',
        default_value = "20000,200000,2000000",
        conflicts_with = "levels"
    )]
    #[arg(value_parser = clap::value_parser!(u32).range(2..=traceur::level::TRIANGLE_LIMIT as i64))]
    triangles: Vec<u32>,
    /// How often to load each file. The fastest counts.
    #[arg(long, default_value = "3")]
    rounds: NonZeroUsize,
}

/// Prints a row for each file.
pub fn run(options: &Options) -> Result<()> {
    let columns = [
        "File",
        "Triangles",
        "Load, ms",
        "ns ÷ (n log₂ n)",
        "Collision bytes a triangle",
    ];
    table::heading(&columns, 1);
    if !options.levels.is_empty() {
        return options
            .levels
            .iter()
            .try_for_each(|path| measure(path, options.rounds));
    }

    let folder = tempfile::tempdir()?;
    let (_, yard) = Generated::Boxes.load()?;
    for name in ["terrain", "boxes"] {
        for extension in ["obj", "glb"] {
            let path = folder.path().join(name).with_extension(extension);
            for &triangles in &options.triangles {
                let mesh = match name {
                    "terrain" => generated::terrain((triangles / 2).isqrt()),
                    _ => tiled(&yard, triangles as usize),
                };
                match extension {
                    "obj" => std::fs::write(&path, files::obj(&mesh))?,
                    _ => std::fs::write(&path, files::glb(&mesh)?)?,
                }
                measure(&path, options.rounds)?;
            }
        }
    }
    Ok(())
}

/// Copies of the yard in a grid. Unlike terrain, it has many closed parts for the loader to find.
fn tiled(yard: &Level, triangles: usize) -> Mesh {
    let across = (triangles / yard.triangles()).isqrt() + 1;
    let tile = |index: usize| {
        let shift = 2.0 * YARD * Vec3::new((index % across) as f32, 0.0, (index / across) as f32);
        let triangles = yard.pieces.iter().flat_map(|piece| &piece.triangles);
        triangles.map(move |triangle| triangle.map(|corner| corner + shift))
    };
    Mesh::weld((0..).flat_map(tile).take(triangles))
}

fn measure(path: &Path, rounds: NonZeroUsize) -> Result<()> {
    let timed = || -> Result<(Duration, Level)> {
        let clock = ThreadTime::now();
        let level = Level::load(path)?;
        Ok((clock.elapsed(), level))
    };
    let (mut fastest, level) = timed()?;
    for _ in 1..rounds.get() {
        fastest = fastest.min(timed()?.0);
    }

    // A scene does not hand its shapes back, so build the solid one again to weigh it.
    let mut builder = ShapeBuilder::default();
    for piece in solids(&level) {
        match piece.form {
            Form::Convex => builder.convex(&piece.triangles, Surface::default()),
            Form::Mesh => builder.mesh(&piece.triangles, Surface::default()),
        };
    }
    let shape = builder.build();

    let count = level.triangles() as f64;
    println!(
        "| {} | {count} | {:.1} | {:.1} | {:.1} |",
        table::file_name(path),
        fastest.as_secs_f64() * 1e3,
        fastest.as_nanos() as f64 / (count * count.log2()),
        shape.bytes() as f64 / shape.triangles() as f64,
    );
    Ok(())
}
