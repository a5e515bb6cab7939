//! Characters walking into props, and blows.

use glam::Vec3;
use traceur_collide::{Capsule, Filter, Layers, SolidId};
use traceur_motion::{Input, Mover};

use super::body;
use super::walls::Walls;
use crate::{PlayerId, World};

/// How fast a character pushes a prop along, in m/s.
const PUSH_SPEED: f32 = 3.0;

/// How hard it can push, in newtons.
const STRENGTH: f32 = 1500.0;

/// How far ahead it pushes, in metres. This keeps up the push as the prop draws away.
const PUSH_REACH: f32 = 0.1;

/// A prop whose touched side faces up by more than this is stepped onto, not pushed.
const STEEPEST_TREAD: f32 = 0.5;

/// Props up to this mass, in kilograms, are given all of a blow's velocity.
const LIGHT: f32 = 10.0;

pub fn by_players(world: &mut World, inputs: &[(PlayerId, Input)]) {
    for (id, input) in inputs {
        let Some(player) = world.player(*id).filter(|player| player.health.is_alive()) else {
            continue;
        };
        let character = &player.character;
        let facing = character.facing();
        let wish = facing * input.forward + facing.cross(character.up) * input.right;
        let capsule = character.capsule(&player.tuning);
        push(world, character.mover, capsule, wish);
    }
}

/// Pushes any prop that a character is walking into. `wish` is where the character is trying to go,
/// and is of unit length at full effort.
pub fn push(world: &mut World, character: Mover, capsule: Capsule, wish: Vec3) {
    if !world.props.0.is_empty()
        && let Some((index, effort)) = met(world, &character, capsule, wish)
    {
        shove(world, index, effort);
    }
}

/// The prop that is in a character's way, and the effort with which it is pushed.
fn met(world: &World, character: &Mover, capsule: Capsule, wish: Vec3) -> Option<(usize, Vec3)> {
    let reach = PUSH_REACH + character.velocity.length() * world.dt();
    let ahead = wish.try_normalize()? * reach;
    let hit = world
        .scene
        .sweep(capsule, ahead, Filter::only(Layers::PROP))?;
    let SolidId::Scene(solid) = hit.solid else {
        return None;
    };
    let index = body::find(world, solid)?;
    let walls = Walls {
        world,
        host: None,
        holder: None,
    };
    let pushes = hit.normal.dot(character.up) < STEEPEST_TREAD
        && !world.props.0[index].is_entangled(world)
        && character
            .ground
            .is_none_or(|ground| ground.solid != hit.solid)
        && !walls.part(capsule.centre(), hit.point);
    let direction = -hit.normal.reject_from(character.up).try_normalize()?;
    let effort = wish.clamp_length_max(1.0).dot(direction);
    (pushes && effort > 0.0).then_some((index, direction * effort))
}

/// Pushes a prop along `effort`, which is of unit length for a character's whole strength.
pub fn shove(world: &mut World, index: usize, effort: Vec3) {
    let (body, direction) = (&world.props.0[index], effort.normalize_or_zero());
    let wanting = PUSH_SPEED * effort.length() - (body.velocity - body.carried).dot(direction);
    let gain = wanting.min(STRENGTH * world.dt() / body.settings(world).mass);
    let velocity = body.velocity + direction * gain.max(0.0);
    world.props.0[index].launch(velocity);
}

/// A blow at a point. One that is off centre also spins the prop.
pub fn knock(world: &mut World, index: usize, at: Vec3, velocity: Vec3) {
    let body = &world.props.0[index];
    let gain = velocity * (LIGHT / body.settings(world).mass).min(1.0);
    let arm = ((at - body.centre(world)) / body.hull.outer).clamp_length_max(1.0);
    let spin = body.spin + arm.cross(gain) / body.hull.outer;
    let body = &mut world.props.0[index];
    if body.hold.is_none() && gain != Vec3::ZERO && spin.is_finite() {
        body.launch(body.velocity + gain);
        body.spin = spin;
    }
}
