//! A solid that takes a move back must not catch those who rode or followed that move.

use traceur_collide::{Capsule, Filter, Layers, SolidId, SolidKey};
use traceur_motion::{Body, Filtered, Merged, Mover};

use super::{Cause, ThingId};
use crate::{Host, Who, World};

impl World {
    /// Tells the thing that owns `solid`, if any does, that it has crushed somebody.
    pub(crate) fn blame(&mut self, solid: SolidId, crushed: Who) {
        if let Some(Who::Thing(thing)) = self.owner(solid) {
            self.tell(thing, Cause::Crushed, Some(crushed));
        }
    }
}

/// Brings everyone out of a thing that has just crushed someone, and so is back where it was.
pub(super) fn release(world: &mut World, id: ThingId, host: Host) {
    let Some(solid) = world.thing(id).and_then(|thing| thing.solid()) else {
        return;
    };
    let (scene, openings) = (&mut world.scene, &world.mechanisms.openings);
    let reach = scene.covered(solid);
    let mut retrace = |(key, body, mover): (SolidKey, Body, &mut Mover)| {
        if scene.covered(key).overlaps(reach) {
            let filter = Filter {
                open: &openings.to(key),
                ..Filter::only(Layers::SOLID)
            };
            mover.retrace(&body, &Merged(Filtered { scene, filter }, host));
            let capsule = Capsule::standing(mover.position, mover.up, body.radius, body.height);
            scene.set_capsule(key, capsule);
        }
    };
    for (_, player) in world.players.iter_mut() {
        retrace(player.moving_parts());
    }
    world.enemies.moving_parts().for_each(retrace);
}
