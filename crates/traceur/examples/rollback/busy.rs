//! Two restless bots in a level full of enemies, props and mechanisms.

use std::f32::consts::PI;
use std::sync::Arc;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use traceur::glam::Vec3;
use traceur::level::Level;
use traceur::motion::{Buttons, Input, Tuning};
use traceur::{PlayerId, World};

pub const LEVEL: &str = include_str!("busy.toml");

/// A bot changes its mind this often, in ticks.
const WHIM: u64 = 20;

/// The world before its first tick, with two players.
pub fn world(level: &str) -> World {
    let level = Level::from_bytes("busy.toml", level.as_bytes());
    let level = Arc::new(level.unwrap_or_else(|error| panic!("{error}")));
    let mut world = World::new(level.clone(), 60.0);
    for (preset, offset) in [("momentum", 0.0), ("platformer", 4.0)] {
        let tuning = Arc::new(Tuning::preset(preset).expect("it is built in"));
        world.spawn_player(tuning, level.start.position + Vec3::X * offset, 0.0);
    }
    world
}

/// What a bot presses now. It runs about at random, and sometimes goes to fetch a prop.
pub fn input(world: &World, bot: usize) -> Input {
    let mut dice = Pcg32::seed_from_u64(world.tick() / WHIM * 2 + bot as u64);
    let [some, others]: [u32; 2] = dice.random();
    let mut input = Input {
        forward: 1.0,
        right: dice.random_range(-1.0..1.0),
        yaw: dice.random_range(-PI..PI),
        pitch: dice.random_range(-0.5..0.3),
        buttons: Buttons::from_bits_retain(some & others & 0x3fff),
    };
    let (id, player) = world.players().nth(bot).expect("there are two");
    let props = world.props().map(|(_, prop)| prop.centre() - player.eye());
    let nearest = props.min_by(|one, other| one.length().total_cmp(&other.length()));
    if let Some(way) = nearest.filter(|_| world.held(id).is_none() && dice.random_ratio(1, 3)) {
        input.yaw = libm::atan2f(-way.x, -way.z);
        input.pitch = libm::atan2f(way.y, way.with_y(0.0).length());
        input.buttons = [Buttons::INTERACT, Buttons::NONE][(world.tick() % 2) as usize];
    }
    input
}

/// Runs a tick with both bots playing.
#[allow(dead_code, reason = "not every program that shares this file needs it")]
pub fn play(world: &mut World) {
    let ids = world.players().map(|(id, _)| id);
    let inputs: Vec<(PlayerId, Input)> = ids.zip([0, 1].map(|bot| input(world, bot))).collect();
    world.step(&inputs);
}
