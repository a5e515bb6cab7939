//! Whether a world that came from bytes can run. A checksum says only that they are as they were sent.

use std::ops::RangeInclusive;

use glam::Vec3;
use traceur_collide::Pose;
use traceur_motion::{Body, Mover};

use crate::World;

/// The tick rates that snapshots and replays may have.
const RATES_HZ: RangeInclusive<f32> = 1.0..=10_000.0;

/// Ticks are added to and multiplied, so they stay well short of overflowing.
const TICK_LIMIT: u64 = 1 << 48;

/// The furthest place and the greatest speed, in metres and seconds. A fall for a year stays within it.
const LARGEST: f32 = 1e10;

pub(crate) fn check_rate(rate: f32) -> Result<(), String> {
    if !RATES_HZ.contains(&rate) {
        let (least, most) = RATES_HZ.into_inner();
        return Err(format!(
            "its tick rate must be from {least} to {most}, not {rate}"
        ));
    }
    Ok(())
}

pub(super) fn check(world: &World) -> Result<(), String> {
    check_rate(world.options.rate)?;
    type Test = fn(&World) -> bool;
    let parts: [(_, Test); 7] = [
        ("clock", |world| world.tick < TICK_LIMIT),
        ("solids", solids_are_sound),
        ("players", players_are_sound),
        ("mechanisms", things_are_sound),
        ("props", |world| world.props.is_sound(world)),
        ("enemies", |world| world.enemies.is_sound()),
        ("projectiles", |world| world.combat.is_sound()),
    ];
    match parts.iter().find(|(_, is_sound)| !is_sound(world)) {
        Some((part, _)) => Err(format!("no world could have its {part}")),
        None => Ok(()),
    }
}

fn solids_are_sound(world: &World) -> bool {
    world.scenes().iter().all(|scene| scene.is_sound())
}

fn players_are_sound(world: &World) -> bool {
    let mut players = world.players.values();
    world.players.is_sound()
        && players.all(|player| player.character.is_sound() && player.checkpoint.0.is_sound())
}

fn things_are_sound(world: &World) -> bool {
    let mechanisms = &world.mechanisms;
    mechanisms.things.is_sound()
        && mechanisms.sensors.is_sound()
        && world.things().all(|(_, thing)| thing.pose().is_sound())
}

/// A value whose numbers must be finite and in proportion.
pub(crate) trait Sound {
    fn is_sound(&self) -> bool;
}

impl Sound for f32 {
    fn is_sound(&self) -> bool {
        self.abs() <= LARGEST
    }
}

impl Sound for Vec3 {
    fn is_sound(&self) -> bool {
        self.to_array().iter().all(f32::is_sound)
    }
}

impl Sound for Pose {
    fn is_sound(&self) -> bool {
        let square = self.rotation * self.rotation.transpose();
        self.translation.is_sound() && square.abs_diff_eq(glam::Mat3::IDENTITY, 0.1)
    }
}

impl Sound for Body {
    fn is_sound(&self) -> bool {
        let sizes = [self.radius, self.height, self.step_height, self.slope_limit];
        self.radius > 0.0 && sizes.iter().all(|size| (0.0..=100.0).contains(size))
    }
}

impl Sound for Mover {
    fn is_sound(&self) -> bool {
        self.position.is_sound() && self.velocity.is_sound() && self.up.is_sound()
    }
}
