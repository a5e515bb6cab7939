//! Walkers that steer the real motor.

use std::sync::Arc;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use traceur::World;
use traceur::collide::Scene;
use traceur::glam::{Vec3, Vec3Swizzles, vec3};
use traceur::level::Level;
use traceur::motion::{Body, Mover};
use traceur::navigation::{Heading, Navigator, Spot, Walker};

use super::real_levels;
use super::{YARD, anywhere, block, generated, spot, world};

const SPEED: f32 = 6.0;
const DT: f32 = 1.0 / 60.0;

struct Trip {
    mover: Mover,
    walker: Walker,
}

impl Trip {
    fn new(feet: Vec3) -> Self {
        Self {
            mover: Mover::new(feet + Vec3::Y * 0.3),
            walker: Walker::default(),
        }
    }

    /// One tick toward `goal`, with `shove` added to the velocity.
    fn step(&mut self, navigator: &Navigator, scene: &Scene, goal: Spot, shove: Vec3) {
        let mover = &mut self.mover;
        self.walker.track(navigator, mover.position);
        let wish = match self.walker.steer(navigator, goal, 0) {
            Heading::Corner(aim) | Heading::Goal(aim) => (aim - mover.position).with_y(0.0),
            Heading::Unknown | Heading::NoPath => Vec3::ZERO,
        };
        let velocity = (wish / DT).clamp_length_max(SPEED) + shove;
        let fall = mover.ground.map_or(mover.velocity.y - 20.0 * DT, |_| 0.0);
        mover.velocity = (self.walker.confine(navigator, velocity * DT) / DT).with_y(fall);
        mover.advance(&navigator.mesh().body(), DT, scene);
    }

    fn is_at(&self, goal: Spot) -> bool {
        let offset = self.mover.position - goal.point;
        offset.xz().length() < 0.4 && offset.y.abs() < 0.9
    }
}

/// A navigator for each tick of the planning period.
fn navigators(mut world: World, body: &Body) -> Vec<Navigator> {
    let next = |_| {
        world.step(&[]);
        world.navigator(body)
    };
    (0..15).map(next).collect()
}

fn every_path_can_be_walked(level: Arc<Level>, body: Body) {
    let (scene, mut random) = (level.scene(), Pcg32::seed_from_u64(5));
    let navigators = navigators(World::new(level.clone(), 60.0), &body);
    let mesh = navigators[0].mesh();
    let trips = (0..100_000).filter_map(|_| {
        let [from, to] = [(); 2].map(|()| mesh.under(anywhere(&level, &mut random)));
        Some((from?, to?, navigators[0].path(from?, to?)?))
    });
    let trips: Vec<_> = trips
        .filter(|trip| trip.2.points.len() > 2)
        .take(40)
        .collect();
    assert_eq!(trips.len(), 40);
    for (from, to, path) in trips {
        let mut trip = Trip::new(from.point);
        let ticks = ((1.25 * path.length / SPEED + 1.0) / DT) as usize;
        let arrived = navigators.iter().cycle().take(ticks).any(|navigator| {
            trip.step(navigator, &scene, to, Vec3::ZERO);
            trip.is_at(to)
        });
        assert!(
            arrived,
            "at {} on {path:?}: {:?}",
            trip.mover.position, trip.walker
        );
    }
}

#[test]
fn every_path_can_be_walked_on_generated_levels() {
    (0..6).for_each(|seed| every_path_can_be_walked(generated(seed), Body::default()));
}

#[test]
fn every_path_can_be_walked_on_real_levels() {
    real_levels().for_each(|(level, body)| every_path_can_be_walked(level, body));
}

#[test]
fn a_jostled_walker_rounds_a_corner_beside_a_drop() {
    for yaw in [0.0_f32, 30.0, 45.0] {
        let legs = "box = [{ at = [0, -1, 5], size = [2, 1, 12] }, { at = [5, -1, 0], size = [12, 1, 2] }]";
        let world = world(&format!("[[group]]\nyaw = {yaw}\n{legs}"));
        let (scene, mut random) = (world.scene().clone(), Pcg32::seed_from_u64(0));
        let navigators = navigators(world, &Body::default());
        let (sine, cosine) = libm::sincosf(yaw.to_radians());
        let goal = spot(&navigators[0], [10.0 * cosine, 0.0, -10.0 * sine]);
        for _ in 0..20 {
            let mut trip = Trip::new(vec3(sine, 0.0, cosine) * 10.0);
            let arrived = navigators.iter().cycle().take(600).any(|navigator| {
                let [x, z] = [(); 2].map(|()| random.random_range(-12.0..12.0));
                trip.step(navigator, &scene, goal, vec3(x, 0.0, z));
                assert!(
                    trip.mover.position.y > -0.1,
                    "fell at {}",
                    trip.mover.position
                );
                trip.is_at(goal)
            });
            assert!(arrived, "{yaw}°: stuck at {}", trip.mover.position);
        }
    }
}

#[test]
fn a_crowd_plans_a_share_at_a_time_and_knows_nothing_until_then() {
    let world = world(&format!(
        "{YARD}{}",
        block("box", [0.0; 3], [10.0, 3.0, 1.0])
    ));
    let navigators = navigators(world, &Body::default());
    let goal = spot(&navigators[0], [0.0, 0.0, -5.0]);
    let mut crowd = [Walker::default(); 150];
    for (ticks, navigator) in (1..).zip(&navigators) {
        let headings = (0..).zip(&mut crowd).map(|(seat, walker)| {
            walker.track(navigator, Vec3::Z * 5.0);
            walker.steer(navigator, goal, seat)
        });
        let known = headings.filter(|&heading| heading != Heading::Unknown);
        assert_eq!(known.count(), 10 * ticks);
    }
}
