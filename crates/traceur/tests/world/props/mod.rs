//! Loose props.

#![cfg(feature = "props")]

mod bodies;
mod carrying;
mod characters;
mod homes;

use std::sync::Arc;

use traceur::collide::{Aabb, Pose};
use traceur::glam::{Vec3, vec3};
use traceur::mechanism::{Common, Figure, Mechanism, classes};
use traceur::motion::Buttons;
use traceur::props::{GRAVITY, Prop};
use traceur::{Entity, Hue, Placing, ThingId, Who};

use crate::fixture::{FLOOR, Play, level};

/// The side of the default prop, in metres.
const SIDE: f32 = 0.6;

const RATES: [f32; 3] = [30.0, 60.0, 240.0];

fn on_floor_at(rate: f32, tables: &str) -> Play {
    Play::new(level(&format!("{FLOOR}{tables}")), "momentum", rate)
}

fn block(mechanism: impl Mechanism, base: [f32; 3], size: [f32; 3]) -> Entity {
    let pose = Pose::from_translation(base.into());
    Entity::with_figure(Arc::new(mechanism), pose, Figure::block(size.into(), None))
}

fn coloured(entity: Entity, hue: Hue) -> Entity {
    let colours = [hue].into_iter().collect();
    entity.with(Common {
        colours,
        ..Common::default()
    })
}

impl Play {
    fn add(&mut self, entity: Entity) -> ThingId {
        let id = self.world.spawn(entity);
        self.tick(0.0, Buttons::NONE);
        id
    }

    fn add_cube(&mut self, base: [f32; 3]) -> ThingId {
        self.add(Entity::new(Prop::default(), base.into()))
    }

    fn add_slab(&mut self, base: [f32; 3], size: [f32; 3]) -> ThingId {
        self.add(block(classes::Solid {}, base, size))
    }

    fn middle(&self, id: ThingId) -> Vec3 {
        self.world.thing(id).unwrap().centre()
    }

    /// The box round its corners.
    fn extent(&self, id: ThingId) -> Aabb {
        let thing = self.world.thing(id).unwrap();
        let pieces = thing.entity().figure().pieces.iter();
        let corners = pieces.flat_map(|piece| piece.triangles.as_flattened());
        Aabb::around(corners.map(|&corner| thing.pose().apply(corner)))
    }

    fn velocity_of(&self, id: ThingId) -> Vec3 {
        self.world.locate(Who::Thing(id)).unwrap().velocity
    }

    fn launch(&mut self, id: ThingId, velocity: Vec3) {
        let was = self.world.locate(Who::Thing(id)).unwrap();
        self.world.put(Who::Thing(id), Placing { velocity, ..was });
    }

    fn relocate(&mut self, id: ThingId, base: [f32; 3]) {
        let (was, position) = (self.world.locate(Who::Thing(id)).unwrap(), base.into());
        self.world.put(Who::Thing(id), Placing { position, ..was });
    }

    /// One tick in which a thing makes this motion.
    fn drive(&mut self, id: ThingId, motion: Pose) {
        let pose = self.world.thing(id).unwrap().pose().then(&motion);
        self.world.move_thing(id, pose);
        self.tick(0.0, Buttons::NONE);
    }

    fn ticks_in(&self, seconds: f32) -> usize {
        (seconds / self.world.dt()).round() as usize
    }

    #[track_caller]
    fn pick_up(&mut self, id: ThingId) -> &mut Self {
        self.look_at(self.middle(id)).press(Buttons::INTERACT);
        assert_eq!(self.world.held(self.id), Some(id));
        self.player().character.pitch = 0.0;
        self.wait(0.5)
    }
}

#[track_caller]
fn assert_within(found: Vec3, expected: Vec3, tolerance: f32) {
    let error = found.distance(expected);
    assert!(error <= tolerance, "{found} is {error} from {expected}");
}
