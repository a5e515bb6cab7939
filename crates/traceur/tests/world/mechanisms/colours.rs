//! The colour world.

use traceur::Hue;
use traceur::glam::Vec3;
use traceur::motion::Buttons;

use super::assert_near;
use crate::fixture::{Play, preset};

const RED_WALL: &str = "[[box]]\nat = [0, 0, -3]\nsize = [20, 9, 2]\ncolours = 'red'\n";

fn show(play: &mut Play, hue: Hue) -> &mut Play {
    play.world.set_colour(Some(hue), None);
    play
}

#[test]
fn a_wall_is_solid_only_in_its_own_colour() {
    let mut play = Play::on_floor(RED_WALL);
    assert!(show(&mut play, Hue::Red).walk(2.0).feet().z > -1.7);
    assert!(show(&mut play, Hue::Blue).walk(2.0).feet().z < -6.0);
}

#[test]
fn an_inactive_thing_is_not_usable_and_notices_nobody() {
    let mut play = Play::on_floor(
        "[[lever]]\nat = [0, 1, -2]\nsends = 'lever'\ncolours = ['red', 'blue']
        [[trigger]]\nat = [0, 0, 0]\nsends = 'trigger'\ncolours = 'blue'",
    );
    let held = |play: &mut Play| ["lever", "trigger"].map(|name| play.world.is_held(name));
    assert_eq!(
        held(show(&mut play, Hue::Green).press(Buttons::INTERACT)),
        [false, false]
    );
    assert_eq!(
        held(show(&mut play, Hue::Blue).press(Buttons::INTERACT)),
        [true, true]
    );
    assert_eq!(held(show(&mut play, Hue::Red).wait(0.1)), [true, false]);
}

#[test]
fn the_player_cycles_only_the_colours_collected_so_far() {
    let mut play = Play::on_floor(
        "[[pickup]]\nat = [5, 0, 0]\nworld_colour = 'green'
        [[pickup]]\nat = [9, 0, 0]\nworld_colour = 'red'",
    );
    let cycle = |play: &mut Play| [(); 3].map(|_| play.press(Buttons::COLOUR).world.colour());
    assert_eq!(cycle(&mut play), [None; 3]);
    assert_eq!(
        cycle(play.go_to([5.0, 0.0, 0.0]).wait(0.1)),
        [Some(Hue::Green); 3]
    );
    assert_eq!(
        cycle(play.go_to([9.0, 0.0, 0.0]).wait(0.1)),
        [Hue::Red, Hue::Green, Hue::Red].map(Some)
    );
    assert_eq!(play.count("colour_changed"), 4);
}

#[test]
fn gates_and_switches_set_the_colour() {
    let mut play = Play::on_floor(
        "[[lever]]\nat = [0, 1, -2]\nsends = 'a'
        [[paint]]\nreceives = 'a'\nworld_colour = 'blue'
        [[colour_gate]]\nat = [9, 0, -3]\nworld_colour = 'yellow'",
    );
    assert_eq!(
        play.press(Buttons::INTERACT).world.colour(),
        Some(Hue::Blue)
    );
    assert_eq!(
        play.go_to([9.0, 0.0, 0.0]).walk(1.0).world.colour(),
        Some(Hue::Yellow)
    );
}

#[test]
fn solids_that_appear_round_a_player_are_open_to_that_player_alone_until_left() {
    // More of them than a collision filter can name.
    let mut play = Play::on_floor(&RED_WALL.repeat(4));
    let other = play
        .world
        .spawn_player(preset("momentum"), Vec3::new(5.0, 0.0, 0.0), 0.0);
    play.go_to([0.0, 0.0, -3.0]).wait(0.1);
    assert_near(
        show(&mut play, Hue::Red).wait(1.0).feet(),
        [0.0, 0.0, -3.0],
        0.01,
    );

    let inside = std::mem::replace(&mut play.id, other);
    assert!(play.walk(1.0).feet().z > -1.7);
    play.id = inside;
    assert!(play.walk(1.0).feet().z < -6.0);
    assert!(play.hold(3.0, -1.0, Buttons::NONE).feet().z < -4.3);
}

#[test]
fn a_floor_that_appears_in_mid_air_bears_the_player_and_drops_them_when_it_goes() {
    let mut play = Play::on_floor("[[box]]\nat = [0, 3, 0]\nsize = [4, 0.2, 4]\ncolours = 'blue'");
    play.go_to([0.0, 6.0, 0.0]).wait(0.3);
    assert_near(
        show(&mut play, Hue::Blue).wait(1.0).feet(),
        [0.0, 3.2, 0.0],
        0.01,
    );
    assert_near(show(&mut play, Hue::Red).wait(1.0).feet(), Vec3::ZERO, 0.01);
}
