//! Trying a definition out: an enemy is spawned, a weapon given and a pattern fired.

use bevy::math::Vec3;
use bevy_egui::egui::Ui;
use traceur::{
    PlayerId, Who, World,
    collide::Capsule,
    combat::{Firing, PatternId, Section},
    enemy::EnemyId,
    motion::Query,
};

/// How far ahead of the player an enemy appears if nothing is in the way, in metres.
const DISTANCE: f32 = 8.0;

#[derive(Default)]
pub(super) struct Trial {
    spawned: Vec<EnemyId>,
    volleys: u32,
}

impl Trial {
    pub fn ui(
        &mut self,
        ui: &mut Ui,
        section: Section,
        name: &str,
        world: &mut World,
        player: Option<PlayerId>,
    ) {
        let Some(id) = player else {
            return;
        };
        match section {
            Section::Enemies => {
                if ui.button("Spawn").clicked() {
                    self.spawned.extend(spawn(world, name, id));
                }
                if ui.button("Clear").clicked() {
                    for enemy in self.spawned.drain(..) {
                        world.despawn_enemy(enemy);
                    }
                }
            }
            Section::Weapons if ui.button("Take").clicked() => _ = world.give_weapon(id, name),
            Section::Patterns if ui.button("Fire").clicked() => {
                if let Some(player) = world.player(id) {
                    let (from, toward) = (player.eye(), player.aim());
                    let firing = Firing::new(PatternId::of(name), Who::Player(id), from, toward);
                    let volley = self.volleys;
                    self.volleys += u32::from(world.fire(Firing { volley, ..firing }).is_ok());
                }
            }
            _ => {}
        }
    }
}

/// Spawns an enemy that faces the player, as far ahead as its body can be slid.
fn spawn(world: &mut World, name: &str, id: PlayerId) -> Option<EnemyId> {
    let (definitions, character) = (world.definitions(), &world.player(id)?.character);
    let body = definitions.enemy(definitions.enemy_named(name)?)?.body;
    let query = world.query(id);
    let mut feet = character.position + Vec3::Y * body.step_height;
    for motion in [
        character.facing() * DISTANCE,
        Vec3::NEG_Y * body.step_height,
    ] {
        let capsule = Capsule::standing(feet, Vec3::Y, body.radius, body.height);
        feet += motion * query.sweep(capsule, motion).map_or(1.0, |hit| hit.fraction);
    }
    let yaw = character.yaw + std::f32::consts::PI;
    world.spawn_enemy(name, feet, yaw)
}
