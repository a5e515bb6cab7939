//! The interact ray, buttons, levers, targets and plates.

use traceur::Who;
use traceur::combat::Damage;
use traceur::glam::Vec3;
use traceur::motion::Buttons;

use crate::fixture::Play;

const BUTTON: &str = "[[button]]\nat = [0, 1.4, -2]\nsends = 'a'\n";

#[test]
fn interact_works_only_the_nearest_thing_in_reach_that_no_solid_hides() {
    let behind = "[[button]]\nat = [0, 1.4, -2.6]\nsends = 'b'\n";
    let mut play = Play::on_floor(&format!("{behind}{BUTTON}"));
    assert!(play.world.usable(play.id, None).is_some());
    play.press(Buttons::INTERACT);
    assert_eq!(
        ["a", "b"].map(|name| play.world.is_held(name)),
        [true, false]
    );

    let mut play = Play::on_floor(&format!(
        "{BUTTON}[[box]]\nat = [0, 0, -1]\nsize = [2, 3, 0.01]"
    ));
    assert_eq!(play.world.usable(play.id, None), None);
    assert!(!play.press(Buttons::INTERACT).world.is_held("a"));

    // Its face is 1.8 m ahead of the origin.
    let mut play = Play::on_floor(BUTTON);
    assert!(
        !play
            .go_to([0.0, 0.0, 1.3])
            .press(Buttons::INTERACT)
            .world
            .is_held("a")
    );
    assert!(
        play.go_to([0.0, 0.0, 1.1])
            .press(Buttons::INTERACT)
            .world
            .is_held("a")
    );
}

#[test]
fn a_button_holds_for_its_wait_and_holding_the_key_presses_it_once() {
    let mut play = Play::on_floor(&format!("{BUTTON}wait = 2"));
    assert!(play.hold(1.9, 0.0, Buttons::INTERACT).world.is_held("a"));
    assert!(!play.hold(0.2, 0.0, Buttons::INTERACT).world.is_held("a"));
    assert_eq!(play.count("switched"), 2);

    let mut play = Play::on_floor(&format!("{BUTTON}once = true"));
    assert!(play.press(Buttons::INTERACT).wait(5.0).world.is_held("a"));
    assert!(play.world.is_at_rest());
}

#[test]
fn walking_into_a_button_presses_it_only_if_it_says_so() {
    for touch in [false, true] {
        let mut play = Play::on_floor(&format!(
            "[[button]]\nat = [0, 0, -2]\nsize = [2, 4, 0.2]\nsends = 'a'\ntouch = {touch}"
        ));
        assert_eq!(play.walk(0.8).world.is_held("a"), touch);
    }
}

#[test]
fn a_lever_stays_as_it_is_put() {
    let mut play = Play::on_floor("[[lever]]\nat = [0, 1, -2]\nsends = 'a'");
    assert!(play.press(Buttons::INTERACT).wait(5.0).world.is_held("a"));
    assert!(!play.press(Buttons::INTERACT).wait(5.0).world.is_held("a"));
}

#[test]
fn a_target_answers_to_a_shot_and_not_to_a_hand() {
    let mut play = Play::on_floor("[[target]]\nat = [0, 1.2, -2]\nsends = 'a'\nwait = 1");
    assert!(!play.press(Buttons::INTERACT).world.is_held("a"));
    let shot = Damage {
        amount: 1.0,
        ..Damage::default()
    };
    play.world.damage(Who::Thing(play.first("target").0), shot);
    assert!(play.wait(0.9).world.is_held("a"));
    assert!(!play.wait(0.2).world.is_held("a"));
}

#[test]
fn a_plate_is_held_only_while_someone_is_on_it() {
    let mut play = Play::on_floor("[[plate]]\nat = [0, 0, -3]\nsends = 'a'");
    assert!(!play.go_to([0.0, 0.0, -1.75]).wait(0.2).world.is_held("a"));
    assert!(play.go_to([0.0, 0.1, -3.0]).wait(2.0).world.is_held("a"));
    assert!(!play.hold(0.2, 0.0, Buttons::JUMP).world.is_held("a"));
    assert!(play.wait(1.0).world.is_held("a"));
    assert!(!play.go_to(Vec3::ZERO).wait(0.1).world.is_held("a"));
}
