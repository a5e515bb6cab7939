//! Players: characters that take an input on each tick.

use std::sync::Arc;

use glam::Vec3;
use serde::{Deserialize, Serialize};
use traceur_collide::{Filter, Layers, Nearby, Scene, Solid, SolidKey};
use traceur_motion::{Abilities, Body, Buttons, Character, Filtered, Input, Mover, Tuning};

use crate::combat::{Arms, Health};
use crate::{Hues, Name, Placing, Who, World};

/// Room kept for each player's events, so that a step need not allocate.
const EVENTS_PER_PLAYER: usize = 16;

slotmap::new_key_type! {
    /// Names a player. The id of a despawned player names nobody, even after others are spawned.
    pub struct PlayerId;
}

/// A character in a [`World`]. Its public fields may be edited between ticks.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Player {
    /// Its place, motion and moves.
    pub character: Character,
    /// How it moves.
    #[serde(skip)]
    pub tuning: Arc<Tuning>,
    /// Its life and team.
    pub health: Health,
    /// Its weapons.
    pub arms: Arms,
    /// The keys that it has picked up and not spent.
    pub keys: Vec<Name>,
    /// The colours that it can cycle the world through.
    pub colours: Hues,
    /// Where its feet go when it respawns, and its yaw.
    pub checkpoint: (Vec3, f32),
    /// How many ticks had run when it reached the finish.
    pub finished: Option<u64>,
    body: SolidKey,
    /// The buttons that were down on the last tick, and those of them that had just gone down.
    pub(super) buttons: [Buttons; 2],
    /// Its input for the tick that is being run.
    #[serde(skip)]
    pub(super) input: Option<Input>,
    /// The solids round it, and the sensors.
    #[serde(skip)]
    pub(super) nearby: [Nearby; 2],
}

impl Player {
    /// Its capsule in the world's scene, as hits name it.
    pub fn body(&self) -> SolidKey {
        self.body
    }

    /// Its solid, its body in its present posture, and what moves that.
    pub(crate) fn moving_parts(&mut self) -> (SolidKey, Body, &mut Mover) {
        let body = Body {
            height: self.character.height(&self.tuning),
            ..self.tuning.body
        };
        (self.body, body, &mut self.character)
    }

    /// Where it sees from.
    pub fn eye(&self) -> Vec3 {
        self.character.eye(&self.tuning)
    }

    /// Whether the button is down.
    pub fn holds(&self, button: Buttons) -> bool {
        self.buttons[0].contains(button)
    }

    /// Whether the button went down on this tick.
    pub fn pressed(&self, button: Buttons) -> bool {
        self.buttons[1].contains(button)
    }

    pub(super) fn put(&mut self, placing: Placing, scene: &mut Scene) {
        let character = &mut self.character;
        (character.position, character.yaw) = (placing.position, placing.yaw);
        if character.velocity != placing.velocity {
            character.launch(placing.velocity);
        }
        self.follow(scene);
    }

    /// Brings its solid to where it is.
    pub(super) fn follow(&self, scene: &mut Scene) {
        scene.set_capsule(self.body, self.character.capsule(&self.tuning));
    }
}

impl World {
    /// Adds a player with the level's kit and its feet at `position`, facing `yaw` radians.
    pub fn spawn_player(&mut self, tuning: Arc<Tuning>, position: Vec3, yaw: f32) -> PlayerId {
        let level = self.level.clone();
        let mut character = Character::new(position, yaw);
        if level.settings.kit.abilities.is_some() {
            // No level means to drown a player or strand it under a ladder.
            character.abilities = Abilities::SWIM | Abilities::CLIMB | Abilities::SURF;
        }
        let solid = Solid::capsule(character.capsule(&tuning)).on(self.body_layers());
        let body = self.scene.insert(solid);
        let id = self.players.insert(Player {
            character,
            tuning,
            health: Health::default(),
            arms: Arms::default(),
            keys: Vec::new(),
            colours: Hues::default(),
            checkpoint: (position, yaw),
            finished: None,
            body,
            buttons: [Buttons::NONE; 2],
            input: None,
            nearby: Default::default(),
        });
        self.owners.insert(body, Who::Player(id));
        self.events.reserve(EVENTS_PER_PLAYER * self.players.len());
        self.give(id, &level.settings.kit);
        id
    }

    /// Takes a player out.
    pub fn despawn_player(&mut self, id: PlayerId) -> Option<Player> {
        self.release(id);
        let player = self.players.remove(id)?;
        self.scene.remove(player.body);
        self.owners.remove(player.body);
        Some(player)
    }

    /// Puts a player back at its checkpoint, at rest and empty-handed.
    pub fn respawn(&mut self, id: PlayerId) {
        self.release(id);
        let Some(player) = self.players.get_mut(id) else {
            return;
        };
        let (position, yaw) = player.checkpoint;
        player.character.restart(position, yaw);
        player.follow(&mut self.scene);
    }

    /// Whether characters block each other, which by default they do.
    pub fn set_characters_collide(&mut self, collide: bool) {
        self.characters_collide = collide;
        let layers = self.body_layers();
        for player in self.players.values() {
            self.scene.set_layers(player.body, layers);
        }
    }

    /// The player that `id` names.
    pub fn player(&self, id: PlayerId) -> Option<&Player> {
        self.players.get(id)
    }

    /// The same, to edit.
    pub fn player_mut(&mut self, id: PlayerId) -> Option<&mut Player> {
        self.players.get_mut(id)
    }

    /// Every player, in the order of their ids' slots.
    pub fn players(&self) -> impl Iterator<Item = (PlayerId, &Player)> {
        self.players.iter()
    }

    /// What blocks this player, and its camera: everything but its own body.
    pub fn query(&self, id: PlayerId) -> Filtered<'_> {
        let body = self.players.get(id).map(Player::body);
        Filtered {
            scene: &self.scene,
            filter: body.map_or(Filter::default(), |body| Filter::default().without(body)),
        }
    }

    fn body_layers(&self) -> Layers {
        if self.characters_collide {
            Layers::CHARACTER | Layers::PLAYER
        } else {
            Layers::NONE
        }
    }
}
