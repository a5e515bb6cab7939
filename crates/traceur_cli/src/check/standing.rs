//! Whether someone could stand at a place.

use std::fmt;

use glam::Vec3;
use traceur::World;
use traceur::collide::{Capsule, Filter, Layers};
use traceur::level::COORDINATE_LIMIT_METRES;
use traceur::motion::Body;

/// What a place must have. A player may be teleported into the air, and an enemy's size may not be
/// that of the monster whose place it takes.
#[derive(Clone, Copy, PartialEq)]
pub enum Needs {
    Room,
    Floor,
    Both,
}

#[derive(Clone, Copy)]
pub enum Fault {
    InsideSolid,
    BelowKillPlane,
    OverNothing,
    Deadly,
}

impl Fault {
    /// What would be wrong if this body's feet were here.
    pub fn of(world: &World, body: &Body, feet: Vec3, needs: Needs) -> Option<Self> {
        let scene = world.scene();
        // Feet set on a slope or beside a stair overlap a little, and are eased out unnoticed.
        let slack = body.radius / 2.0;
        let core = Capsule::standing(
            feet + Vec3::Y * slack,
            Vec3::Y,
            body.radius - slack,
            body.height - 2.0 * slack,
        );
        let footing = Filter::only(Layers::SOLID | Layers::WATER | Layers::LADDER);
        let fall = Vec3::NEG_Y * (feet.y - world.kill_plane()).min(2.0 * COORDINATE_LIMIT_METRES);
        let whole = Capsule::standing(feet, Vec3::Y, body.radius, body.height);
        // A loose prop would fall too.
        let is_fixed = |key| {
            scene
                .get(key)
                .is_some_and(|it| !it.layers().meets(Layers::PROP))
        };
        let has_floor = || {
            let mut found = false;
            scene.passes(whole, fall, footing, |key| found |= is_fixed(key));
            found
        };
        if needs != Needs::Floor && scene.overlaps(core, Filter::only(Layers::SOLID)) {
            Some(Self::InsideSolid)
        } else if feet.y < world.kill_plane() {
            Some(Self::BelowKillPlane)
        } else {
            (needs != Needs::Room && !has_floor()).then_some(Self::OverNothing)
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::InsideSolid => "is inside a solid",
            Self::BelowKillPlane => "is below the kill plane",
            Self::OverNothing => "is over nothing",
            Self::Deadly => "kills the player at once",
        })
    }
}
