//! Walls, wedges and creases.

use glam::{Mat3, Vec3, vec3};

use super::Runner;
use crate::assert_near;
use crate::fixture::{RATES, Site, heading};

#[test]
fn a_wall_takes_only_the_speed_into_it() {
    let scene = Site::floor()
        .block([-50.0, 0.0, 0.0], [50.0, 200.0, 1.0])
        .scene();
    for (rate, height) in RATES
        .into_iter()
        .flat_map(|rate| [(rate, 0.0), (rate, 100.0)])
    {
        for angle in [30.0, 20.0, 10.0, 5.0, 1.0, 0.1, 0.0_f32] {
            for tick in
                Runner::new(&scene, vec3(0.0, height, -0.405), rate).run(heading(angle) * 8.0, 1.0)
            {
                let speed = tick.advance() * rate;
                assert_near!(
                    speed,
                    8.0 * angle.to_radians().cos(),
                    0.04,
                    "{angle}° at {rate} Hz"
                );
                assert!(speed < 8.001 && tick.velocity.with_y(0.0).length() < 8.001);
                assert_eq!(tick.grounded, height == 0.0);
            }
        }
    }
}

#[test]
fn a_wedge_holds_still_and_lets_go_at_once() {
    for opening in [150.0, 120.0, 90.0, 30.0, 10.0_f32] {
        // The walls meet at the origin and open toward −x.
        let wall = |site: Site, side: f32| {
            let turn = Mat3::from_rotation_y(-side * opening.to_radians() / 2.0);
            site.shaped(
                [-30.0, 0.0, (-side).min(0.0)],
                [1.0, 3.0, (-side).max(0.0)],
                |corner| turn * corner,
            )
        };
        let scene = wall(wall(Site::floor(), 1.0), -1.0).scene();
        let apex = -0.405 / (opening.to_radians() / 2.0).sin();
        for (rate, speed, aim) in RATES
            .into_iter()
            .flat_map(|rate| [(rate, 8.0, 0.0), (rate, 30.0, 3.0), (rate, 1.0, -2.0)])
        {
            let mut runner = Runner::standing(&scene, Vec3::X * (apex - 0.5), rate);
            runner.run(heading(aim) * speed, 1.0);
            for tick in runner.run(heading(aim) * speed, 1.0) {
                assert!(
                    tick.moved.length() < 1e-4 && tick.grounded,
                    "{opening}° at {rate} Hz, {speed} m/s: {tick:?}"
                );
                assert_near!(tick.feet.x, apex, 0.01, "{opening}°");
            }
            assert_near!(
                runner.tick(Vec3::NEG_X * speed).advance() * rate,
                speed,
                0.01 * speed
            );
        }
    }
}

#[test]
fn a_trough_of_steep_faces_can_be_walked_along_and_jumped_from() {
    for (rate, tilt) in RATES
        .into_iter()
        .flat_map(|rate| [0.0, 0.5, -5.0, 5.0_f32].map(|tilt| (rate, tilt)))
    {
        let face = |site: Site, angle: f32| {
            let turn = Mat3::from_rotation_x(tilt.to_radians())
                * Mat3::from_rotation_z(angle.to_radians());
            site.shaped([-20.0, -2.0, -20.0], [20.0, 0.0, 20.0], |corner| {
                turn * corner
            })
        };
        let scene = face(face(Site::default(), 60.0), -70.0).scene();
        let mut runner = Runner::standing(&scene, vec3(0.3, 2.0, 0.0), rate);
        let ticks = runner.run(Vec3::Z * 8.0, 1.0);
        assert!(ticks.iter().all(|tick| tick.grounded));
        assert_near!(
            ticks.iter().map(|tick| tick.moved.z).sum(),
            8.0,
            0.01,
            "{tilt}° at {rate} Hz"
        );
        runner.jump(5.0);
        assert!(runner.tick(Vec3::ZERO).moved.y > 0.0);
    }
}

#[test]
fn a_ceiling_that_slopes_down_to_the_floor_stops_the_runner() {
    let tilt = Mat3::from_rotation_z(-10_f32.to_radians());
    let scene = Site::floor()
        .shaped([-20.0, 0.0, -50.0], [20.0, 1.0, 50.0], |corner| {
            tilt * corner + Vec3::Y * 2.0
        })
        .scene();
    for rate in RATES {
        let mut runner = Runner::standing(&scene, Vec3::NEG_X, rate);
        runner.run(heading(20.0) * 8.0, 1.0);
        for tick in runner.run(heading(20.0) * 8.0, 1.0) {
            assert!(
                tick.grounded && tick.moved.x.abs() < 1e-4 && tick.moved.y.abs() < 1e-4,
                "{tick:?}"
            );
            assert_near!(tick.moved.z * rate, 8.0 * heading(20.0).z, 0.03);
        }
        assert!(runner.is_clear());
    }
}

#[test]
fn no_speed_passes_a_thin_wall() {
    let walls = [
        Site::floor().block([5.0, 0.0, -90.0], [5.02, 9.0, 90.0]),
        Site::floor().grid([9, 90], |i, j| vec3(5.0, i, j)),
    ];
    for scene in walls.map(Site::scene) {
        for (speed, height, angle) in [
            (60.0, 0.0, 0.0),
            (60.0, 2.0, 40.0),
            (1000.0, 0.0, 3.0),
            (1000.0, 2.0, 0.0),
        ] {
            let ticks =
                Runner::new(&scene, Vec3::Y * height, 30.0).run(heading(angle) * speed, 0.5);
            assert!(ticks.iter().all(|tick| tick.feet.x < 4.6));
            assert_near!(ticks.last().unwrap().feet.x, 4.595, 0.001);
        }
    }
}
