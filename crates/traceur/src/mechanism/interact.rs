//! The interact and colour buttons.

use traceur_collide::Layers;
use traceur_motion::{Buttons, Merged, Query};

use super::{Cause, ThingId, turn};
use crate::combat::Damage;
use crate::{Host, PlayerId, Who, World};

/// How far from the eye a player can use things, in metres.
pub const REACH: f32 = 3.0;

impl World {
    /// The thing that the interact button would work: the nearest in view, if it is usable.
    pub fn usable(&self, id: PlayerId, host: Host) -> Option<ThingId> {
        let player = self.player(id)?;
        let mut own = self.query(id);
        // A prop that has just been let go blocks nobody, but can be caught.
        own.filter.layers = own.filter.layers | Layers::PROP;
        let hit = Merged(own, host).ray(player.eye(), player.character.looking() * REACH)?;
        let Some(Who::Thing(thing)) = self.owner(hit.solid) else {
            return None;
        };
        let entity = self.thing(thing)?.entity();
        entity.mechanism().usable(&entity.common).then_some(thing)
    }
}

/// Sees to a player who has pressed one of those buttons, or has fallen out of the world.
pub(crate) fn attend(world: &mut World, id: PlayerId, host: Host) {
    let Some(player) = world.player(id) else {
        return;
    };
    let (by, at) = (Some(Who::Player(id)), player.character.position);
    let interacts = player.pressed(Buttons::INTERACT);
    if player.pressed(Buttons::COLOUR) && !player.colours.is_empty() {
        world.set_colour(player.colours.after(world.colour()), by);
    }
    if interacts {
        let (target, held) = (world.usable(id, host), world.held(id));
        if let Some(target) = target {
            let cause = held.map_or(Cause::Used, Cause::Offered);
            turn::react(world, target, cause, by, host);
        }
        if held.is_some() {
            world.release(id);
        }
    }
    if at.y < world.kill_plane() {
        let fall = Damage {
            amount: f32::INFINITY,
            at,
            ..Damage::default()
        };
        world.damage(Who::Player(id), fall);
    }
}
