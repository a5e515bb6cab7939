//! A host that answers queries with geometry of its own.

use glam::{Vec3, vec3};
use traceur_collide::{Capsule, Contact, Hit, SolidId, Surface, TOLERANCE};
use traceur_motion::{Merged, Query, SKIN};

use super::Runner;
use crate::assert_near;
use crate::fixture::Site;

/// Everything below y = 0.
struct Bedrock;

const BEDROCK: SolidId = SolidId::Host(7);

impl Query for Bedrock {
    fn sweep(&self, capsule: Capsule, motion: Vec3) -> Option<Hit> {
        let gap = capsule.a.y - capsule.radius;
        let fraction = (gap / -motion.y).max(0.0);
        let point = (capsule.a + motion * fraction).with_y(0.0);
        let (normal, depth, surface) = (Vec3::Y, (-gap).max(0.0), Surface::default());
        (motion.y < 0.0 && fraction < 1.0).then_some(Hit {
            fraction,
            point,
            normal,
            face: normal,
            extent: 0.0,
            depth,
            solid: BEDROCK,
            surface,
        })
    }

    fn ray(&self, origin: Vec3, motion: Vec3) -> Option<Hit> {
        self.sweep(Capsule::sphere(origin, 0.0), motion)
    }

    fn contacts(&self, capsule: Capsule, report: &mut dyn FnMut(Contact)) {
        let depth = capsule.radius - capsule.a.y;
        if depth > TOLERANCE {
            report(Contact {
                point: capsule.a.with_y(0.0),
                normal: Vec3::Y,
                depth,
                solid: BEDROCK,
                surface: Surface::default(),
            });
        }
    }
}

#[test]
fn a_hosts_floor_and_a_scenes_step_make_one_world() {
    let scene = Site::default()
        .block([2.0, -1.0, -9.0], [4.0, 0.3, 9.0])
        .scene();
    let world = Merged(&scene, Bedrock);
    let mut runner = Runner::new(&world, vec3(0.0, -0.2, 0.0), 60.0);
    for (seconds, height, on_host) in [(1.0, 0.0, true), (2.0, 0.3, false), (2.0, 0.0, true)] {
        assert!(
            runner
                .run(Vec3::X, seconds)
                .iter()
                .all(|tick| tick.grounded)
        );
        assert_near!(runner.mover.position.y, height + SKIN, 0.001);
        assert_eq!(runner.mover.ground.unwrap().solid == BEDROCK, on_host);
    }
}
