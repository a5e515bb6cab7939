//! What characters do to dynamic bodies.

use avian3d::prelude::*;
use bevy::prelude::*;
use traceur::{
    collide::{Capsule, Contact},
    motion::Query as _,
};

use super::{AvianSettings, Bodies, bodies::collider, dynamic::Dynamic};
use crate::Simulation;

/// How far round itself a character pushes, in metres. This keeps up the push as a body draws away.
const REACH: f32 = 0.1;

/// A body whose touched side faces up by more than this is stood on, and not pushed.
const STEEPEST_TREAD: f32 = 0.5;

/// A character, with the unit direction that is up for it and the way that it is trying to go.
struct Pusher {
    capsule: Capsule,
    up: Vec3,
    wish: Vec3,
}

fn pushers(simulation: &Simulation) -> impl Iterator<Item = Pusher> {
    let players = simulation.inputs.iter().filter_map(|(id, input)| {
        let player = simulation
            .player(*id)
            .filter(|player| player.health.is_alive())?;
        let (facing, up) = (player.character.facing(), player.character.up);
        let wish = facing * input.forward + facing.cross(up) * input.right;
        Some(Pusher {
            capsule: player.character.capsule(&player.tuning),
            up,
            wish: wish.clamp_length_max(1.0),
        })
    });
    players.chain(simulation.enemies().map(|(_, enemy)| Pusher {
        capsule: enemy.capsule(),
        up: Vec3::Y,
        wish: enemy.target().map_or(Vec3::ZERO, |_| enemy.facing()),
    }))
}

pub(super) fn push(
    simulation: Res<Simulation>,
    (bodies, settings): (Res<Bodies>, Res<AvianSettings>),
    dynamic: Dynamic,
    mut forces: Query<Forces>,
    mut touched: Local<Vec<((Entity, f32), Contact)>>,
) {
    if bodies.is_empty() {
        return;
    }
    for pusher in pushers(&simulation) {
        bodies.contacts(pusher.capsule.grown(REACH), &mut |contact| {
            let body = collider(contact.solid).and_then(|it| dynamic.body(it));
            touched.extend(body.zip(Some(contact)));
        });
        // Each body is pushed once, where it is nearest.
        touched.sort_by(|a, b| (a.0.0.cmp(&b.0.0)).then(b.1.depth.total_cmp(&a.1.depth)));
        touched.dedup_by_key(|((body, _), _)| *body);
        for ((body, mass), contact) in touched.drain(..) {
            let rise = contact.normal.dot(pusher.up);
            let Some(mut forces) = forces.get_mut(body).ok().filter(|_| rise < STEEPEST_TREAD)
            else {
                continue;
            };
            let away = (pusher.up * rise.max(0.0) - contact.normal).normalize();
            let speed = forces.linear_velocity().dot(away);
            let wanted = settings.push_speed * pusher.wish.dot(away).max(0.0);
            let most = settings.strength * simulation.dt() + settings.mass * (-speed).max(0.0);
            let impulse = (mass * (wanted - speed)).min(most);
            if impulse > 0.0 && wanted.is_finite() {
                forces.apply_linear_impulse(away * impulse);
            }
        }
    }
}
