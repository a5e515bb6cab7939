//! A player's weapons.

mod gun;
mod swing;
mod sword;

use glam::Vec3;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use traceur_motion::Buttons;

pub use self::gun::{Gun, HeldGun, Recoil, Scatter};
pub use self::sword::{HeldSword, Sword};
use super::{Definitions, Event, ROUNDING_SECONDS, Team, WeaponId};
use crate::{Host, Player, PlayerId, Who, World};

/// Something that a player can be given to fight with.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Weapon {
    /// A player carries any number of guns, and fires one at a time.
    Gun(Gun),
    /// A player carries one sword, beside its guns.
    Sword(Sword),
}

/// A player's side and weapons.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Arms {
    /// Its side.
    pub team: Team,
    /// The seconds from death to respawning. At infinity it waits for [`World::revive`].
    pub respawn_delay: f32,
    /// How far recoil has raised its aim above its view's pitch, in radians.
    pub recoil: f32,
    /// The one in hand comes first.
    guns: Vec<HeldGun>,
    trigger: gun::Trigger,
    sword: Option<HeldSword>,
    seconds_dead: f32,
}

impl Default for Arms {
    fn default() -> Self {
        Self {
            team: Team::players(),
            respawn_delay: 1.0,
            recoil: 0.0,
            guns: Vec::new(),
            trigger: gun::Trigger::default(),
            sword: None,
            seconds_dead: 0.0,
        }
    }
}

impl Arms {
    /// The gun in hand.
    pub fn gun(&self) -> Option<&HeldGun> {
        self.guns.first()
    }

    /// Every gun, in the order that they come to hand.
    pub fn guns(&self) -> &[HeldGun] {
        &self.guns
    }

    /// The sword.
    pub fn sword(&self) -> Option<&HeldSword> {
        self.sword.as_ref()
    }

    /// Keeps the weapons, and forgets all that was being done with them.
    pub(super) fn refresh(&mut self, definitions: &Definitions) {
        for gun in &mut self.guns {
            *gun = HeldGun::new(gun.weapon, definitions);
        }
        self.sword = self.sword().map(|sword| HeldSword::new(sword.weapon));
        (self.recoil, self.seconds_dead) = (0.0, 0.0);
        self.trigger = gun::Trigger::default();
    }
}

impl Player {
    /// The unit direction in which it shoots: its view, raised by recoil.
    pub fn aim(&self) -> Vec3 {
        let character = &self.character;
        let (sine, cosine) = libm::sincosf(character.pitch + self.arms.recoil);
        character.facing() * cosine + character.up * sine
    }
}

impl World {
    /// Gives a player the weapon of this name, in hand and loaded. Returns whether both exist.
    pub fn give_weapon(&mut self, id: PlayerId, name: &str) -> bool {
        let weapon = WeaponId::of(name);
        let (Some(kind), Some(player)) =
            (self.definitions.weapon(weapon), self.players.get_mut(id))
        else {
            return false;
        };
        let arms = &mut player.arms;
        match kind {
            Weapon::Gun(_) => {
                arms.guns.retain(|gun| gun.weapon != weapon);
                arms.put_gun_away();
                arms.guns.insert(0, HeldGun::new(weapon, &self.definitions));
            }
            Weapon::Sword(_) => arms.sword.get_or_insert(HeldSword::new(weapon)).weapon = weapon,
        }
        self.announce(
            id,
            Event::Armed {
                weapon: name.into(),
            },
        );
        true
    }

    /// Reports something that a player did.
    fn announce(&mut self, id: PlayerId, event: Event) {
        self.emit(Who::Player(id), None, self.players[id].eye(), event);
    }
}

pub(super) fn step(world: &mut World, host: Host) {
    let dt = world.dt();
    let mut cursor = world.players.key_after(None);
    while let Some(id) = cursor {
        cursor = world.players.key_after(cursor);
        let player = &mut world.players[id];
        let arms = &mut player.arms;
        if !player.health.is_alive() {
            arms.seconds_dead += dt;
            if arms.seconds_dead > arms.respawn_delay + ROUNDING_SECONDS {
                world.revive(id);
            }
        } else if arms.sword.is_some() || !arms.guns.is_empty() {
            let definitions = world.definitions.clone();
            if world.players[id].pressed(Buttons::NEXT_WEAPON) {
                gun::change(world, id, &definitions);
            }
            gun::step(world, id, &definitions);
            sword::step(world, id, &definitions, host);
        }
    }
}

/// Runs a timer down, and says whether it has just run out.
fn runs_out(timer: &mut f32, dt: f32) -> bool {
    let was_running = *timer > 0.0;
    traceur_motion::maths::count_down(timer, dt);
    was_running && *timer == 0.0
}
