//! Props go back to where they began, so that no puzzle is left unsolvable.

use glam::Vec3;
use serde::{Deserialize, Serialize};
use traceur_collide::{Filter, Layers, Pose, SolidId, SolidKey};

use super::body::{self, Body};
use super::{Event, announce};
use crate::mechanism::Mechanism;
use crate::mechanism::classes::{LOAD_HEIGHT, Plate};
use crate::{Who, World};

/// A prop within this many metres of home is not displaced.
const NEARBY: f32 = 0.25;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Home {
    /// Where it first came to rest by itself, on that floor. So one that is placed in the air is
    /// not displaced by falling, nor one on a platform by riding.
    berth: Option<(SolidKey, Pose)>,
    /// Whether anyone has moved it since it was last at home.
    pub disturbed: bool,
    /// For how many seconds it has been left alone.
    pub idle: f32,
}

impl Home {
    pub fn disturb(&mut self) {
        (self.disturbed, self.idle) = (true, 0.0);
    }
}

fn pose(body: &Body, world: &World) -> Pose {
    let berth = body.home.berth;
    let berth = berth.and_then(|(floor, on)| Some(on.then(&world.scene.get(floor)?.pose())));
    berth.unwrap_or(body.thing(world).entity().pose)
}

fn is_displaced(body: &Body, world: &World) -> bool {
    let home = pose(body, world).apply(body.hull.centre);
    body.centre(world).distance(home) > NEARBY
}

/// Whether it rests on a plate, or is stacked on a prop that does.
fn is_on_plate(body: &Body, world: &World) -> bool {
    let mut found = false;
    for body in body.stack(world) {
        let around = body.bounds(world).grown(LOAD_HEIGHT);
        world
            .scene
            .near(around, Filter::only(Layers::SOLID), |solid, _| {
                if let Some(Who::Thing(id)) = world.owner(SolidId::Scene(solid))
                    && world
                        .thing(id)
                        .is_some_and(|thing| thing.entity().class() == Plate::CLASS)
                {
                    let mut occupants = world.mechanisms.sensors.occupants(id);
                    found |= occupants.any(|who| who == Who::Thing(body.id));
                }
            });
    }
    found
}

fn is_stood_on(body: &Body, world: &World) -> bool {
    let mut grounds = (world.players()).filter_map(|(_, player)| player.character.ground);
    grounds.any(|ground| ground.solid == SolidId::Scene(body.solid))
}

/// Counts a tick of idleness, and sends the prop home if it is due or has left the world.
pub fn tend(world: &mut World, index: usize) {
    let (body, dt) = (&world.props.0[index], world.dt());
    if !body.is_loose(world) {
        return;
    }
    if body.centre(world).y < world.kill_plane() {
        return send(world, index);
    }
    let (mut home, patience) = (body.home.clone(), body.settings(world).return_after);
    if home.berth.is_none() && !home.disturbed && body.is_settled() {
        home.berth = body.floor(world).and_then(|floor| {
            let frame = world.scene.get(floor)?.pose().inverse();
            Some((floor, body.thing(world).pose().then(&frame)))
        });
    }
    home.idle += dt;
    let due = home.idle >= patience;
    let goes = due && patience > 0.0 && is_displaced(body, world);
    let goes = goes && !is_on_plate(body, world) && !is_stood_on(body, world);
    home.idle *= f32::from(!due);
    world.props.0[index].home = home;
    if goes {
        send(world, index);
    }
}

/// Sees to a prop that a solid has closed over. At home there is nowhere better, so it waits.
pub fn rescue(world: &mut World, index: usize) {
    if is_displaced(&world.props.0[index], world) {
        return send(world, index);
    }
    let dt = world.dt();
    let body = &mut world.props.0[index];
    (body.velocity, body.spin, body.support) = (Vec3::ZERO, Vec3::ZERO, None);
    body.elapse(true, dt);
}

fn send(world: &mut World, index: usize) {
    let pose = pose(&world.props.0[index], world);
    let body = &mut world.props.0[index];
    (body.velocity, body.spin, body.falling) = (Vec3::ZERO, Vec3::ZERO, false);
    (body.home.disturbed, body.home.idle) = (false, 0.0);
    body::appear(world, index, pose);
    // Naming its floor lets it take up a platform's velocity at once.
    let body = &mut world.props.0[index];
    body.support = body.home.berth.map(|(floor, _)| floor);
    announce(world, index, None, Event::Returned);
}
