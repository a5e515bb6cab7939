//! The navmeshes that enemies use.

use glam::Vec3;
use smallvec::SmallVec;
use traceur_motion::Body;

use super::{Definition, Turn};
use crate::World;
use crate::navigation::{Navigator, Spot};

/// How high a flyer's feet are over a path that it follows, in metres.
pub(super) const CRUISING_HEIGHT: f32 = 0.7;

/// About how many polygons a search may spread over in a tick, in each direction.
const POLYGONS_PER_TICK: f32 = 48.0;

/// The navmeshes that have been needed in one tick.
#[derive(Clone, Default)]
pub(super) struct Atlas(SmallVec<[Chart; 2]>);

/// One body's navmesh on one tick.
#[derive(Clone)]
pub(super) struct Chart {
    pub navigator: Navigator,
    pub tick: u64,
    body: Body,
    /// The level's area in plan, in square metres.
    area: f32,
    /// The last goal that was looked up, since a crowd is mostly after the same one.
    last: Option<(Vec3, Option<Spot>)>,
}

impl Atlas {
    pub fn chart(&mut self, world: &World, definition: &Definition, hovers: bool) -> &mut Chart {
        let body = mesh_body(definition, hovers);
        let known = self.0.iter().position(|chart| chart.body == body);
        let index = known.unwrap_or_else(|| {
            let size = world.level.bounds.max - world.level.bounds.min;
            self.0.push(Chart {
                navigator: world.navigator(&body),
                tick: world.tick,
                body,
                area: size.x * size.z,
                last: None,
            });
            self.0.len() - 1
        });
        &mut self.0[index]
    }
}

impl Chart {
    /// The floor at or below `goal`.
    pub fn under(&mut self, goal: Vec3) -> Option<Spot> {
        self.last.take_if(|(point, _)| *point != goal);
        let look_up = || (goal, self.navigator.mesh().under(goal));
        self.last.get_or_insert_with(look_up).1
    }

    /// How many ticks a search should be given to spread from one spot to another.
    pub fn lag(&self, from: Spot, to: Spot) -> u64 {
        let share = (from.point.distance_squared(to.point) / self.area).min(1.0);
        (share * self.navigator.mesh().polygons().len() as f32 / POLYGONS_PER_TICK) as u64
    }
}

/// The body whose navmesh an enemy uses. Most flyers fit wherever a walker does, and share its mesh.
fn mesh_body(definition: &Definition, hovers: bool) -> Body {
    let (body, usual) = (definition.body, Body::default());
    if !hovers {
        return body;
    }
    Body {
        radius: body.radius.max(usual.radius),
        height: (body.height + CRUISING_HEIGHT).max(usual.height),
        ..body
    }
}

/// Bakes the navmeshes that a kind of enemy needs, so that it is not done in the middle of a fight.
pub(super) fn prepare(world: &World, definition: &Definition) {
    for hovers in [false, true] {
        if !definition.rooted && definition.states.iter().any(|state| state.hovers == hovers) {
            world.navigator(&mesh_body(definition, hovers));
        }
    }
}

impl Turn<'_> {
    /// The navmesh that the enemy moves on, with the doors that are shut now.
    pub fn navigator(&self) -> Navigator {
        let hovers = self.definition.state(self.enemy().state).hovers;
        self.world.navigator(&mesh_body(self.definition, hovers))
    }
}
