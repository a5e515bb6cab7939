//! Recorded runs: played again exactly, or shown as a ghost.
//!
//! ```
//! use std::sync::Arc;
//! use traceur::level::Level;
//! use traceur::motion::{Input, Tuning};
//! use traceur::replay::{Playback, Recorder, Replay};
//! use traceur::{Registry, World};
//!
//! let level = Arc::new(Level::load("playground")?);
//! let mut world = World::new(level.clone(), 60.0);
//! let tuning = Arc::new(Tuning::preset("momentum").unwrap());
//! let player = world.spawn_player(tuning, level.start.position, level.start.yaw);
//!
//! let mut recorder = Recorder::new(&world, player, "playground");
//! for _ in 0..120 {
//!     let input = Input { forward: 1.0, ..Input::default() };
//!     world.step(&[(player, input)]);
//!     recorder.record(&world, input);
//! }
//! let bytes = recorder.finish().to_bytes();
//!
//! let replay = Replay::from_bytes("walk.replay", &bytes)?;
//! assert!(replay.ghost(1.0).position.distance(level.start.position) > 5.0);
//!
//! let mut playback = Playback::new(&replay, level, &Registry::default())?;
//! while playback.step() {}
//! assert_eq!(playback.first_difference(), None);
//! assert_eq!(playback.world().state_hash(), world.state_hash());
//! # Ok::<(), traceur::motion::file::FileError>(())
//! ```

mod file;
mod ghost;
mod playback;
mod recorder;
mod whereabouts;

use glam::Vec3;
use serde::{Deserialize, Serialize};
use traceur_motion::Input;

pub use self::ghost::Footprint;
pub use self::playback::Playback;
pub use self::recorder::Recorder;
use crate::snapshot::LevelIdentity;
use crate::{Options, World};

/// The whole hash is kept this often, in ticks. Every tick keeps 16 bits of it.
const TICKS_PER_HASH: u64 = 60;

/// One player's run through a level, from its first tick.
#[derive(Clone, Debug, PartialEq)]
pub struct Replay {
    /// What errors call it.
    name: String,
    header: Header,
    inputs: Vec<Input>,
    /// The low bits of the world's hash after each tick.
    checks: Vec<u16>,
    /// The whole hash after every [`TICKS_PER_HASH`] ticks.
    hashes: Vec<u64>,
    /// The start, then one for each tick.
    path: Vec<Footprint>,
}

/// How a run began and ended. It is stored as JSON, so that it can gain fields.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Header {
    /// The version of Traceur that recorded it.
    version: String,
    level: LevelIdentity,
    /// A built-in level's name, or paths to try. Relative ones start at the replay's folder.
    places: Vec<String>,
    rate: f32,
    seed: u64,
    enemies: bool,
    /// Not parsed until it is played, so that a ghost outlives the tuning's schema.
    tuning: serde_json::Value,
    position: Vec3,
    yaw: f32,
    finished: Option<u64>,
}

impl Replay {
    /// How the names of replay files end.
    pub const EXTENSION: &str = "replay";

    /// The most ticks in a replay: nine hours at 60 Hz.
    pub const TICK_LIMIT: u64 = 2_000_000;

    /// How many ticks it lasts.
    pub fn ticks(&self) -> u64 {
        self.inputs.len() as u64
    }

    /// How long it lasts, in seconds.
    pub fn seconds(&self) -> f32 {
        self.ticks() as f32 / self.header.rate
    }

    /// How many seconds the player took to reach the finish, if they did.
    pub fn finish_time(&self) -> Option<f32> {
        Some(self.header.finished? as f32 / self.header.rate)
    }

    /// The level as it was when the run was recorded.
    pub fn level(&self) -> &LevelIdentity {
        &self.header.level
    }

    /// The version of Traceur that recorded it.
    pub fn version(&self) -> &str {
        &self.header.version
    }

    /// The choices that its world began with.
    pub fn options(&self) -> Options {
        Options {
            rate: self.header.rate,
            seed: self.header.seed,
            enemies: self.header.enemies,
        }
    }

    /// The input to give a world that has run `tick` ticks, until the run ends.
    pub fn input(&self, tick: u64) -> Option<Input> {
        self.inputs.get(usize::try_from(tick).ok()?).copied()
    }

    /// Whether `world` is as the recorded one was after as many ticks.
    pub fn agrees_with(&self, world: &World) -> bool {
        let (tick, hash) = (world.tick(), world.state_hash());
        let Some(index) = tick.checked_sub(1) else {
            return true;
        };
        let whole = self.hashes.get((index / TICKS_PER_HASH) as usize);
        self.checks.get(index as usize) == Some(&(hash as u16))
            && (!tick.is_multiple_of(TICKS_PER_HASH) || whole == Some(&hash))
    }
}
