//! Ladders.

use super::*;

const CLIMBERS: [&str; 4] = ["momentum", "blade", "platformer", "puzzle"];
const THICKNESSES: [f32; 4] = [0.03, 0.25, 0.5, 1.2];

/// A 6 m block whose front is at x = 3, with a ladder 1 m wide that rises to `top`.
fn tower(thickness: f32, top: f32) -> Scene {
    let site = Site::floor().block([3.0, 0.0, -99.0], [99.0, 6.0, 99.0]);
    with_volume(
        site,
        Layers::LADDER,
        [3.0 - thickness, 0.0, -0.5],
        [3.0, top, 0.5],
    )
}

fn half_way_up(preset: &str, thickness: f32, rate: f32) -> Run {
    let mut run = Run::new(preset, &tower(thickness, 6.0), rate);
    run.until(AHEAD, |character| character.position.y > 3.0);
    run.forget();
    run
}

#[test]
fn forward_climbs_over_the_top_onto_the_ledge() {
    for (preset, rate) in sweep(CLIMBERS) {
        for (thickness, top) in THICKNESSES
            .into_iter()
            .flat_map(|thickness| [5.85, 6.0, 6.5].map(|top| (thickness, top)))
        {
            let mut run = Run::new(preset, &tower(thickness, top), rate);
            run.until(AHEAD, |character| {
                character.ground.is_some() && character.position.x > 4.0
            });
            assert_eq!(run.modes()[..2], ["grounded", "climbing"], "{run}");
            assert!(
                run.modes().len() <= 4 && run.highest() < top.max(6.0) + 0.5,
                "{thickness} by {top} m, to {}; {run}",
                run.highest()
            );
        }
    }
}

#[test]
fn it_climbs_hangs_and_descends_at_its_speed() {
    let cases = [
        (AHEAD, 1.0),
        (AHEAD.facing(45.0), 1.0),
        (IDLE.stick(0.5, 0.0), 0.5),
        (IDLE, 0.0),
        (IDLE.stick(-1.0, 0.0), -1.0),
        (AHEAD.pitched(-45.0), -1.0),
    ];
    for (thickness, rate) in sweep(THICKNESSES) {
        for (input, lift) in cases {
            let mut run = half_way_up("momentum", thickness, rate);
            let from = run.position;
            run.hold(input, 1.0 / 3.0);
            assert!(
                run.position
                    .abs_diff_eq(from + Vec3::Y * lift * 4.5 / 3.0, 1e-3),
                "{input:?} {run}"
            );
        }
    }
}

#[test]
fn back_climbs_down_and_walks_away() {
    for (preset, rate) in sweep(CLIMBERS) {
        for thickness in THICKNESSES {
            let mut run = half_way_up(preset, thickness, rate);
            run.until(IDLE.stick(-1.0, 0.0), |character| {
                character.position.x < 0.0
            });
            assert_eq!(run.modes(), ["climbing", "grounded"], "{run}");
        }
    }
}

#[test]
fn stepping_off_the_top_backward_or_looking_down_climbs_down() {
    let ways = [
        IDLE.stick(-0.4, 0.0),
        IDLE.stick(-0.4, 0.0).pitched(-50.0),
        IDLE.stick(0.4, 0.0).facing(180.0).pitched(-50.0),
    ];
    for (preset, rate) in sweep(CLIMBERS) {
        for (thickness, input) in THICKNESSES
            .into_iter()
            .flat_map(|thickness| ways.map(|way| (thickness, way)))
        {
            let mut run = Run::new(preset, &tower(thickness, 6.0), rate).at([4.0, 6.0, 0.0]);
            run.until(input, |character| character.position.y < 2.0 * SKIN);
            run.hold(input, 0.2);
            let mut modes = run.modes();
            modes.retain(|&mode| mode != "airborne");
            assert!(
                modes == ["grounded", "climbing", "grounded"] && run.modes().len() <= 4,
                "{thickness} m; {run}"
            );
        }
    }
}

#[test]
fn a_jump_leaves_it_and_spends_no_other_jump() {
    for (preset, rate) in sweep(CLIMBERS) {
        for thickness in THICKNESSES {
            for (facing, course) in [(0.0, 180.0), (30.0, 150.0), (200.0, 200.0)] {
                let mut run = half_way_up(preset, thickness, rate);
                run.tick(IDLE.facing(facing).with(JUMP));
                let speed = run.tuning.climb.unwrap().jump_off;
                assert!(
                    run.velocity
                        .with_y(0.0)
                        .abs_diff_eq(heading(course) * speed, 1e-2),
                    "{thickness} m; {run}"
                );
                run.hold(AHEAD.facing(facing), 0.3);
                assert_eq!(
                    run.modes(),
                    ["airborne"],
                    "it is not taken hold of again at once; {run}"
                );
                assert_eq!(
                    ["jumped", "air_jumped", "wall_jumped"].map(|kind| run.count(kind)),
                    [1, 0, 0],
                    "{run}"
                );
            }
        }
    }
}

#[test]
fn strafing_off_its_side_falls() {
    for (thickness, rate) in sweep(THICKNESSES) {
        let mut run = half_way_up("momentum", thickness, rate);
        run.until_mode(IDLE.stick(0.0, 1.0), "grounded");
        assert_eq!(run.modes(), ["climbing", "airborne", "grounded"], "{run}");
    }
}

#[test]
fn it_catches_a_fall_and_leads_out_of_water() {
    for rate in RATES {
        let mut run = Run::new("puzzle", &tower(0.25, 6.0), rate)
            .at([2.4, 5.0, 0.0])
            .moving([0.0, -30.0, 0.0]);
        run.tick(AHEAD);
        assert_near!(run.velocity.y, 3.5, 1e-4, "{run}");

        let mut run = Run::new("puzzle", &tower(0.25, 6.0), rate);
        run.scene.insert(
            Site::default()
                .block([-9.0, 0.0, -9.0], [3.0, 3.0, 9.0])
                .solid()
                .on(Layers::WATER),
        );
        run.until(AHEAD, |character| character.position.x > 4.0);
        assert_eq!(run.modes(), ["swimming", "climbing", "grounded"], "{run}");
    }
}

#[test]
fn running_past_it_does_not_take_hold() {
    let mut run = Run::new("momentum", &tower(0.25, 6.0), 60.0).at([2.28, 0.0, -5.0]);
    run.hold(AHEAD.facing(90.0), 2.0);
    assert_eq!(run.modes(), ["grounded"], "{run}");
}
