//! Guns.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use traceur_motion::Buttons;

use super::{Arms, Weapon, runs_out};
use crate::combat::volley::{Mount, Volley};
use crate::combat::{
    Aim, Definitions, Event, Firing, PatternId, Projectile, ROUNDING_SECONDS, WeaponId,
};
use crate::{Name, PlayerId, Who, World};

/// Recoil never raises the aim by more than this, in degrees.
const MOST_RECOIL: f32 = 30.0;

/// A gun, which fires a pattern along the view.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Gun {
    /// What one round fires.
    #[schemars(extend("names" = "pattern"))]
    pub pattern: Name,
    /// What is given here overrides the pattern's own settings.
    pub projectile: Projectile,
    /// The least time from one round to the next.
    #[schemars(range(min = 0.01, max = 60.0), extend("unit" = "s"))]
    pub interval: f32,
    /// Whether it goes on firing while the trigger is held.
    pub automatic: bool,
    /// How many rounds it holds. Spare rounds never run out.
    #[schemars(range(min = 1, max = 1_000_000))]
    pub magazine: u32,
    /// How long reloading takes. An empty gun reloads by itself.
    #[schemars(range(min = 0.01, max = 60.0), extend("unit" = "s"))]
    pub reload: f32,
    /// How far shots stray from the aim.
    pub spread: Scatter,
    /// How each round kicks the aim up.
    pub recoil: Recoil,
}

/// The half-angle of the cone that shots stray within.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Scatter {
    /// At rest.
    #[schemars(range(min = 0.0, max = 90.0), extend("unit" = "°"))]
    pub least: f32,
    /// What it grows to under steady fire.
    #[schemars(range(min = 0.0, max = 90.0), extend("unit" = "°"))]
    pub most: f32,
    /// What each round adds.
    #[schemars(range(min = 0.0, max = 90.0), extend("unit" = "°"))]
    pub growth: f32,
    /// How fast it shrinks.
    #[schemars(range(min = 0.0, max = 1000.0), extend("unit" = "°/s"))]
    pub recovery: f32,
}

/// How each round kicks the aim up.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Recoil {
    /// What each round adds.
    #[schemars(range(min = 0.0, max = MOST_RECOIL), extend("unit" = "°"))]
    pub kick: f32,
    /// The time for the aim to come half-way back.
    #[schemars(range(min = 0.01, max = 10.0), extend("unit" = "s"))]
    pub half_life: f32,
}

impl Default for Gun {
    fn default() -> Self {
        Self {
            pattern: "single".into(),
            projectile: Projectile::default(),
            interval: 0.25,
            automatic: false,
            magazine: 12,
            reload: 1.0,
            spread: Scatter::default(),
            recoil: Recoil::default(),
        }
    }
}

impl Default for Recoil {
    fn default() -> Self {
        Self {
            kick: 0.0,
            half_life: 0.08,
        }
    }
}

/// A gun that a player carries.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct HeldGun {
    /// Its definition.
    pub weapon: WeaponId,
    /// The rounds in its magazine.
    pub rounds: u32,
    /// The seconds until it is reloaded; 0 when it is not reloading.
    pub reloading: f32,
    /// The half-angle that the next round strays within, in radians.
    pub spread: f32,
    /// How many rounds it has fired, for a pattern that spins.
    volleys: u32,
}

/// Shared by a player's guns, so that changing gun never beats the interval.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Trigger {
    /// Seconds from the start of the tick until the next round may go.
    wait: f32,
    /// Whether this pull has fired already.
    spent: bool,
}

impl HeldGun {
    pub(super) fn new(weapon: WeaponId, definitions: &Definitions) -> Self {
        let gun = definition(weapon, definitions);
        Self {
            weapon,
            rounds: gun.map_or(0, |gun| gun.magazine),
            reloading: 0.0,
            spread: gun.map_or(0.0, |gun| gun.spread.least.to_radians()),
            volleys: 0,
        }
    }

    fn widen(&mut self, scatter: Scatter, degrees: f32) {
        let widened = (self.spread + degrees.to_radians()).min(scatter.most.to_radians());
        self.spread = widened.max(scatter.least.to_radians());
    }
}

impl Arms {
    /// Abandons any reload, and moves the gun in hand to the back.
    pub(super) fn put_gun_away(&mut self) {
        if let Some(gun) = self.guns.first_mut() {
            gun.reloading = 0.0;
            self.guns.rotate_left(1);
        }
    }
}

fn definition(weapon: WeaponId, definitions: &Definitions) -> Option<&Gun> {
    match definitions.weapon(weapon)? {
        Weapon::Gun(gun) => Some(gun),
        Weapon::Sword(_) => None,
    }
}

/// Takes the next gun in hand.
pub(super) fn change(world: &mut World, id: PlayerId, definitions: &Definitions) {
    let arms = &mut world.players[id].arms;
    if arms.guns.len() > 1 {
        arms.put_gun_away();
        let weapon = definitions.weapon_name(arms.guns[0].weapon);
        let weapon = weapon.cloned().unwrap_or_default();
        world.cease_fire(Who::Player(id));
        world.announce(id, Event::Armed { weapon });
    }
}

pub(super) fn step(world: &mut World, id: PlayerId, definitions: &Definitions) {
    let (dt, player) = (world.dt(), &mut world.players[id]);
    let Some((mut held, gun)) =
        (player.arms.gun()).and_then(|&held| Some((held, definition(held.weapon, definitions)?)))
    else {
        return;
    };
    let (pulled, asks_reload) = (player.holds(Buttons::FIRE), player.pressed(Buttons::RELOAD));
    let mut trigger = player.arms.trigger;
    player.arms.recoil *= libm::exp2f(-dt / gun.recoil.half_life);
    held.widen(gun.spread, -gun.spread.recovery * dt);
    held.rounds = held.rounds.min(gun.magazine);
    if runs_out(&mut held.reloading, dt) {
        held.rounds = gun.magazine;
        world.announce(id, Event::Reloaded);
    }

    // Rounds keep their exact times within the tick, so the rate of fire is the same at any tick rate.
    trigger.spent &= pulled && !gun.automatic;
    let is_ready = |held: &HeldGun| held.rounds > 0 && held.reloading == 0.0;
    while pulled && !trigger.spent && is_ready(&held) && trigger.wait < dt - ROUNDING_SECONDS {
        fire(world, id, gun, &mut held, trigger.wait);
        trigger.wait += gun.interval;
        trigger.spent = !gun.automatic;
    }
    trigger.wait = (trigger.wait - dt).max(0.0);

    if held.reloading == 0.0 && (held.rounds == 0 || asks_reload && held.rounds < gun.magazine) {
        held.reloading = gun.reload;
        world.announce(id, Event::ReloadBegan);
    }
    let arms = &mut world.players[id].arms;
    (arms.guns[0], arms.trigger) = (held, trigger);
}

/// Fires one round, `delay` seconds into the tick.
fn fire(world: &mut World, id: PlayerId, gun: &Gun, held: &mut HeldGun, delay: f32) {
    let player = &world.players[id];
    let pattern = PatternId::of(&gun.pattern);
    let volley = Volley {
        firing: Firing {
            volley: held.volleys,
            projectile: gun.projectile.clone(),
            ..Firing::new(pattern, Who::Player(id), player.eye(), player.aim())
        },
        team: Some(player.arms.team.clone()),
        mount: Mount::View(held.spread),
        aim: Aim::Fixed,
        clock: (-delay).into(),
        fired: 0,
    };
    volley.begin(world);
    held.rounds -= 1;
    held.volleys = held.volleys.wrapping_add(1);
    held.widen(gun.spread, gun.spread.growth);
    let recoil = &mut world.players[id].arms.recoil;
    *recoil = (*recoil + gun.recoil.kick.to_radians()).min(MOST_RECOIL.to_radians());
}
