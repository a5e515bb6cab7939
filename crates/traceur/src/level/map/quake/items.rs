//! Monsters, weapons, health and keys.

use glam::DVec3;
use traceur_collide::Pose;

use super::{Done, Entity, Game, Quake, to_metres};
use crate::enemy::Spawner;
use crate::level::frame::rigid;
use crate::level::map::ORIGIN_HEIGHT_UNITS;
use crate::mechanism::classes::Pickup;

pub const SILVER: &str = "silver";
pub const GOLD: &str = "gold";

const CRUCIFIED: i64 = 1;
const TRIGGER_SPAWN: i64 = 2;
const ROTTEN: i64 = 1;
const MEGA: i64 = 2;
const SUSPENDED: i64 = 1;

/// The first Quake's boxes of health and ammunition have their origins at a corner.
const BOXES: &str = "item_health item_shells item_spikes item_rockets item_cells";
const BOX_MIDDLE_UNITS: DVec3 = DVec3::new(16.0, 16.0, 0.0);

/// Each of our enemies, with the monsters that fight most like it. Any other is a `grunt`.
const ENEMIES: [(&str, &str); 4] = [
    (
        "soldier",
        "monster_army monster_enforcer monster_ogre monster_ogre_marksman monster_soldier \
        monster_soldier_light monster_soldier_ss monster_infantry monster_gunner monster_chick \
        monster_gladiator",
    ),
    (
        "kamikaze",
        "monster_wizard monster_tarbaby monster_fish monster_flyer monster_floater monster_hover \
        monster_flipper",
    ),
    (
        "spiral_turret",
        "monster_shambler monster_shalrath monster_boss monster_boss2 monster_oldone monster_tank \
        monster_supertank monster_jorg",
    ),
    (
        "grunt",
        "monster_dog monster_knight monster_hell_knight monster_demon1 monster_zombie",
    ),
];

/// The same for weapons. Any other is a `pistol`.
const WEAPONS: [(&str, &str); 5] = [
    ("shotgun", "weapon_shotgun weapon_supershotgun"),
    (
        "rifle",
        "weapon_nailgun weapon_supernailgun weapon_lightning weapon_machinegun weapon_chaingun \
        weapon_hyperblaster weapon_plasmagun",
    ),
    (
        "launcher",
        "weapon_grenadelauncher weapon_rocketlauncher weapon_bfg",
    ),
    ("sword", "weapon_gauntlet"),
    ("pistol", "weapon_railgun weapon_blaster"),
];

const KEYS: [(&str, &str); 2] = [(SILVER, "item_key1"), (GOLD, "item_key2")];

const HEALTH: [(f32, &str); 4] = [
    (5.0, "item_health_small"),
    (25.0, "item_health"),
    (50.0, "item_health_large"),
    (100.0, "item_health_mega"),
];

/// The classes that the tables name.
pub fn classes() -> impl Iterator<Item = &'static str> {
    let tables = ENEMIES.iter().chain(&WEAPONS).chain(&KEYS);
    let lists = tables.map(|row| row.1).chain(HEALTH.map(|row| row.1));
    lists.flat_map(|list| list.split(' '))
}

fn look_up<T: Copy>(table: &[(T, &str)], class: &str) -> Option<T> {
    let row = (table.iter()).find(|row| row.1.split(' ').any(|name| name == class));
    row.map(|row| row.0)
}

/// Does nothing for a class that is neither a monster nor an item.
pub fn read(quake: &mut Quake, entity: &Entity, class: &str) -> Done {
    match class.split_once('_').unwrap_or_default().0 {
        "monster" if class == "monster_zombie" && entity.has_flag(CRUCIFIED) => Ok(()),
        "monster" => monster(quake, entity, class),
        "item" | "weapon" | "ammo" | "holdable" | "key" => item(quake, entity, class),
        _ => Ok(()),
    }
}

/// It fires its `target` as it dies. Its `targetname` only wakes it, and ours are awake.
fn monster(quake: &mut Quake, entity: &Entity, class: &str) -> Done {
    let spawner = Spawner {
        definition: look_up(&ENEMIES, class).unwrap_or("grunt").into(),
        ..Spawner::default()
    };
    let common = match quake.game == Game::Quake2 && entity.has_flag(TRIGGER_SPAWN) {
        true => quake.first_input(entity),
        false => quake.mortal(entity),
    };
    let common = quake.outputs(entity, common, None);
    let pose = rigid(entity.frame(quake.draft, ORIGIN_HEIGHT_UNITS)?);
    quake.add_at(entity, spawner, common, pose);
    Ok(())
}

/// Armour, ammunition and the like give nothing here, and are kept only if they fire something.
fn item(quake: &mut Quake, entity: &Entity, class: &str) -> Done {
    let is_first = quake.game == Game::Quake1;
    let weapon = class.starts_with("weapon_").then_some("pistol");
    let pickup = Pickup {
        weapon: look_up(&WEAPONS, class).or(weapon).map(Into::into),
        key: look_up(&KEYS, class).map(Into::into),
        health: match look_up(&HEALTH, class) {
            Some(_) if is_first && entity.has_flag(ROTTEN) => 15.0,
            Some(_) if is_first && entity.has_flag(MEGA) => 100.0,
            health => health.unwrap_or_default(),
        },
        ..Pickup::default()
    };
    if pickup == Pickup::default() && !entity.has("target") && !entity.has("killtarget") {
        return Ok(());
    }
    let mut position = entity.origin(quake.draft)?.unwrap_or_default();
    if is_first && BOXES.split(' ').any(|name| name == class) {
        position += to_metres(BOX_MIDDLE_UNITS);
    }
    let is_suspended = quake.game == Game::Quake3 && entity.has_flag(SUSPENDED);
    let common = quake.outputs(entity, quake.mortal(entity), None);
    let pose = Pose::from_translation(position);
    quake.add_at(entity, pickup, common, pose).falls = !is_suspended;
    Ok(())
}
