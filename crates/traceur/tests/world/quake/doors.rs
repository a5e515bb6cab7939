use super::*;

/// 16 thick, 96 wide and 128 tall, across the way ahead.
const DOOR: Corners = [[200, -48, 0], [216, 48, 128]];
const SHUT: [f32; 3] = [0.0; 3];
const RAISED: [f32; 3] = [0.0, 0.0, 120.0];

fn open_now() -> String {
    block("trigger_once target=a", HERE)
}

#[test]
fn a_door_goes_its_own_length_less_its_lip_the_way_of_its_angle() {
    for (keys, travel, speed) in [
        ("angle=-1", RAISED, 100.0),
        ("angle=-2; lip=28; speed=50", [0.0, 0.0, -100.0], 50.0),
        ("angle=90", [0.0, 88.0, 0.0], 100.0),
        ("angle=270; lip=-4", [0.0, -100.0, 0.0], 100.0),
        ("lip=0", [8.0, 0.0, 0.0], 100.0),
        ("angles=-90 0 0", RAISED, 100.0),
    ] {
        let mut play = play(&[
            block(&format!("func_door targetname=a; {keys}"), DOOR),
            open_now(),
        ]);
        let seconds = Vec3::from(travel).length() / speed;
        let half = travel.map(|part| part / 2.0);
        assert_near(door(play.wait(seconds / 2.0)), half, 4.0);
        assert_near(door(play.wait(seconds / 2.0 + 2.9)), travel, 0.01);
        assert_near(door(play.wait(seconds + 0.2)), SHUT, 0.01);
        let thing = play.world.thing(all(&play, "door")[0]).unwrap();
        assert_eq!(
            corners(thing),
            DOOR.map(|at| at.map(|part| part as f32).into())
        );
    }
}

#[test]
fn a_door_with_no_name_opens_within_sixty_units_and_stays_open_for_whoever_is_there() {
    let mut play = play(&[block("func_door angle=-1", DOOR)]);
    // The capsule's radius is 12.8 units or more.
    assert_near(
        door(play.go_to(metres([120.0, 0.0, 1.0])).wait(1.0)),
        SHUT,
        0.0,
    );
    assert_near(
        door(play.go_to(metres([130.0, 0.0, 1.0])).wait(9.0)),
        RAISED,
        0.01,
    );
    assert_near(door(play.go_to(Vec3::ZERO).wait(5.0)), SHUT, 0.01);
}

#[test]
fn a_named_door_only_shows_its_message_when_it_is_touched() {
    let mut play = play(&[block(
        "func_door angle=-1; targetname=a; message=Shut.",
        DOOR,
    )]);
    play.walk(1.5).press(Buttons::INTERACT).wait(1.0);
    assert_near(door(&play), SHUT, 0.0);
    assert_eq!(play.count("text"), 1);
}

#[test]
fn doors_that_touch_open_together_unless_they_ask_not_to() {
    for (flags, gap, opens) in [(0, 0, true), (4, 0, false), (0, 1, false)] {
        let other = [[200, 48 + gap, 0], [216, 400, 128]];
        let mut play = play(&[
            block(&format!("func_door angle=-1; spawnflags={flags}"), other),
            block("func_door angle=-1; targetname=a", DOOR),
            open_now(),
        ]);
        assert_near(
            door(play.wait(2.0)),
            if opens { RAISED } else { SHUT },
            0.01,
        );
    }
}

#[test]
fn flags_and_waits_start_a_door_open_toggle_it_or_leave_it_open() {
    for (keys, places) in [
        ("spawnflags=1", [RAISED, SHUT, RAISED, SHUT]),
        ("spawnflags=32", [SHUT, RAISED, RAISED, SHUT]),
        ("wait=-1", [SHUT, RAISED, RAISED, RAISED]),
    ] {
        let mut play = play(&[
            block(&format!("func_door angle=-1; targetname=a; {keys}"), DOOR),
            block("trigger_multiple target=a; wait=10", HERE),
        ]);
        for (seconds, place) in [0.0, 2.0, 6.0, 4.0].into_iter().zip(places) {
            assert_near(door(play.wait(seconds)), place, 0.01);
        }
    }
}

#[test]
fn a_pair_of_key_doors_takes_one_key_of_its_own_metal_and_stays_open() {
    for (flags, key, opens) in [(16, 1, true), (8, 2, true), (16, 2, false), (8, 1, false)] {
        let keys = format!("func_door angle=-1; spawnflags={flags}");
        let mut play = play(&[
            block(&keys, [[200, -48, 0], [216, 0, 128]]),
            block(&keys, [[200, 0, 0], [216, 48, 128]]),
            point(&format!("item_key{key} origin=60 0 24")),
            point(&format!("item_key{key} origin=100 0 24")),
        ]);
        play.walk(1.0).go_to(Vec3::ZERO).wait(8.0);
        for leaf in all(&play, "door") {
            assert_near(moved(&play, leaf), if opens { RAISED } else { SHUT }, 0.01);
        }
        assert_eq!(play.player().keys.len(), if opens { 1 } else { 2 });
    }
}

#[test]
fn the_later_games_have_their_own_defaults_and_no_key_flags() {
    let keys = "func_door angle=-1; spawnflags=8";
    let mut second = play_in(QUAKE2, &[block(keys, DOOR)]);
    assert_near(
        door(second.go_to(metres([150.0, 0.0, 1.0])).wait(1.3)),
        RAISED,
        0.01,
    );
    let mut third = play_in(QUAKE3, &[block(keys, DOOR)]);
    assert_near(
        door(third.go_to(metres([150.0, 0.0, 1.0])).wait(0.4)),
        RAISED,
        0.01,
    );
}

#[test]
fn a_door_with_health_opens_to_a_shot_and_fires_its_target() {
    let mut play = play(&[
        block("func_door angle=-1; health=1; target=b", DOOR),
        block(
            "func_door angle=-1; targetname=b",
            [[200, 200, 0], [216, 296, 128]],
        ),
    ]);
    assert_near(door(play.walk(1.5)), SHUT, 0.0);
    shoot(&mut play, metres([200.0, 0.0, 50.0]));
    play.wait(1.5);
    for leaf in all(&play, "door") {
        assert_near(moved(&play, leaf), RAISED, 0.01);
    }
}

#[test]
fn a_closing_door_hurts_whoever_it_lands_on_and_turns_back() {
    let over = [[-48, -48, 0], [48, 48, 128]];
    let mut play = play(&[
        block(
            "func_door angle=-1; targetname=a; spawnflags=1; dmg=7",
            over,
        ),
        open_now(),
    ]);
    assert_near(door(play.wait(2.2)), RAISED, 0.01);
    assert_eq!(play.player().health.current, 93.0);
}

#[test]
fn a_secret_door_steps_aside_rests_and_slides_ahead() {
    // Facing north, its right is east.
    for (keys, aside, ahead) in [
        ("", [16.0, 0.0, 0.0], 96.0),
        ("spawnflags=2", [-16.0, 0.0, 0.0], 96.0),
        (
            "spawnflags=4; t_width=25; t_length=50",
            [0.0, 0.0, -25.0],
            50.0,
        ),
    ] {
        let mut play = play(&[block(&format!("func_door_secret angle=90; {keys}"), DOOR)]);
        shoot(&mut play, metres([200.0, 0.0, 50.0]));
        assert_near(door(play.wait(0.9)), aside, 0.01);
        assert_near(door(play.wait(3.0)), [aside[0], ahead, aside[2]], 0.01);
        assert_near(door(play.wait(8.0)), SHUT, 0.01);
    }
    let mut named = play(&[
        block("func_door_secret angle=90; targetname=a", DOOR),
        point("monster_dog origin=0 3000 24"),
    ]);
    shoot(&mut named, metres([200.0, 0.0, 50.0]));
    assert_near(door(named.wait(1.0)), SHUT, 0.0);
}

#[test]
fn a_button_goes_in_when_touched_fires_and_comes_back_unless_it_waits_for_ever() {
    for (wait, rest) in [(0, 0.0), (-1, 12.0)] {
        let mut play = play(&[
            block(&format!("func_button target=a; wait={wait}"), DOOR),
            block(
                "func_door angle=-1; targetname=a",
                [[0, 200, 0], [16, 296, 128]],
            ),
        ]);
        let button = all(&play, "button")[0];
        play.walk(1.2).go_to(Vec3::ZERO);
        assert_near(moved(&play, button), [12.0, 0.0, 0.0], 0.01);
        assert_near(door(play.wait(2.0)), RAISED, 0.01);
        assert_near(moved(&play, button), [rest, 0.0, 0.0], 0.01);
    }
}

#[test]
fn a_rotating_door_swings_about_its_origin_brush() {
    let brushes = brush(DOOR, "stone") + &brush([[200, 40, 0], [216, 56, 16]], "origin");
    let mut play = play_in(
        QUAKE2,
        &[
            entity("func_door_rotating targetname=a", &brushes),
            open_now(),
        ],
    );
    let id = all(&play, "door")[0];
    let [min, max] = corners(play.wait(1.5).world.thing(id).unwrap());
    assert_near(min, [208.0, 40.0, 0.0], 0.01);
    assert_near(max, [304.0, 56.0, 128.0], 0.01);
}
