use super::*;

/// A column whose top is 128 up, ahead of the start.
const LIFT: Corners = [[100, -64, -8], [228, 64, 128]];
const CAR: Corners = [[1000, 1000, 0], [1064, 1032, 16]];

fn least(play: &Play) -> Vec3 {
    corners(play.world.thing(all(play, "platform")[0]).unwrap())[0]
}

fn corner(name: &str, keys: &str) -> String {
    point(&format!("path_corner targetname={name}; {keys}"))
}

#[test]
fn a_plat_waits_at_the_bottom_lifts_a_rider_and_goes_back_once_it_is_left() {
    for (keys, height, speed) in [("", 128.0, 150.0), ("height=100; speed=50", 100.0, 50.0)] {
        let mut play = play(&[block(&format!("func_plat {keys}"), LIFT)]);
        let bottom = [100.0, -64.0, -8.0 - height];
        assert_near(least(play.wait(1.0)), bottom, 0.01);
        play.go_to(metres([164.0, 0.0, 128.5 - height]))
            .wait(height / speed / 2.0);
        assert_near(units(play.feet()), [164.0, 0.0, 128.0 - height / 2.0], 8.0);
        assert_near(units(play.wait(8.0).feet()), [164.0, 0.0, 128.0], 0.5);
        assert_near(
            least(play.go_to(Vec3::ZERO).wait(3.2 + height / speed)),
            bottom,
            0.01,
        );
    }
}

#[test]
fn a_named_plat_stays_at_the_top_until_its_first_signal() {
    let mut play = play(&[
        block("func_plat targetname=a", LIFT),
        block(
            "trigger_multiple target=a",
            [[-300, -32, 0], [-200, 32, 64]],
        ),
    ]);
    assert_near(least(play.wait(5.0)), [100.0, -64.0, -8.0], 0.01);
    play.go_to(metres([-250.0, 0.0, 1.0]));
    assert_near(least(play.wait(2.0)), [100.0, -64.0, -136.0], 0.01);
}

#[test]
fn a_train_takes_its_least_corner_round_its_path_and_rests_where_it_is_told() {
    let mut play = play(&[
        block("func_train target=a", CAR),
        corner("a", "target=b; origin=0 100 0"),
        corner("b", "target=c; origin=0 200 0; wait=1"),
        corner("c", "target=b; origin=0 200 200"),
    ]);
    for (seconds, at) in [
        (0.0, [0.0, 100.0, 0.0]),
        (0.5, [0.0, 150.0, 0.0]),
        (1.4, [0.0, 200.0, 0.0]),
        (1.1, [0.0, 200.0, 100.0]),
        (2.5, [0.0, 200.0, 50.0]),
        (2.5, [0.0, 200.0, 100.0]),
    ] {
        assert_near(least(play.wait(seconds)), at, 2.0);
    }
}

#[test]
fn a_named_train_waits_for_a_signal_and_stops_at_the_end_of_its_path() {
    let mut play = play(&[
        block("func_train target=a; targetname=go; speed=200", CAR),
        block(
            "trigger_multiple target=go",
            [[-300, -32, 0], [-200, 32, 64]],
        ),
        corner("a", "target=b; origin=0 100 0"),
        corner("b", "origin=400 100 0"),
    ]);
    assert_near(least(play.wait(1.0)), [0.0, 100.0, 0.0], 0.01);
    play.go_to(metres([-250.0, 0.0, 1.0]));
    assert_near(least(play.wait(1.0)), [200.0, 100.0, 0.0], 7.0);
    assert_near(least(play.wait(4.0)), [400.0, 100.0, 0.0], 0.01);
}

#[test]
fn paths_and_numbers_that_make_no_sense_neither_hang_nor_leave_the_world() {
    let mut play = play(&[
        block("func_train target=a; speed=-5", CAR),
        block("func_train target=nowhere", CAR),
        block("func_plat height=nan; speed=1e300", CAR),
        block("func_bobbing height=1e9; speed=1e-9", CAR),
        block(
            "func_door lip=1e300; wait=1e300; targetname=x; target=x",
            CAR,
        ),
        block("trigger_multiple target=x; wait=1e-30", HERE),
        point("trigger_relay targetname=x; target=x"),
        point("func_door"),
        corner("a", "target=a; origin=0 100 0"),
    ]);
    play.wait(1.0);
    assert!((play.world.things()).all(|(_, thing)| thing.centre().is_finite()));
}

#[test]
fn a_rotating_brush_turns_about_the_axis_that_its_flags_name() {
    let bar = [[500, 500, 200], [700, 540, 220]];
    let brushes = brush(bar, "stone") + &brush([[492, 492, 192], [508, 508, 208]], "origin");
    for (flags, min, max) in [
        (1, [460.0, 500.0, 200.0], [500.0, 700.0, 220.0]),
        (1 | 2, [500.0, 300.0, 200.0], [540.0, 500.0, 220.0]),
        (1 | 4, [500.0, 480.0, 200.0], [700.0, 500.0, 240.0]),
        (1 | 8, [500.0, 500.0, 0.0], [520.0, 540.0, 200.0]),
    ] {
        let mut play = play(&[entity(
            &format!("func_rotating spawnflags={flags}"),
            &brushes,
        )]);
        let id = all(&play, "rotator")[0];
        // 100° a second.
        let found = corners(play.wait(0.9).world.thing(id).unwrap());
        assert_near(found[0], min, 1.0);
        assert_near(found[1], max, 1.0);
    }
}
