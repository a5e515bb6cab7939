//! Floors and walls made of many pieces are as smooth as one.

use glam::{Vec3, vec3};
use traceur_motion::SKIN;

use super::Runner;
use crate::assert_near;
use crate::fixture::{RATES, Site, heading};

#[test]
fn a_floor_of_quads_or_boxes_costs_no_speed_or_height() {
    let quads = Site::default().grid([40, 40], |i, j| vec3(i, 0.0, j));
    let cells = (-2..34).flat_map(|i| (-2..34).map(move |j| (i as f32, j as f32)));
    let boxes = cells.fold(Site::default(), |site, (x, z)| {
        site.block([x, -1.0, z], [x + 1.0, 0.0, z + 1.0])
    });
    for scene in [quads.scene(), boxes.scene()] {
        for rate in RATES {
            for velocity in [0.5, 8.0, 30.0]
                .into_iter()
                .flat_map(|speed| [0.0, 1.0, 45.0, 77.0].map(|angle| heading(angle) * speed))
            {
                for tick in Runner::standing(&scene, Vec3::ZERO, rate).run(velocity, 1.0) {
                    assert!(tick.grounded, "{velocity} at {rate} Hz");
                    assert_near!(tick.feet.y, SKIN, 0.0005);
                    assert_near!(
                        tick.advance() * rate / velocity.length(),
                        1.0,
                        0.001,
                        "{velocity} at {rate} Hz"
                    );
                    assert_eq!(tick.velocity, velocity);
                }
            }
        }
    }
}

#[test]
fn a_rolling_floor_never_holds_the_runner_back() {
    for winding in [1.0, -1.0] {
        let height = |x: f32, z: f32| vec3(x, 0.2 * x.sin() * z.sin(), z);
        let scene = Site::default()
            .grid([70, 70], |i, j| height(0.5 * i, 0.5 * j * winding))
            .scene();
        for rate in RATES {
            for velocity in [8.0, 30.0]
                .into_iter()
                .flat_map(|speed| [0.0, 1.0, 30.0, 45.0, 135.0].map(|angle| heading(angle) * speed))
            {
                for tick in Runner::standing(&scene, vec3(0.3, 0.5, 1.5), rate).run(velocity, 1.0) {
                    assert!(tick.grounded, "{velocity} at {rate} Hz: {tick:?}");
                    assert_near!(
                        tick.advance() * rate / velocity.length(),
                        1.0,
                        0.01,
                        "{velocity} at {rate} Hz"
                    );
                }
            }
        }
    }
}

#[test]
fn a_wall_of_quads_or_boxes_keeps_a_steady_gap() {
    for turn in [0.0, 17.0, 45.0] {
        let (along, out) = (heading(turn), heading(turn + 90.0));
        let place = |local: Vec3| along * local.x + Vec3::Y * local.y + out * local.z;
        let quads = Site::floor().grid([70, 4], |i, j| place(vec3(i, j, 0.0)));
        let cells = (-2..70).flat_map(|i| (0..4).map(move |j| (i as f32, j as f32 * 0.6)));
        let boxes = cells.fold(Site::floor(), |site, (x, y)| {
            site.shaped([x, y, -1.0], [x + 1.0, y + 0.6, 0.0], place)
        });
        for scene in [quads.scene(), boxes.scene()] {
            for (rate, speed) in RATES
                .into_iter()
                .flat_map(|rate| [(rate, 8.0), (rate, 30.0)])
            {
                let mut runner = Runner::standing(&scene, out * 0.5, rate);
                runner.run(heading(turn - 30.0) * speed, 0.1);
                for tick in runner.run(heading(turn - 30.0) * speed, 2.0) {
                    assert_near!(
                        tick.feet.dot(out),
                        0.4 + SKIN,
                        0.0005,
                        "{turn}° at {rate} Hz"
                    );
                    assert_near!(tick.feet.y, SKIN, 0.0005);
                    assert_near!(
                        tick.advance() * rate / speed,
                        30_f32.to_radians().cos(),
                        0.005,
                        "{turn}° at {rate} Hz"
                    );
                }
            }
        }
    }
}
