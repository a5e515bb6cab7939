//! Making a replay as a world runs.

use std::path::Path;

use traceur_motion::Input;

use super::{Footprint, Header, Replay, TICKS_PER_HASH, whereabouts};
use crate::{PlayerId, World};

/// Records one player's run.
///
/// Only inputs are played again. If anything else changes the world, such as an edited tuning or a
/// host's own solids, the replay differs from then on, though it still shows as a ghost.
#[derive(Clone, Debug)]
pub struct Recorder {
    replay: Replay,
    player: PlayerId,
}

impl Recorder {
    /// Begins before the world's first tick. `level` is what the level was loaded from: a built-in
    /// level's name or a file.
    ///
    /// # Panics
    /// If `player` is not in the world.
    pub fn new(world: &World, player: PlayerId, level: impl AsRef<Path>) -> Self {
        let runner = world.player(player).expect("the player is in the world");
        let options = world.options();
        let header = Header {
            version: env!("CARGO_PKG_VERSION").to_owned(),
            level: world.level_identity(),
            places: vec![whereabouts::fixed(level.as_ref())],
            rate: options.rate,
            seed: options.seed,
            enemies: options.enemies,
            tuning: serde_json::to_value(&runner.tuning).expect("a tuning is plain data"),
            position: runner.character.position,
            yaw: runner.character.yaw,
            finished: None,
        };
        let replay = Replay {
            name: "replay".to_owned(),
            header,
            inputs: Vec::new(),
            checks: Vec::new(),
            hashes: Vec::new(),
            path: vec![Footprint::of(runner)],
        };
        Self { replay, player }
    }

    /// Notes the tick that `world` has just run, with the input that the player was given.
    /// The recording ends at [`Replay::TICK_LIMIT`].
    pub fn record(&mut self, world: &World, input: Input) {
        let has_room = self.replay.ticks() < Replay::TICK_LIMIT;
        let Some(player) = world.player(self.player).filter(|_| has_room) else {
            return;
        };
        let (replay, hash) = (&mut self.replay, world.state_hash());
        replay.inputs.push(input);
        replay.checks.push(hash as u16);
        if replay.ticks().is_multiple_of(TICKS_PER_HASH) {
            replay.hashes.push(hash);
        }
        replay.path.push(Footprint::of(player));
        replay.header.finished = player.finished;
    }

    /// The run so far.
    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    /// The whole run.
    pub fn finish(self) -> Replay {
        self.replay
    }
}

impl Replay {
    /// Runs a world that has yet to begin through `inputs`, and records it as [`Recorder`] does.
    pub fn record(
        mut world: World,
        player: PlayerId,
        level: impl AsRef<Path>,
        inputs: impl IntoIterator<Item = Input>,
    ) -> Self {
        let mut recorder = Recorder::new(&world, player, level);
        for input in inputs {
            world.step(&[(player, input)]);
            recorder.record(&world, input);
        }
        recorder.finish()
    }
}
