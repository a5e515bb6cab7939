//! The command line.

use std::path::PathBuf;

use bevy::math::{UVec2, Vec3};
use clap::Parser;
use traceur::{arguments, motion::file::FileError, project::Options, script::TICK_LIMIT};

/// The sides that a window may have, in pixels. Every graphics driver allows the greater.
const SIDES: std::ops::RangeInclusive<u32> = 64..=8192;

/// Play the campaign, a project or a level in a window, or watch a replay.
#[derive(Parser)]
#[command(name = "traceur-play", version)]
pub struct Arguments {
    /// A built-in level's name; a .toml, .map, .glb, .gltf or .obj file; a project's folder; or a .replay file. By default, the campaign
    #[arg(value_name = "LEVEL|DIR|REPLAY")]
    pub level: Option<PathBuf>,
    /// A preset's name or a tuning file, in place of the level's own
    #[arg(long, value_name = "PRESET|FILE")]
    tuning: Option<String>,
    /// Change one setting, as in --set camera.view=orbit; repeatable
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// Ticks a second; 60 by default
    #[arg(long, value_name = "HZ", allow_negative_numbers = true, value_parser = arguments::rate)]
    rate: Option<f32>,
    /// Leave the level's enemies out
    #[arg(long)]
    no_enemies: bool,
    /// Start with the feet here, in place of the level's start
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = arguments::position)]
    spawn: Option<Vec3>,
    /// A TOML file of keys and buttons that differ from the defaults
    #[arg(long, value_name = "FILE")]
    pub bindings: Option<PathBuf>,
    /// Play this input script in place of the devices; - is standard input
    #[arg(long, value_name = "FILE")]
    pub inputs: Option<PathBuf>,
    /// Write a line of JSON after each tick; - is standard output
    #[arg(long, value_name = "FILE")]
    pub trace: Option<PathBuf>,
    /// Write the run as a replay
    #[arg(long, value_name = "FILE.replay")]
    pub record: Option<PathBuf>,
    /// Race this run, in place of your best
    #[arg(long, value_name = "FILE.replay")]
    pub ghost: Option<PathBuf>,
    /// Race nobody
    #[arg(long, conflicts_with = "ghost")]
    pub no_ghost: bool,
    /// Make no sound
    #[arg(long)]
    pub mute: bool,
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

impl Arguments {
    /// What was chosen over the head of the level.
    pub fn options(&self) -> Options {
        let usual = Options::default();
        Options {
            tuning: self.tuning.clone(),
            sets: self.set.clone(),
            rate: self.rate.unwrap_or(usual.rate),
            no_enemies: self.no_enemies,
            spawn: self.spawn,
            ..usual
        }
    }

    /// Refuses a file that could not or should not be written when the game ends, by when the run
    /// would be lost.
    pub fn check_outputs(&self) -> Result<(), FileError> {
        let inputs = [
            ("LEVEL", self.level.as_deref()),
            ("--inputs", self.inputs.as_deref()),
        ];
        let outputs = [
            ("--record", self.record.as_deref()),
            ("--trace", self.trace.as_deref()),
            ("--screenshot", self.screenshot.as_deref()),
        ];
        arguments::keep_apart(&inputs, &outputs)
    }

    /// Whether a person is to play, and not a script or a camera.
    pub fn is_attended(&self) -> bool {
        self.inputs.is_none() && self.screenshot.is_none()
    }

    /// Whether an option is about a run of the first level, so that a title would be in the way.
    pub fn is_for_one_run(&self) -> bool {
        self.spawn.is_some() || self.record.is_some() || self.ghost.is_some()
    }

    /// The first option given that a replay decides for itself.
    pub fn against_replay(&self) -> Option<&'static str> {
        let given = [
            ("--tuning", self.tuning.is_some()),
            ("--set", !self.set.is_empty()),
            ("--rate", self.rate.is_some()),
            ("--no-enemies", self.no_enemies),
            ("--spawn", self.spawn.is_some()),
            ("--inputs", self.inputs.is_some()),
        ];
        given.into_iter().find_map(|it| it.1.then_some(it.0))
    }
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
