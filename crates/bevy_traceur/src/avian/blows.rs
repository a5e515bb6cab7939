//! What shots, blasts and cuts do to dynamic bodies.

use std::cmp::Reverse;

use avian3d::prelude::*;
use bevy::{math::FloatOrd, prelude::*};
use traceur::{Event, EventKind::Combat, Who, combat};

use super::dynamic::Dynamic;
use crate::Simulation;

/// Bodies up to this mass, in kilograms, are given all of a blow's velocity.
const LIGHT: f32 = 10.0;

fn begins_a_blow(event: &Event) -> bool {
    use combat::Event::{Cut, Exploded, Impact};
    matches!(event.kind, Combat(Impact { .. } | Exploded { .. } | Cut))
}

pub(super) fn knock(simulation: Res<Simulation>, dynamic: Dynamic, mut forces: Query<Forces>) {
    let hit = |event: &Event| match (event.who, &event.kind) {
        (Who::Host(_), &Combat(combat::Event::Hurt { push, .. })) => {
            let (body, mass) = dynamic.body(simulation.entity(event.who)?)?;
            Some(((body, event.by), push * mass.min(LIGHT), event.at))
        }
        _ => None,
    };
    for blow in (simulation.events()).chunk_by(|_, next| !begins_a_blow(next)) {
        // One blow may reach several of a body's colliders. It counts once, where it is strongest.
        let mut hits: Vec<_> = blow.iter().filter_map(hit).collect();
        hits.sort_by_key(|&(whose, impulse, _)| (whose, Reverse(FloatOrd(impulse.length()))));
        hits.dedup_by_key(|&mut (whose, ..)| whose);
        for ((body, _), impulse, at) in hits {
            if let Ok(mut forces) = forces.get_mut(body) {
                forces.apply_linear_impulse_at_point(impulse, at);
            }
        }
    }
}
