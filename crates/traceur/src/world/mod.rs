//! The whole simulation: a level, and everything that lives in it.

mod kit;
mod moving;
mod player;
mod waves;
mod who;

use std::sync::Arc;

use glam::Vec3;
use rand::SeedableRng;
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};
use slotmap::SecondaryMap;
use traceur_collide::{Filter, Scene, Slots, SolidKey};
use traceur_motion::{Filtered, Input, Merged, Query};

pub use self::kit::Kit;
pub use self::player::{Player, PlayerId};
pub use self::who::{Placing, Who};
use crate::combat::{self, Combat, Definitions};
use crate::enemy::{self, Enemies};
use crate::level::Level;
use crate::mechanism::{self, Mechanisms};
use crate::props::{self, Props};
use crate::snapshot::Inventory;
use crate::{Event, EventKind};

/// A host's own solids, if it has any. A large crowd asks about them from several threads.
pub type Host<'a> = Option<&'a (dyn Query + Sync)>;

/// The choices that are made when a world begins.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Options {
    /// Ticks a second.
    pub rate: f32,
    /// Decides every matter of chance.
    pub seed: u64,
    /// Whether the level's enemies appear.
    pub enemies: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            rate: 60.0,
            seed: 0,
            enemies: true,
        }
    }
}

/// Everything that is simulated. A clone is a snapshot, and shares the level's geometry.
#[derive(Clone, Debug)]
pub struct World {
    pub(crate) level: Arc<Level>,
    pub(crate) definitions: Arc<Definitions>,
    pub(crate) inventory: Inventory,
    pub(crate) surveyed: Option<Arc<crate::navigation::Surveyed>>,
    pub(crate) options: Options,
    pub(crate) tick: u64,
    pub(crate) random: Pcg32,
    pub(crate) scene: Scene,
    /// Whose each solid in the scene is; the level's own are nobody's.
    pub(crate) owners: SecondaryMap<SolidKey, Who>,
    pub(crate) characters_collide: bool,
    pub(crate) players: Slots<PlayerId, Player>,
    pub(crate) mechanisms: Mechanisms,
    pub(crate) props: Props,
    pub(crate) enemies: Enemies,
    pub(crate) combat: Combat,
    pub(crate) events: Vec<Event>,
    /// How many of the events the last tick ended with. The rest were caused since, by the host,
    /// and are reported with the next.
    pub(crate) reported: usize,
}

impl World {
    /// A world with the level's entities and no players, which runs `rate` ticks a second.
    ///
    /// # Panics
    /// If `rate` is not a positive number.
    pub fn new(level: Arc<Level>, rate: f32) -> Self {
        let options = Options {
            rate,
            ..Options::default()
        };
        Self::with_options(level, options)
    }

    /// As [`Self::new`], with every choice.
    pub fn with_options(level: Arc<Level>, options: Options) -> Self {
        let rate = options.rate;
        assert!(
            rate.is_normal() && rate > 0.0,
            "the tick rate must be a positive number, not {rate}"
        );
        let mut world = Self {
            level: level.clone(),
            definitions: level.definitions.clone(),
            inventory: Inventory::default(),
            surveyed: None,
            options,
            tick: 0,
            random: Pcg32::seed_from_u64(options.seed),
            scene: level.scene(),
            owners: SecondaryMap::default(),
            characters_collide: true,
            players: Slots::default(),
            mechanisms: Mechanisms::new(&level),
            props: Props::default(),
            enemies: Enemies::default(),
            combat: Combat::default(),
            events: Vec::new(),
            reported: 0,
        };
        world.spawn_all(level.entities.iter().cloned());
        world.scene.settle();
        world
    }

    /// Runs one tick. A player with no input here does nothing and keeps its view.
    ///
    /// Platforms and teleporters turn a player's view, so a host that keeps a view of its own adds
    /// to it the difference between the character's `yaw` afterwards and the input's.
    pub fn step(&mut self, inputs: &[(PlayerId, Input)]) {
        self.run(inputs, None);
    }

    /// As [`Self::step`], with a host's solids as well as the world's own.
    pub fn step_with(&mut self, inputs: &[(PlayerId, Input)], host: &(dyn Query + Sync)) {
        self.run(inputs, Some(host));
    }

    fn run(&mut self, inputs: &[(PlayerId, Input)], host: Host) {
        self.events.drain(..self.reported);
        combat::begin_tick(self);
        // Solids move first, so that those who ride them are never a tick late.
        mechanism::begin_tick(self, host);
        props::step(self, inputs, host);
        moving::step(self, inputs, host);
        enemy::step(self, host);
        combat::step(self, host);
        mechanism::end_tick(self, host);
        props::end_tick(self, host);
        self.scene.settle();
        self.reported = self.events.len();
        self.tick += 1;
    }

    /// What happened in the last tick, in order.
    pub fn events(&self) -> &[Event] {
        &self.events[..self.reported]
    }

    /// Adds to the events of the tick that is running, or else of the next.
    pub fn emit(&mut self, who: Who, by: Option<Who>, at: Vec3, kind: impl Into<EventKind>) {
        let kind = kind.into();
        self.events.push(Event { who, by, at, kind });
    }

    /// How many ticks have run.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// A tick's length in seconds.
    pub fn dt(&self) -> f32 {
        1.0 / self.options.rate
    }

    /// The choices that it began with.
    pub fn options(&self) -> Options {
        self.options
    }

    /// The one source of chance that snapshots hold.
    pub fn random(&mut self) -> &mut Pcg32 {
        &mut self.random
    }

    /// The level.
    pub fn level(&self) -> &Arc<Level> {
        &self.level
    }

    /// The enemies, patterns and weapons that can be named.
    pub fn definitions(&self) -> &Arc<Definitions> {
        &self.definitions
    }

    /// The level's solids, the bodies of characters and things, and whatever has been added.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// The same, to add, move and remove solids between ticks.
    pub fn scene_mut(&mut self) -> &mut Scene {
        &mut self.scene
    }

    /// The solids that pass `filter`, and the host's.
    pub fn surroundings<'a>(
        &'a self,
        filter: Filter<'a>,
        host: Host<'a>,
    ) -> impl Query + Copy + 'a {
        let scene = &self.scene;
        Merged(Filtered { scene, filter }, host)
    }
}
