//! Simulating a replay again.

use std::sync::Arc;

use traceur_motion::Tuning;
use traceur_motion::file::FileError;

use super::{Footprint, Replay};
use crate::level::Level;
use crate::{Options, PlayerId, Registry, World};

impl Replay {
    /// The recorded tuning, with the registry's moves.
    pub fn tuning(&self, registry: &Registry) -> Result<Tuning, FileError> {
        let unfit = |cause: String| {
            let version = self.version();
            self.error(format!(
                "the tuning that Traceur {version} recorded no longer fits, so the run can only be \
                 shown as a ghost: {cause}"
            ))
        };
        let tuning = Tuning::from_json(&self.header.tuning).map_err(unfit)?;
        let tuning = registry.moves.equip(tuning);
        tuning.map_err(|error| unfit(error.cause))
    }

    /// Has it begin with another tuning and other options, to see whether the run still holds.
    pub fn amend(&mut self, tuning: &Tuning, options: Options) {
        let header = &mut self.header;
        header.tuning = serde_json::to_value(tuning).expect("a tuning is plain data");
        (header.rate, header.seed, header.enemies) = (options.rate, options.seed, options.enemies);
    }

    /// The world and its player before the first tick. Step it with each [`Self::input`].
    ///
    /// The level may have been edited since the recording, but another level is refused.
    pub fn begin(
        &self,
        level: Arc<Level>,
        registry: &Registry,
    ) -> Result<(World, PlayerId), FileError> {
        let tuning = Arc::new(self.tuning(registry)?);
        let mut world = World::with_options(level, self.options());
        let (then, now) = (self.level(), world.level_identity());
        if then.name != now.name && then.fingerprint != now.fingerprint {
            return Err(self.error(format!(
                "was recorded in another level: `{}`, not `{}`",
                then.name, now.name
            )));
        }
        let player = world.spawn_player(tuning, self.header.position, self.header.yaw);
        Ok((world, player))
    }
}

/// A world that is following a replay, and being compared with it.
#[derive(Clone, Debug)]
pub struct Playback<'a> {
    replay: &'a Replay,
    world: World,
    player: PlayerId,
    first_difference: Option<u64>,
    first_departure: Option<u64>,
}

impl<'a> Playback<'a> {
    /// Begins as [`Replay::begin`] does.
    pub fn new(
        replay: &'a Replay,
        level: Arc<Level>,
        registry: &Registry,
    ) -> Result<Self, FileError> {
        let (world, player) = replay.begin(level, registry)?;
        Ok(Self {
            replay,
            world,
            player,
            first_difference: None,
            first_departure: None,
        })
    }

    /// Runs the next tick, and says whether there was one.
    pub fn step(&mut self) -> bool {
        let Some(input) = self.replay.input(self.world.tick()) else {
            return false;
        };
        self.world.step(&[(self.player, input)]);
        let tick = self.world.tick();
        if self.first_difference.is_none() && !self.replay.agrees_with(&self.world) {
            self.first_difference = Some(tick);
        }
        let footprint = self.world.player(self.player).map(Footprint::of);
        let recorded = self.replay.path[tick as usize].position;
        if footprint.is_none_or(|footprint| footprint.position != recorded) {
            self.first_departure.get_or_insert(tick);
        }
        true
    }

    /// The world so far.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The recorded player.
    pub fn player(&self) -> PlayerId {
        self.player
    }

    /// The first tick, counted from 1, after which anything in the world was not as recorded.
    pub fn first_difference(&self) -> Option<u64> {
        self.first_difference
    }

    /// The first tick after which the player was off the recorded path.
    pub fn first_departure(&self) -> Option<u64> {
        self.first_departure
    }
}
