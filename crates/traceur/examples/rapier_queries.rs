//! A character in a world that Rapier holds, with no Bevy and no Traceur level.
//!
//! `traceur_motion` asks three questions of its surroundings. Any physics engine can answer them.

use rapier3d::parry::query::{self, ShapeCastOptions};
use rapier3d::prelude as rapier;
use traceur_motion::collide::{Capsule, Contact, Hit, SolidId, Surface, TOLERANCE};
use traceur_motion::glam::Vec3;
use traceur_motion::{Character, Input, Query, Tuning};

struct Physics(rapier::PhysicsWorld);

impl Physics {
    /// Rapier's queries meet sensors too, unless they are told not to.
    fn queries(&self) -> rapier::QueryPipeline<'_> {
        (self.0).query_pipeline_with_filter(rapier::QueryFilter::default().exclude_sensors())
    }
}

// Rapier is on another version of glam.
fn theirs(vector: Vec3) -> rapier::Vector {
    vector.to_array().into()
}

fn ours(vector: rapier::Vector) -> Vec3 {
    vector.to_array().into()
}

fn shape(capsule: Capsule) -> rapier::Capsule {
    rapier::Capsule::new(theirs(capsule.a), theirs(capsule.b), capsule.radius)
}

fn name(collider: rapier::ColliderHandle) -> SolidId {
    // Rapier gives a removed collider's index to the next, and only the generation tells them apart.
    let (index, generation) = collider.into_raw_parts();
    SolidId::Host(u64::from(generation) << 32 | u64::from(index))
}

fn hit(collider: rapier::ColliderHandle, fraction: f32, point: Vec3, normal: Vec3) -> Hit {
    Hit {
        fraction,
        point,
        normal,
        face: normal,
        extent: 0.0,
        depth: 0.0,
        solid: name(collider),
        surface: Surface::default(),
    }
}

impl Query for Physics {
    fn sweep(&self, capsule: Capsule, motion: Vec3) -> Option<Hit> {
        let options = ShapeCastOptions {
            // What the capsule already touches counts only if the motion leads into it.
            stop_at_penetration: false,
            ..ShapeCastOptions::with_max_time_of_impact(1.0)
        };
        // A thinner capsule is cast, so that it does not catch on a floor that it only grazes.
        let (origin, thinner) = (rapier::Pose::IDENTITY, shape(capsule.grown(-TOLERANCE)));
        let (collider, cast) =
            self.queries()
                .cast_shape(&origin, theirs(motion), &thinner, options)?;
        let normal = ours(cast.normal1);
        let fraction = cast.time_of_impact - TOLERANCE / normal.dot(motion).abs();
        Some(hit(
            collider,
            fraction.max(0.0),
            ours(cast.witness1),
            normal,
        ))
    }

    fn ray(&self, origin: Vec3, motion: Vec3) -> Option<Hit> {
        let ray = rapier::Ray::new(theirs(origin), theirs(motion));
        let (collider, cast) = self.queries().cast_ray_and_get_normal(&ray, 1.0, false)?;
        let fraction = cast.time_of_impact;
        Some(hit(
            collider,
            fraction,
            origin + motion * fraction,
            ours(cast.normal),
        ))
    }

    fn contacts(&self, capsule: Capsule, report: &mut dyn FnMut(Contact)) {
        let (origin, capsule) = (rapier::Pose::IDENTITY, shape(capsule));
        for (handle, collider) in self.queries().intersect_shape(origin, &capsule) {
            let found = query::contact(
                collider.position(),
                collider.shape(),
                &origin,
                &capsule,
                0.0,
            );
            if let Ok(Some(contact)) = found
                && -contact.dist > TOLERANCE
            {
                report(Contact {
                    point: ours(contact.point1),
                    normal: ours(contact.normal1),
                    depth: -contact.dist,
                    solid: name(handle),
                    surface: Surface::default(),
                });
            }
        }
    }
}

/// A floor, a sensor across the way, a step 0.3 m high from 4 m ahead, and a wall 10 m ahead.
fn yard() -> Physics {
    let mut world = rapier::PhysicsWorld::new();
    for (centre, [x, y, z]) in [
        ([0.0, -0.5, 0.0], [20.0, 0.5, 20.0]),
        ([0.0, 0.15, -8.0], [4.0, 0.15, 4.0]),
        ([0.0, 3.0, -10.5], [4.0, 3.0, 0.5]),
    ] {
        let block = rapier::ColliderBuilder::cuboid(x, y, z).translation(centre.into());
        world.insert_collider(block, None);
    }
    let gateway = rapier::ColliderBuilder::cuboid(4.0, 3.0, 0.5).sensor(true);
    world.insert_collider(gateway.translation([0.0, 3.0, -2.0].into()), None);
    // Queries find only the colliders that a step has seen.
    world.step();
    Physics(world)
}

/// Runs straight ahead for three seconds, and returns where that ends.
fn run() -> Vec3 {
    let (physics, tuning) = (yard(), Tuning::preset("momentum").expect("it is built in"));
    let mut character = Character::new(Vec3::Y, 0.0);
    let input = Input {
        forward: 1.0,
        ..Input::default()
    };
    for tick in 0..180 {
        let mut report = |event| println!("tick {tick}: {event:?}");
        character.step(&tuning, input, 1.0 / 60.0, &physics, &mut report);
    }
    character.position
}

fn main() {
    println!("came to rest at {:.2}", run());
}

#[test]
fn it_passes_the_sensor_climbs_the_step_and_stops_a_radius_from_the_wall() {
    let rest = run();
    assert!(rest.distance(Vec3::new(0.0, 0.3, -9.6)) < 0.03, "{rest}");
}

#[test]
fn a_collider_does_not_take_the_name_of_one_that_has_gone() {
    let Physics(mut world) = yard();
    let gone = world.insert_collider(rapier::ColliderBuilder::ball(1.0), None);
    world.remove_collider(gone);
    let new = world.insert_collider(rapier::ColliderBuilder::ball(1.0), None);
    assert_ne!(name(gone), name(new));
}
