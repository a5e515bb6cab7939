//! Grabbing, carrying, dropping and throwing.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use traceur::motion::Input;

use super::*;
use crate::fixture::preset;

/// A thin wall across the way ahead, 4 m from the start.
const WALL: &str = "[[box]]\nat = [0, 0, -4]\nsize = [400, 400, 0.02]";

fn holding(mut play: Play) -> (Play, ThingId) {
    let cube = play.add_cube([0.0, 0.0, -1.5]);
    play.pick_up(cube);
    (play, cube)
}

#[test]
fn interact_grabs_what_is_in_reach_and_drops_it_again() {
    let (mut play, cube) = holding(Play::on_floor(""));
    let held = play.middle(cube);
    assert!(held.y > 1.0 && (-1.5..-0.9).contains(&held.z), "{held}");
    play.press(Buttons::INTERACT).wait(1.5);
    assert_within(play.middle(cube), held.with_y(SIDE / 2.0), 0.02);
    assert_eq!(play.world.held(play.id), None);
    assert_eq!((play.count("grabbed"), play.count("released")), (1, 1));
}

#[test]
fn what_is_far_walled_off_inactive_unportable_or_taken_cannot_be_grabbed() {
    let mut play = Play::on_floor("[[box]]\nat = [1, 0, 0]\nsize = [0.02, 3, 1]");
    let fixed = Prop {
        portable: false,
        ..Prop::default()
    };
    let ghost = coloured(Entity::new(Prop::default(), Vec3::Z * 2.0), Hue::Red);
    let props = [
        play.add_cube([0.0, 0.0, -4.0]),
        play.add_cube([2.0, 0.0, 0.0]),
        play.add(ghost),
        play.add(Entity::new(fixed, Vec3::X * -2.0)),
    ];
    for prop in props {
        play.look_at(play.middle(prop)).press(Buttons::INTERACT);
        assert_eq!(play.world.held(play.id), None);
    }
    let other = (play.world).spawn_player(preset("momentum"), Vec3::Z * -6.0, 0.0);
    assert!(play.world.grab(other, props[0]) && !play.world.grab(play.id, props[0]));
    assert!(!play.world.grab(other, props[1]), "hands hold one");
    play.world.despawn_player(other);
    assert!(play.world.grab(play.id, props[0]));
}

#[test]
fn it_keeps_its_place_in_the_hand_at_any_speed_and_through_a_teleport() {
    for rate in RATES {
        let (mut play, cube) = holding(Play::new(level(FLOOR), "blade", rate));
        let place = play.middle(cube) - play.feet();
        for tick in 0..play.ticks_in(1.0) {
            let dash = [Buttons::SPRINT, Buttons::DASH][usize::from(tick == 20)];
            play.tick(1.0, dash);
            assert_within(play.middle(cube) - play.feet(), place, 0.02);
        }
        play.go_to([150.0, 0.0, 150.0]).tick(0.0, Buttons::NONE);
        assert_within(play.middle(cube) - play.feet(), place, 0.02);
        play.wait(1.0);
        assert_eq!(play.world.held(play.id), Some(cube));
    }
}

#[test]
fn a_throw_flies_along_the_view_with_the_throwers_speed() {
    let (mut play, cube) = holding(Play::on_floor(""));
    play.walk(1.0).player().character.pitch = 30_f32.to_radians();
    play.tick(1.0, Buttons::THROW);
    let expected = vec3(0.0, 6.0, -7.0 - 12.0 * 0.75_f32.sqrt());
    assert_within(play.velocity_of(cube), expected, 0.01);
    assert_eq!((play.count("thrown"), play.world.held(play.id)), (1, None));
}

#[test]
fn no_thrashing_puts_a_held_prop_through_a_wall() {
    for (seed, rate) in RATES.into_iter().enumerate() {
        let floor = level(&format!("{FLOOR}{WALL}").replace("400", "2000"));
        let (mut play, cube) = holding(Play::new(floor, "blade", rate));
        let (mut random, mut input) = (Pcg32::seed_from_u64(seed as u64), Input::default());
        for tick in 0..500 {
            if tick % 5 == 0 {
                input = Input {
                    forward: 1.0,
                    right: random.random_range(-0.5..0.5),
                    yaw: random.random_range(-1.7..1.7),
                    pitch: random.random_range(-1.5..1.5),
                    buttons: Buttons::from_bits_retain(random.random_range(0..16)),
                };
            }
            play.world.step(&[(play.id, input)]);
            let least = play.extent(cube).min;
            assert!(least.z > -4.09 && least.y > -0.1, "{rate} {tick}: {least}");
        }
        assert_eq!(play.world.held(play.id), Some(cube), "{rate}");
    }
}

#[test]
fn dropped_against_a_wall_it_stays_on_this_side_and_can_be_picked_up_again() {
    for button in [Buttons::INTERACT, Buttons::THROW] {
        let (mut play, cube) = holding(Play::on_floor(WALL));
        let feet = play.walk(1.5).feet();
        assert!(feet.z < -3.55, "it kept the player from the wall");
        assert_within(play.press(button).wait(1.5).feet(), feet, 0.01);
        let least = play.extent(cube).min;
        assert!(least.z > -4.0 && least.y.abs() < 0.01, "{least}");
        play.pick_up(cube);
    }
}

#[test]
fn it_follows_round_a_corner_but_is_dropped_at_a_gap_too_small_for_it() {
    let doorway = "[[box]]\nat = [-5.5, 0, 3]\nsize = [10, 9, 0.2]\n\
        repeat = [{ count = 2, step = [11, 0, 0] }]";
    for (side, kept) in [(0.6, true), (1.4, false)] {
        let mut play = Play::on_floor(doorway);
        let cube = play.add(block(Prop::default(), [0.0, 0.0, -2.0], [side; 3]));
        play.pick_up(cube).hold(0.6, -1.0, Buttons::NONE);
        assert!(play.feet().z > 3.6);
        play.player().character.yaw = 90_f32.to_radians();
        play.walk(1.5);
        assert_eq!(play.world.held(play.id).is_some(), kept, "{side}");
        assert_eq!(play.middle(cube).z > 3.0, kept, "{side}");
    }
}

#[test]
fn a_prop_cannot_be_used_to_fly() {
    // Holding what one stands on, holding what is under that, and dropping and catching in the air.
    for (under, juggles) in [(false, false), (true, false), (false, true)] {
        let mut play = Play::new(level(FLOOR), "puzzle", 60.0);
        let board = play.add(block(Prop::default(), [0.0; 3], [2.0, 0.2, 2.0]));
        if under {
            play.add_cube([0.0, 0.2, 0.0]);
        }
        let start = play.go_to([0.0, 1.0, 0.0]).wait(1.0).feet().y;
        assert!(play.world.grab(play.id, board));
        play.player().character.pitch = -1.5;
        for tick in 0..600 {
            match (juggles, tick % 8) {
                (true, 0) => play.world.release(play.id),
                (true, 5) => assert!(play.world.grab(play.id, board) || tick < 8),
                _ => {}
            }
            let jump = [Buttons::JUMP, Buttons::NONE][tick % 2];
            let height = play.tick(f32::from(juggles), jump).feet().y;
            assert!(height < start + 1.4, "{under} {juggles}: {height}");
        }
    }
}

#[test]
fn it_stays_in_hand_while_inactive_and_hangs_where_it_is_dropped() {
    let mut play = Play::on_floor(WALL);
    play.world.set_colour(Some(Hue::Red), None);
    let red = coloured(Entity::new(Prop::default(), Vec3::Z * -1.5), Hue::Red);
    let cube = play.add(red);
    play.pick_up(cube).world.set_colour(Some(Hue::Blue), None);
    play.walk(1.5);
    assert_eq!(play.world.held(play.id), Some(cube));
    let held = play.middle(cube);
    assert!((-3.7..-3.6).contains(&held.z), "{held}");
    assert_within(
        play.press(Buttons::INTERACT).wait(1.0).middle(cube),
        held,
        0.01,
    );
    play.world.set_colour(Some(Hue::Red), None);
    assert!(play.wait(1.0).extent(cube).min.y < 0.01);
}

#[test]
fn a_wall_that_appears_on_it_or_before_it_does_not_take_it() {
    for (distance, depth) in [(0.8, 0.1), (1.2, 0.1), (1.8, 2.0), (0.0, 6.0)] {
        let (mut play, cube) = holding(Play::on_floor(""));
        let wall = block(classes::Solid {}, [0.0, 0.0, -distance], [9.0, 4.0, depth]);
        play.add(coloured(wall, Hue::Red));
        play.world.set_colour(Some(Hue::Red), None);
        play.wait(1.0).hold(1.5, -1.0, Buttons::NONE);
        assert_eq!(play.world.held(play.id), Some(cube), "{distance}");
        assert!(play.middle(cube).distance(play.feet()) < 2.0, "{distance}");
    }
}

#[test]
fn a_key_in_hand_unlocks_its_door_only_while_it_is_active() {
    for (shown, unlocks) in [(Hue::Red, true), (Hue::Blue, false)] {
        let mut play = Play::on_floor(
            "[[prop]]\nat = [0, 0, -1.5]\nkey = 'gold'\ncolours = 'red'\n\
             [[door]]\nat = [0, 0, -2.5]\nsize = [2, 3, 0.2]\nkey = 'gold'",
        );
        let key = play.world.props().next().unwrap().0;
        play.world.set_colour(Some(Hue::Red), None);
        play.pick_up(key).world.set_colour(Some(shown), None);
        play.press(Buttons::INTERACT);
        assert_eq!(play.count("door_opened"), usize::from(unlocks));
        assert_eq!(play.world.thing(key).is_none(), unlocks);
        assert_eq!(play.world.held(play.id), None);
    }
}

#[test]
fn the_bottom_of_a_stack_can_be_pulled_out() {
    let mut play = Play::on_floor("");
    let cubes = [0.0, SIDE].map(|height| play.add_cube([0.0, height, -2.5]));
    play.wait(1.0).pick_up(cubes[0]).wait(1.0);
    assert!(play.middle(cubes[0]).y > 1.0 && play.extent(cubes[1]).min.y < 0.01);
}
