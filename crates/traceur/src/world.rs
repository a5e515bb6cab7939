//! The whole simulation: a level, its solids and any number of players.

use std::sync::Arc;

use glam::Vec3;
use slotmap::SlotMap;
use traceur_collide::{Filter, Layers, Scene, Solid, SolidKey};
use traceur_motion::{Character, Event, Filtered, Input, Merged, Query, Tuning};

use crate::level::Level;

/// Room kept for each player's events, so that a step need not allocate.
const EVENTS_PER_PLAYER: usize = 16;

slotmap::new_key_type! {
    /// Names a player. The id of a despawned player names nobody, even after others are spawned.
    pub struct PlayerId;
}

/// A character in a [`World`].
#[derive(Clone, Debug)]
pub struct Player {
    /// Its state, which may be edited between ticks.
    pub character: Character,
    /// How it moves, which may be replaced between ticks.
    pub tuning: Arc<Tuning>,
    body: SolidKey,
    /// Its input for the tick that is being run.
    input: Option<Input>,
}

impl Player {
    /// Its capsule in the world's scene, as hits name it.
    pub fn body(&self) -> SolidKey {
        self.body
    }
}

/// Everything that is simulated. A clone is a snapshot, and shares the level's geometry.
#[derive(Clone, Debug)]
pub struct World {
    level: Arc<Level>,
    scene: Scene,
    players: SlotMap<PlayerId, Player>,
    characters_collide: bool,
    events: Vec<(PlayerId, Event)>,
    tick: u64,
    dt: f32,
}

impl World {
    /// A world with no players, which runs `rate` ticks a second.
    ///
    /// # Panics
    /// If `rate` is not a positive number.
    pub fn new(level: Arc<Level>, rate: f32) -> Self {
        assert!(
            rate.is_normal() && rate > 0.0,
            "the tick rate must be a positive number, not {rate}"
        );
        let scene = level.scene();
        Self {
            level,
            scene,
            players: SlotMap::default(),
            characters_collide: true,
            events: Vec::new(),
            tick: 0,
            dt: 1.0 / rate,
        }
    }

    /// Adds a player with its feet at `position`, facing `yaw` radians.
    pub fn spawn_player(&mut self, tuning: Arc<Tuning>, position: Vec3, yaw: f32) -> PlayerId {
        let character = Character::new(position, yaw);
        let body = self
            .scene
            .insert(Solid::capsule(character.capsule(&tuning)).on(self.body_layers()));
        self.events
            .reserve(EVENTS_PER_PLAYER * (self.players.len() + 1));
        self.players.insert(Player {
            character,
            tuning,
            body,
            input: None,
        })
    }

    /// Takes a player out.
    pub fn despawn_player(&mut self, id: PlayerId) -> Option<Player> {
        let player = self.players.remove(id)?;
        self.scene.remove(player.body);
        Some(player)
    }

    /// Whether characters block each other, which by default they do.
    pub fn set_characters_collide(&mut self, collide: bool) {
        self.characters_collide = collide;
        let layers = self.body_layers();
        for player in self.players.values() {
            self.scene.set_layers(player.body, layers);
        }
    }

    /// Runs one tick. A player with no input here does nothing and keeps its view.
    pub fn step(&mut self, inputs: &[(PlayerId, Input)]) {
        self.run(inputs, None);
    }

    /// As [`Self::step`], with a host's solids as well as the world's own.
    pub fn step_with(&mut self, inputs: &[(PlayerId, Input)], host: &dyn Query) {
        self.run(inputs, Some(host));
    }

    fn run(&mut self, inputs: &[(PlayerId, Input)], host: Option<&dyn Query>) {
        self.events.clear();
        for &(id, input) in inputs {
            if let Some(player) = self.players.get_mut(id) {
                player.input = Some(input);
            }
        }
        // Players move one at a time, each against where the others are by then.
        for (id, player) in &mut self.players {
            let input = player
                .input
                .take()
                .unwrap_or(player.character.neutral_input());
            let own = blocking(&self.scene, Some(player.body));
            let merged = host.map(|host| Merged(own, host));
            let query: &dyn Query = merged.as_ref().map_or(&own, |merged| merged);
            player
                .character
                .step(&player.tuning, input, self.dt, query, &mut |event| {
                    self.events.push((id, event))
                });
            self.scene
                .set_capsule(player.body, player.character.capsule(&player.tuning));
        }
        self.scene.settle();
        self.tick += 1;
    }

    /// The player that `id` names.
    pub fn player(&self, id: PlayerId) -> Option<&Player> {
        self.players.get(id)
    }

    /// The same, to edit.
    pub fn player_mut(&mut self, id: PlayerId) -> Option<&mut Player> {
        self.players.get_mut(id)
    }

    /// Every player, in the order that they move.
    pub fn players(&self) -> impl Iterator<Item = (PlayerId, &Player)> {
        self.players.iter()
    }

    /// What happened in the last tick.
    pub fn events(&self) -> &[(PlayerId, Event)] {
        &self.events
    }

    /// How many ticks have run.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// A tick's length in seconds.
    pub fn dt(&self) -> f32 {
        self.dt
    }

    /// The level.
    pub fn level(&self) -> &Arc<Level> {
        &self.level
    }

    /// The level's solids, the players' bodies and whatever has been added.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// The same, to add, move and remove solids between ticks.
    pub fn scene_mut(&mut self) -> &mut Scene {
        &mut self.scene
    }

    /// What blocks this player, and its camera: everything but its own body.
    pub fn query(&self, id: PlayerId) -> Filtered<'_> {
        blocking(&self.scene, self.players.get(id).map(Player::body))
    }

    fn body_layers(&self) -> Layers {
        if self.characters_collide {
            Layers::CHARACTER
        } else {
            Layers::NONE
        }
    }
}

fn blocking(scene: &Scene, except: Option<SolidKey>) -> Filtered<'_> {
    Filtered {
        scene,
        filter: except.map_or(Filter::default(), |body| Filter::default().without(body)),
    }
}
