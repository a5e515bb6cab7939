//! A recorded run, as a body that is seen through.

use std::{mem, sync::Arc};

use bevy::{ecs::entity::EntityHashMap, prelude::*};
use traceur::{
    Hue,
    motion::{Character, Mode},
    replay::Replay,
};

use super::{
    body::Puppet,
    canvas::{Canvas, Style},
};
use crate::Simulation;

const OPACITY: f32 = 0.7;
/// It fades away between these distances from the camera, in metres, so that it blocks no view.
const FADE: (f32, f32) = (2.0, 3.5);
/// Rising or falling faster than this, in m/s, it is drawn in the air.
const LEAP: f32 = 2.0;
/// Its trail has this many marks, this many seconds apart.
const MARKS: u16 = 16;
const MARK_INTERVAL: f32 = 0.08;

/// Shows a run in step with the [`Simulation`]'s ticks. It follows the recorded path, whatever has
/// become of the level and the rules.
#[derive(Component, Clone, Debug)]
pub struct Ghost(pub Arc<Replay>);

pub(super) fn paint(
    (time, clock): (Res<Time>, Res<Time<Fixed>>),
    simulation: Res<Simulation>,
    ghosts: Query<(Entity, &Ghost)>,
    mut puppets: Local<EntityHashMap<Puppet>>,
    mut canvas: ResMut<Canvas>,
) {
    let dt = simulation.dt();
    let now = (simulation.tick() as f32 - 1.0 + clock.overstep_fraction()) * dt;
    let mut earlier = mem::take(&mut *puppets);
    for (entity, Ghost(replay)) in &ghosts {
        let (here, height) = (replay.ghost(now), replay.ghost(0.0).height);
        let mut character = Character::new(here.position, here.yaw);
        character.velocity = (here.position - replay.ghost(now - dt).position) / dt;
        if character.velocity.y.abs() < LEAP {
            character.mode = Mode::Grounded;
        }
        let range = here.position.distance(canvas.eye.translation);
        let opacity = OPACITY * ((range - FADE.0) / (FADE.1 - FADE.0)).clamp(0.0, 1.0);

        let mut brush = canvas.brush(Transform::IDENTITY);
        (brush.opacity, brush.wash) = (opacity, Some(Hue::Blue));
        for age in 1..MARKS {
            // The marks keep their places, and shrink.
            let then = ((now / MARK_INTERVAL).floor() - f32::from(age)) * MARK_INTERVAL;
            let side = 0.16 * (1.0 - f32::from(age) / f32::from(MARKS));
            let mut mark = brush.at(replay.ghost(then).position + Vec3::Y * 0.15);
            mark.cube(side, Style::Glow.of(Hue::Blue));
        }
        let mut body = brush.at(here.position).yawed(here.yaw).scaled(height);
        let mut puppet = earlier.remove(&entity).unwrap_or_default();
        let crouch = 1.0 - here.height / height;
        puppet.paint(
            &mut body,
            (&character, Vec3::X),
            crouch,
            [None; 2],
            time.delta_secs(),
        );
        puppets.insert(entity, puppet);
    }
}
