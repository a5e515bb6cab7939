//! Keeping to the ground, and leaving it.

use glam::{Mat3, Vec3, vec3};
use traceur_collide::{Pose, Scene};
use traceur_motion::SKIN;

use super::Runner;
use crate::assert_near;
use crate::fixture::{RATES, Site, heading};

#[test]
fn a_long_walk_keeps_its_gap_and_never_stalls() {
    for angle in [0.0, 20.0_f32] {
        let scene = Site::default().slope(angle).scene();
        let normal = Mat3::from_rotation_z(angle.to_radians()) * Vec3::Y;
        let mut runner = Runner::standing(&scene, Vec3::Y, 60.0);
        for count in 0..10_000 {
            let tick = runner.tick(heading(count as f32 * 0.11) * 8.0);
            assert!(tick.grounded);
            assert_near!(tick.advance() * 60.0, 8.0, 0.01);
            assert_near!((tick.feet + Vec3::Y * 0.4).dot(normal), 0.4 + SKIN, 0.0005);
        }
    }
}

#[test]
fn rounding_far_from_the_origin_does_not_wear_through_a_wall() {
    let (far, turn) = (
        vec3(3000.0, 0.0, -2000.0),
        Mat3::from_rotation_y(-31_f32.to_radians()),
    );
    let floor = Site::default().shaped([-9.0, -1.0, -9.0], [400.0, 0.0, 9.0], |corner| {
        turn * corner + far
    });
    let scene = floor
        .shaped([-9.0, 0.0, 0.0], [400.0, 4.0, 1.0], |corner| {
            turn * corner + far
        })
        .scene();
    let mut runner = Runner::standing(&scene, far + turn * Vec3::Z * -0.405, 240.0);
    for _ in 0..10_000 {
        let tick = runner.tick(heading(31.0) * 8.0);
        assert!(tick.grounded && runner.is_clear());
        assert_near!(tick.advance() * 240.0, 8.0, 0.5);
    }
}

#[test]
fn creeping_off_a_ledge_falls_without_hanging() {
    let scene = Site::default()
        .block([-9.0, -9.0, -9.0], [0.0, 0.0, 9.0])
        .scene();
    for rate in RATES {
        for past in [0.0, 0.1, 0.2, 0.27, 0.3, 0.39] {
            let mut runner = Runner::standing(&scene, Vec3::X * -0.1, rate);
            while runner.mover.position.x < past {
                assert!(runner.tick(Vec3::X * 0.2).moved.y < 1e-4);
            }
            // The edge bears the capsule while their contact is within the slope limit.
            let holds = past < 0.405 * 45_f32.to_radians().sin();
            let end = *runner.run(Vec3::ZERO, 2.0).last().unwrap();
            assert_eq!(
                (end.grounded, end.feet.y > -1.0),
                (holds, holds),
                "{past} m past at {rate} Hz"
            );
            if holds {
                runner.jump(5.0);
                assert_near!(runner.tick(Vec3::ZERO).moved.y, 5.0 / rate, 1e-4);
            }
        }
    }
}

#[test]
fn any_up_direction_walks_the_same_path() {
    let site = Site::floor()
        .block([1.0, 0.0, -9.0], [9.0, 0.3, 9.0])
        .block([3.0, 0.0, -9.0], [4.0, 3.0, 9.0]);
    let upright = Runner::new(&site.clone().scene(), Vec3::Y, 60.0).run(heading(20.0) * 5.0, 1.5);
    for axis in [Vec3::X, Vec3::Z, vec3(1.0, 2.0, 3.0).normalize()] {
        for angle in [90.0, 180.0, 37.0_f32] {
            let pose = Pose {
                rotation: Mat3::from_axis_angle(axis, angle.to_radians()),
                translation: vec3(5.0, -7.0, 11.0),
            };
            let mut scene = Scene::default();
            scene.insert(site.clone().solid().at(pose));
            let mut runner = Runner::new(&scene, pose.apply(Vec3::Y), 60.0);
            runner.mover.up = pose.rotation * Vec3::Y;
            for (turned, upright) in runner
                .run(pose.rotation * heading(20.0) * 5.0, 1.5)
                .iter()
                .zip(&upright)
            {
                assert_near!(turned.feet.distance(pose.apply(upright.feet)), 0.0, 0.005);
            }
        }
    }
}
