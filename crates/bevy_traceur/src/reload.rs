//! Loads tuning and level files again when they are saved.

use std::{
    fs,
    path::{Path, PathBuf},
    time::SystemTime,
};

use bevy::prelude::*;
use traceur::{level::Level, motion::file::FileError};

use crate::{Player, Simulation};

/// Watches every [`TuningFile`] and the [`LevelFile`].
pub struct ReloadPlugin;

impl Plugin for ReloadPlugin {
    fn build(&self, app: &mut App) {
        let watched = resource_exists::<LevelFile>.and_then(resource_exists::<Simulation>);
        app.add_systems(
            First,
            (reload_tunings, reload_level.run_if(watched)).chain(),
        );
    }
}

/// The file that a player's tuning follows, and that the tuning panel saves to.
#[derive(Component, Debug)]
pub struct TuningFile {
    watch: Watch,
    /// `KEY=VALUE` overrides, applied after each load.
    pub sets: Vec<String>,
    /// Why the last save of the file was refused. The player keeps the last good values.
    pub error: Option<FileError>,
}

impl TuningFile {
    /// Follows later saves of `path`.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self {
            watch: Watch::new(path.into()),
            sets: Vec::new(),
            error: None,
        }
    }

    /// The file.
    pub fn path(&self) -> &Path {
        &self.watch.path
    }
}

/// The file that the [`Simulation`]'s level follows.
#[derive(Resource, Debug)]
pub struct LevelFile {
    watch: Watch,
    /// Why the last save of the file was refused. The last good level stays.
    pub error: Option<FileError>,
}

impl LevelFile {
    /// Follows later saves of `path`.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self {
            watch: Watch::new(path.into()),
            error: None,
        }
    }
}

/// A file's modification time and length, if it exists.
type Stamp = Option<(SystemTime, u64)>;

#[derive(Debug)]
struct Watch {
    path: PathBuf,
    loaded: Stamp,
    last_seen: Stamp,
}

impl Watch {
    fn new(path: PathBuf) -> Self {
        let stamp = stamp(&path);
        Self {
            path,
            loaded: stamp,
            last_seen: stamp,
        }
    }

    /// Whether the file has changed and then held still for a frame: editors save in several steps.
    fn saved(&mut self) -> bool {
        let now = stamp(&self.path);
        let saved = now == self.last_seen && now != self.loaded;
        self.last_seen = now;
        if saved {
            self.loaded = now;
        }
        saved
    }
}

fn stamp(path: &Path) -> Stamp {
    let file = fs::metadata(path).ok()?;
    Some((file.modified().ok()?, file.len()))
}

fn reload_tunings(mut players: Query<(&mut Player, &mut TuningFile)>) {
    for (mut player, mut file) in &mut players {
        if file.watch.saved() {
            let registry = player.tuning.moves.registry();
            let tuning = registry.load(&file.path().to_string_lossy(), &file.sets);
            file.error = tuning.map(|tuning| *player = Player::new(tuning)).err();
        }
    }
}

fn reload_level(mut file: ResMut<LevelFile>, mut simulation: ResMut<Simulation>) {
    if file.watch.saved() {
        let rate = simulation.rate();
        let level = Level::load(&file.watch.path);
        file.error = level
            .map(|level| *simulation = Simulation::new(level, rate))
            .err();
    }
}
