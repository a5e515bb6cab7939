//! Nothing passes through anything, at any speed.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use traceur::World;
use traceur::collide::{Capsule, Contact, Hit, Scene, SolidId};
use traceur::level::Level;
use traceur::motion::Query;

use super::*;
use crate::fixture::real_level;

const SPEEDS: [f32; 5] = [3.0, 20.0, 59.0, 900.0, 100_000.0];

fn at_speed(speed: f32, from: Vec3, toward: Vec3) -> Firing {
    let mut order = firing("single", from, toward);
    order.projectile.speed = Some(speed);
    order
}

fn anywhere(random: &mut Pcg32) -> Vec3 {
    Vec3::from(random.random::<[f32; 3]>()) * 2.0 - 1.0
}

#[test]
fn a_thin_wall_or_a_body_stops_a_shot_at_its_surface() {
    for (rate, speed) in RATES
        .into_iter()
        .flat_map(|rate| SPEEDS.map(|speed| (rate, speed)))
    {
        let mut play = range(rate, &wall(3.0), "");
        let dummy = play.enemy_at("dummy", [20.0, 0.0, -1.5]);
        (play.world.scene_mut()).insert(slab(vec3(30.0, 1.0, -2.005), vec3(2.0, 2.0, 0.01)));
        for x in [10.0, 20.0, 30.0] {
            play.shoot(at_speed(speed, vec3(x, 1.0, 0.0), Vec3::NEG_Z));
        }
        let mut impacts = play.wait(1.1).impacts();
        impacts.sort_by(|a, b| a.1.x.total_cmp(&b.1.x));
        assert_eq!((impacts.len(), impacts[1].0), (3, dummy));
        for (impact, z) in impacts.iter().zip([-3.0, -1.5 + 0.4 + 0.1, -2.0]) {
            assert_near(impact.1.z, z, 0.005);
        }
    }
}

#[test]
fn no_shot_of_any_kind_leaves_a_closed_room() {
    // A box of two-sided faces with no thickness.
    let room = Aabb {
        min: Vec3::splat(-4.0),
        max: Vec3::splat(4.0),
    };
    let faces = room.triangles().map(|[a, b, c]| {
        let corners = [a, c, b].map(|Vec3 { x, y, z }| format!("v {x} {y} {z}\n"));
        corners.concat() + "f -3 -2 -1\n"
    });
    let level = Level::from_bytes("room.obj", faces.concat().as_bytes()).unwrap();
    let (level, mut random) = (Arc::new(level), Pcg32::seed_from_u64(1));
    for rate in [30.0, 240.0] {
        let mut world = World::new(level.clone(), rate);
        let corners = room.triangles().into_iter().flatten();
        let aims = corners
            .chain((0..600).map(|_| anywhere(&mut random)))
            .collect::<Vec<_>>();
        for (index, toward) in aims.into_iter().enumerate() {
            let mut order = at_speed(SPEEDS[index % 5], Vec3::ZERO, toward);
            order.pattern = PatternId::of("radial");
            order.projectile.gravity = [None, Some(10.0), Some(-900.0)][index % 3];
            order.projectile.acceleration = [None, Some(40.0)][index % 2];
            world.fire(order).unwrap();
        }
        for _ in 0..3 * rate as usize {
            world.step(&[]);
            let reach = |shot: traceur::combat::Flying| shot.position.abs().max_element();
            assert!(world.projectiles().all(|shot| reach(shot) <= 4.001));
        }
        assert_eq!(world.projectile_count(), 0);
    }
}

#[test]
fn on_a_real_level_no_step_crosses_a_wall() {
    let Some(path) = real_level("librequake/lq_e0m1.map") else {
        return;
    };
    let level = Arc::new(Level::load(&path).unwrap());
    let (scene, mut random) = (level.scene(), Pcg32::seed_from_u64(2));
    let mut world = World::new(level.clone(), 60.0);
    // Each has a shooter of its own, to know it by.
    let mut places = vec![level.start.position + Vec3::Y; 2000];
    for (number, &from) in places.iter().enumerate() {
        let mut order = at_speed(SPEEDS[number % 4], from, anywhere(&mut random));
        order.by = Who::Host(number as u64);
        world.fire(order).unwrap();
    }
    for _ in 0..120 {
        world.step(&[]);
        for shot in world.projectiles() {
            let Who::Host(number) = shot.by else { continue };
            let was = std::mem::replace(&mut places[number as usize], shot.position);
            let hit = Query::ray(&scene, was, shot.position - was);
            assert!(hit.is_none_or(|hit| hit.point.distance(shot.position) < 0.001));
        }
    }
}

#[test]
fn a_body_that_crosses_a_shot_within_one_tick_is_hit_unless_it_teleported() {
    for teleports in [false, true] {
        let mut play = range(30.0, "", "");
        play.world.set_characters_collide(false);
        play.go_to([0.0, 50.0, 0.0]).idle();
        play.shoot(at_speed(0.01, vec3(2.0, 51.0, 0.0), Vec3::Z))
            .idle();
        if teleports {
            play.go_to([4.0, 50.0, 0.0]);
        } else {
            play.player().character.velocity = Vec3::X * 120.0;
        }
        assert!(play.idle().feet().x > 3.0);
        assert_eq!(play.wounds(play.me()), if teleports { 0.0 } else { 10.0 });
    }
}

#[test]
fn a_thin_wall_that_rushes_at_a_shot_meets_it_where_it_should() {
    for (shot, wall) in [(20.0, 300.0), (900.0, 5.0), (1.0, 60.0), (50.0, -30.0)] {
        let mut play = range(60.0, "", "");
        let centre = |time: f32| SKY + Vec3::X * (10.005 - wall * time);
        let key = (play.world.scene_mut()).insert(slab(centre(0.0), vec3(0.01, 4.0, 4.0)));
        play.idle().shoot(at_speed(shot, SKY, Vec3::X));
        for tick in 1..40 {
            let pose = Pose::from_translation(centre(tick as f32 / 60.0));
            play.world.scene_mut().set_pose(key, pose);
            play.idle();
        }
        assert_near(play.impacts()[0].1.x, 10.0 * shot / (shot + wall), 0.01);
    }
}

#[test]
fn a_crowd_of_shots_hits_exactly_the_bodies_in_its_way() {
    // So many shots use the grid, and only geometry says which should hit.
    let (mut play, mut random) = (range(60.0, "", ""), Pcg32::seed_from_u64(3));
    play.go_to([150.0, 0.0, 0.0]);
    let places = (0..40).map(|at| vec3(at as f32 * 1.7 - 30.0, 0.0, -2.0 - (at % 7) as f32));
    let dummies: Vec<_> = places
        .map(|feet| (feet, play.enemy_at("dummy", feet)))
        .collect();
    let mut wanted = vec![0.0; dummies.len()];
    for index in 0..3000 {
        let x = random.random_range(-32.0..40.0);
        let miss = |feet: Vec3| (feet.x - x).abs() - 0.5;
        if dummies.iter().all(|dummy| miss(dummy.0).abs() > 0.001) {
            let mut order = at_speed(SPEEDS[1 + index % 4], vec3(x, 1.0, 0.0), Vec3::NEG_Z);
            order.projectile.damage = Some(1.0);
            play.shoot(order);
            if let Some(hit) = dummies.iter().position(|dummy| miss(dummy.0) < 0.0) {
                wanted[hit] += 1.0;
            }
        }
    }
    play.wait(0.6);
    assert_eq!(
        Vec::from_iter(dummies.iter().map(|dummy| play.wounds(dummy.1))),
        wanted
    );
}

/// A host's physics, in which everything is solid number 7.
struct Seven(Scene);

impl Query for Seven {
    fn sweep(&self, capsule: Capsule, motion: Vec3) -> Option<Hit> {
        let hit = Query::sweep(&self.0, capsule, motion)?;
        Some(Hit {
            solid: SolidId::Host(7),
            ..hit
        })
    }

    fn ray(&self, origin: Vec3, motion: Vec3) -> Option<Hit> {
        let hit = Query::ray(&self.0, origin, motion)?;
        Some(Hit {
            solid: SolidId::Host(7),
            ..hit
        })
    }

    fn contacts(&self, capsule: Capsule, report: &mut dyn FnMut(Contact)) {
        let solid = SolidId::Host(7);
        Query::contacts(&self.0, capsule, &mut |it| report(Contact { solid, ..it }));
    }

    fn shoves(&self, capsule: Capsule, report: &mut dyn FnMut(Contact)) {
        let solid = SolidId::Host(7);
        Query::shoves(&self.0, capsule, &mut |it| report(Contact { solid, ..it }));
    }
}

#[test]
fn a_hosts_solid_stops_all_shots_but_its_own_and_is_told_of_the_blow() {
    let cases = SPEEDS.map(|speed| (speed, 0.0, Who::World)).into_iter();
    for (speed, rush, by) in cases.chain([(3.0, 100.0, Who::World), (20.0, 0.0, Who::Host(7))]) {
        let (mut play, mut host) = (range(60.0, "", ""), Seven(Scene::default()));
        let key = host
            .0
            .insert(slab(SKY + Vec3::X * 2.5, vec3(0.01, 4.0, 4.0)));
        play.shoot(Firing {
            by,
            ..at_speed(speed, SKY, Vec3::X)
        });
        let mut blows = Vec::new();
        for tick in 1..60 {
            host.0.settle();
            let centre = SKY + Vec3::X * (2.5 - rush * tick as f32 / 60.0);
            host.0.set_pose(key, Pose::from_translation(centre));
            play.world.step_with(&[], &host);
            let events = play.world.events().iter();
            let hurts = events.filter(|event| event.kind.name() == "hurt");
            blows.extend(hurts.map(|event| (event.who, event.kind.clone())));
        }
        let hurt = Event::Hurt {
            amount: 10.0,
            push: Vec3::X,
        };
        let wanted = (by == Who::World).then_some((Who::Host(7), hurt.into()));
        assert_eq!(blows, Vec::from_iter(wanted), "{speed} {rush}");
    }
}
