//! Getting on and off solids that move. On one, a character's velocity is measured against it.

use glam::Vec3;

use crate::Step;
use crate::maths::flat;

/// In radians a tick.
const LEAST_TURN: f32 = 1e-6;

/// The velocity of the ground under the character.
pub(crate) fn velocity(step: &Step) -> Vec3 {
    let feet = step.character.position;
    let motion = step
        .character
        .ground
        .and_then(|ground| step.motor.query.motion(ground.solid));
    motion.map_or(Vec3::ZERO, |motion| (motion.apply(feet) - feet) / step.dt)
}

/// Ground that has turned turns the view with it.
pub(crate) fn turn_view(step: &mut Step) {
    let ground = step.character.ground;
    let Some(motion) = ground.and_then(|ground| step.motor.query.motion(ground.solid)) else {
        return;
    };
    let turned = motion.rotation * step.facing;
    let sine = step.facing.cross(turned).dot(step.motor.up);
    // Rounding in the pose of a solid that only slides must not make the view creep.
    if sine.abs() > LEAST_TURN {
        step.character.yaw += libm::atan2f(sine, step.facing.dot(turned));
    }
}

/// Leaving ground that moved at `before` takes its velocity along, and landing gives that back.
pub(crate) fn change(step: &mut Step, before: Vec3) {
    let gain = before - velocity(step);
    if step.character.ground.is_none() {
        step.character.push(gain);
    } else if before == Vec3::ZERO && gain != Vec3::ZERO {
        step.character.velocity += flat(gain, step.motor.up);
        step.character.pushed = Vec3::ZERO;
    }
}
