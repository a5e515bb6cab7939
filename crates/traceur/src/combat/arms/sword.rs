//! The sword: cuts mark enemies, sheathing makes the cuts tell, and a parry turns attacks.

use glam::Vec3;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use traceur_motion::Buttons;

use super::swing::Swing;
use super::{Weapon, runs_out};
use crate::combat::{Damage, Definitions, Event, WeaponId};
use crate::enemy::EnemyId;
use crate::{Host, PlayerId, Who, World};

/// A sword.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Sword {
    /// The health that each marked enemy loses when sheathing ends.
    #[schemars(range(min = 0.0, max = 1e6))]
    pub damage: f32,
    /// The speed that a cut adds to a prop at once, and to an enemy when sheathing ends.
    #[schemars(range(min = 0.0, max = 1000.0), extend("unit" = "m/s"))]
    pub knock_back: f32,
    /// The width of the box that a cut marks.
    #[schemars(range(min = 0.01, max = 100.0), extend("unit" = "m"))]
    pub width: f32,
    /// The box's height.
    #[schemars(range(min = 0.01, max = 100.0), extend("unit" = "m"))]
    pub height: f32,
    /// How far the box reaches from the eye, along the view.
    #[schemars(range(min = 0.01, max = 100.0), extend("unit" = "m"))]
    pub reach: f32,
    /// The least time from one cut to the next.
    #[schemars(range(min = 0.01, max = 60.0), extend("unit" = "s"))]
    pub interval: f32,
    /// How long sheathing takes. Meanwhile it cannot cut.
    #[schemars(range(min = 0.01, max = 60.0), extend("unit" = "s"))]
    pub sheathe: f32,
    /// How long a parry lasts.
    #[schemars(range(min = 0.01, max = 60.0), extend("unit" = "s"))]
    pub parry: f32,
    /// The time after a parry before the next. At zero, a player can parry all the time.
    #[schemars(range(min = 0.0, max = 60.0), extend("unit" = "s"))]
    pub parry_rest: f32,
    /// How long a parried melee attacker is staggered.
    #[schemars(range(min = 0.0, max = 60.0), extend("unit" = "s"))]
    pub stagger: f32,
}

impl Default for Sword {
    fn default() -> Self {
        Self {
            damage: 100.0,
            knock_back: 6.0,
            width: 1.3,
            height: 1.3,
            reach: 4.0,
            interval: 0.3,
            sheathe: 1.5,
            parry: 0.3,
            parry_rest: 0.2,
            stagger: 1.5,
        }
    }
}

/// The sword that a player carries.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HeldSword {
    /// Its definition.
    pub weapon: WeaponId,
    /// The seconds until it can cut again.
    pub cutting: f32,
    /// The seconds until it is sheathed; 0 when it is not being.
    pub sheathing: f32,
    /// The seconds for which it still parries.
    pub parrying: f32,
    /// The seconds until it can parry again.
    recovering: f32,
    /// In order.
    marked: Vec<EnemyId>,
}

impl HeldSword {
    pub(super) fn new(weapon: WeaponId) -> Self {
        Self {
            weapon,
            cutting: 0.0,
            sheathing: 0.0,
            parrying: 0.0,
            recovering: 0.0,
            marked: Vec::new(),
        }
    }

    fn definition<'a>(&self, definitions: &'a Definitions) -> Option<&'a Sword> {
        match definitions.weapon(self.weapon)? {
            Weapon::Sword(sword) => Some(sword),
            Weapon::Gun(_) => None,
        }
    }
}

impl World {
    /// Whether a cut has marked an enemy, and the sword has yet to be sheathed.
    pub fn is_marked(&self, enemy: EnemyId) -> bool {
        let mut swords = self.players().filter_map(|(_, player)| player.arms.sword());
        swords.any(|sword| sword.marked.binary_search(&enemy).is_ok())
    }

    /// A melee blow. A target that is parrying toward the attacker takes none of it, and staggers an
    /// enemy that dealt it. Returns whether it landed.
    pub fn strike(&mut self, attacker: Who, target: Who, damage: Damage) -> bool {
        let from = self.centre(attacker).unwrap_or(damage.at);
        let toward = from - self.centre(target).unwrap_or(from);
        let Some(stagger) = self.parries(target, toward).map(|sword| sword.stagger) else {
            return self.damage(target, damage);
        };
        self.emit(target, Some(attacker), damage.at, Event::Parried);
        if let Who::Enemy(enemy) = attacker {
            self.stagger(enemy, stagger);
        }
        false
    }

    /// The sword with which `who` turns an attack that comes from the direction `toward`.
    pub(in crate::combat) fn parries(&self, who: Who, toward: Vec3) -> Option<&Sword> {
        let Who::Player(id) = who else {
            return None;
        };
        let player = self.player(id).filter(|player| player.health.is_alive())?;
        let held = player.arms.sword().filter(|held| held.parrying > 0.0)?;
        let is_in_front = player.character.looking().dot(toward) > 0.0;
        held.definition(&self.definitions).filter(|_| is_in_front)
    }
}

pub(super) fn step(world: &mut World, id: PlayerId, definitions: &Definitions, host: Host) {
    let (dt, player) = (world.dt(), &mut world.players[id]);
    let (cuts, sheathes) = (player.holds(Buttons::CUT), player.pressed(Buttons::SHEATHE));
    let parries = player.pressed(Buttons::PARRY);
    let Some(held) = &mut player.arms.sword else {
        return;
    };
    let Some(sword) = held.definition(definitions) else {
        return;
    };
    for timer in [&mut held.cutting, &mut held.parrying, &mut held.recovering] {
        runs_out(timer, dt);
    }
    let sheathed = runs_out(&mut held.sheathing, dt).then(|| std::mem::take(&mut held.marked));
    let cuts = cuts && held.sheathing == 0.0 && begin(&mut held.cutting, sword.interval);
    let sheathes = sheathes && begin(&mut held.sheathing, sword.sheathe);
    let parries = parries && begin(&mut held.recovering, sword.parry + sword.parry_rest);
    if parries {
        held.parrying = sword.parry;
        world.announce(id, Event::ParryBegan);
    }
    if let Some(marked) = sheathed {
        finish(world, id, sword, marked);
    }
    if cuts {
        cut(world, id, sword, host);
    }
    if sheathes {
        world.announce(id, Event::SheatheBegan);
    }
}

/// Starts a timer, unless it is running.
fn begin(timer: &mut f32, seconds: f32) -> bool {
    let is_free = *timer == 0.0;
    if is_free {
        *timer = seconds;
    }
    is_free
}

/// Marks the enemies in the box, and hits at once whatever else is there: it bears no mark.
fn cut(world: &mut World, id: PlayerId, sword: &Sword, host: Host) {
    world.announce(id, Event::Cut);
    let (by, player) = (Who::Player(id), &world.players[id]);
    let space = Swing::new(player, sword);
    let foes = (world.bodies()).filter(|&(who, _)| !world.is_on(Some(&player.arms.team), who));
    let bodies = foes.filter_map(|(who, body)| {
        let mut points = space.points_of(body.capsule);
        let point = points.find(|&point| world.is_exposed(space.eye, who, point, host))?;
        Some((who, point))
    });
    let things = world.things_within(space.core(), space.eye, host);
    let push = player.character.looking() * sword.knock_back;
    for (who, at) in bodies.chain(things).collect::<Vec<_>>() {
        let Who::Enemy(enemy) = who else {
            let (amount, by) = (sword.damage, Some(by));
            world.strike(
                Who::Player(id),
                who,
                Damage {
                    amount,
                    by,
                    push,
                    at,
                },
            );
            continue;
        };
        if let Some(held) = &mut world.players[id].arms.sword
            && let Err(place) = held.marked.binary_search(&enemy)
        {
            held.marked.insert(place, enemy);
            world.emit(who, Some(by), at, Event::Marked);
        }
    }
}

/// All the marked enemies take the cut together, wherever they are by now.
fn finish(world: &mut World, id: PlayerId, sword: &Sword, marked: Vec<EnemyId>) {
    let (by, eye) = (Some(Who::Player(id)), world.players[id].eye());
    let marked = marked.into_iter().map(Who::Enemy);
    let found: Vec<_> = marked
        .filter_map(|who| Some((who, world.centre(who)?)))
        .collect();
    world.announce(
        id,
        Event::Sheathed {
            marked: found.len(),
        },
    );
    for (who, at) in found {
        let (amount, push) = (
            sword.damage,
            (at - eye).normalize_or_zero() * sword.knock_back,
        );
        world.damage(
            who,
            Damage {
                amount,
                by,
                push,
                at,
            },
        );
    }
}
