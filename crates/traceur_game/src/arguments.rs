//! The command line.

use std::path::PathBuf;

use bevy::math::{UVec2, Vec3};
use clap::Parser;
use traceur::{arguments, script::TICK_LIMIT};

/// The sides that a window may have, in pixels. Every graphics driver allows the greater.
const SIDES: std::ops::RangeInclusive<u32> = 64..=8192;

/// Play a level in a window.
#[derive(Parser)]
#[command(name = "traceur-play", version)]
pub struct Arguments {
    /// A built-in level's name, or a .toml, .map, .glb, .gltf or .obj file
    #[arg(default_value = "playground")]
    pub level: PathBuf,
    /// A preset's name or a tuning file
    #[arg(long, value_name = "PRESET|FILE", default_value = "momentum")]
    pub tuning: String,
    /// Change one setting, as in --set camera.view=orbit; repeatable
    #[arg(long, value_name = "KEY=VALUE")]
    pub set: Vec<String>,
    /// Ticks a second
    #[arg(long, value_name = "HZ", default_value_t = 60.0, allow_negative_numbers = true, value_parser = arguments::rate)]
    pub rate: f32,
    /// Leave the level's enemies out
    #[arg(long)]
    no_enemies: bool,
    /// Start with the feet here, in place of the level's start
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = arguments::position)]
    pub spawn: Option<Vec3>,
    /// A TOML file of keys and buttons that differ from the defaults
    #[arg(long, value_name = "FILE")]
    pub bindings: Option<PathBuf>,
    /// Play this input script in place of the devices; - is standard input
    #[arg(long, value_name = "FILE")]
    pub inputs: Option<PathBuf>,
    /// Write a line of JSON after each tick; - is standard output
    #[arg(long, value_name = "FILE")]
    pub trace: Option<PathBuf>,
    /// Save the picture at --at-tick, then exit
    #[arg(long, value_name = "FILE.png", value_parser = png)]
    pub screenshot: Option<PathBuf>,
    /// The tick to picture, or several with commas between
    #[arg(long, value_name = "N", requires = "screenshot", value_delimiter = ',', default_value = "1", value_parser = clap::value_parser!(u64).range(..=TICK_LIMIT))]
    pub at_tick: Vec<u64>,
    /// The window's size in pixels
    #[arg(long, value_name = "WIDTHxHEIGHT", default_value = "1280x720", value_parser = size)]
    pub size: UVec2,
    /// Draw faster without a graphics card
    #[arg(long)]
    pub no_antialiasing: bool,
}

fn png(text: &str) -> Result<PathBuf, &'static str> {
    let named = text.to_lowercase().ends_with(".png");
    named
        .then(|| text.into())
        .ok_or("the name must end in .png")
}

fn size(text: &str) -> Result<UVec2, String> {
    let side = |text: &str| text.parse().ok().filter(|side| SIDES.contains(side));
    let sides = text.split_once(['x', 'X']);
    let size = sides.and_then(|(width, height)| Some(UVec2::new(side(width)?, side(height)?)));
    size.ok_or_else(|| {
        format!(
            "expected two numbers from {} to {}, as in 1280x720",
            SIDES.start(),
            SIDES.end()
        )
    })
}
