//! Doors and keys.

use traceur::glam::Vec3;
use traceur::mechanism::Signal;
use traceur::motion::Buttons;

use super::{assert_near, at_every_rate};
use crate::fixture::Play;

/// 2 m wide and 3 m high, 2 m ahead.
const DOOR: &str = "[[door]]\nat = [0, 0, -2]\n";

#[test]
fn a_handle_opens_a_door_that_then_lets_the_player_through() {
    let mut play = Play::on_floor(DOOR);
    assert!(play.walk(1.0).feet().z > -1.5);
    play.press(Buttons::INTERACT).wait(1.1);
    assert_near(play.offset("door"), [0.0, 3.0, 0.0], 1e-5);
    assert!(play.walk(1.0).feet().z < -4.0);
    assert_eq!([play.count("door_opened"), play.count("locked")], [1, 0]);
    assert!(play.world.is_at_rest());
}

#[test]
fn a_swinging_door_turns_about_its_edge() {
    for mut play in at_every_rate(&format!("{DOOR}swing = 90\nswing_speed = 45")) {
        play.tick(0.0, Buttons::INTERACT).wait(1.0);
        let free_edge = |play: &Play| play.first("door").1.pose().apply(Vec3::X);
        let reach = 2.0 * std::f32::consts::FRAC_1_SQRT_2;
        assert_near(free_edge(&play), [reach - 1.0, 0.0, -2.0 - reach], 0.03);
        assert_near(free_edge(play.wait(1.5)), [-1.0, 0.0, -4.0], 1e-4);
    }
}

#[test]
fn a_second_slide_follows_the_first_after_a_pause() {
    let mut play = Play::on_floor(&format!(
        "{DOOR}slide = [0, 0, -1]\nthen = [2, 0, 0]\npause = 1\nspeed = 1"
    ));
    play.tick(0.0, Buttons::INTERACT);
    assert_near(play.wait(1.5).offset("door"), [0.0, 0.0, -1.0], 0.02);
    assert_near(play.wait(1.5).offset("door"), [1.0, 0.0, -1.0], 0.02);
    assert_near(play.wait(1.5).offset("door"), [2.0, 0.0, -1.0], 1e-4);
}

#[test]
fn a_door_is_open_while_its_signal_is_held_and_has_no_handle() {
    let mut play = Play::on_floor(&format!("{DOOR}receives = 'go'"));
    assert_eq!(
        play.press(Buttons::INTERACT).wait(0.5).offset("door").y,
        0.0
    );
    assert_near(
        play.send("go", Signal::On).wait(0.5).offset("door"),
        [0.0, 1.5, 0.0],
        0.01,
    );
    assert_eq!(play.send("go", Signal::Off).wait(0.7).offset("door").y, 0.0);
    assert_eq!(
        play.send("go", Signal::Pulse).wait(9.0).offset("door").y,
        3.0
    );
}

#[test]
fn a_wait_begins_once_the_door_is_open_and_a_toggle_shuts_at_the_next_pulse() {
    let mut play = Play::on_floor(&format!("{DOOR}receives = 'go'\nwait = 2"));
    assert_eq!(
        play.send("go", Signal::Pulse).wait(2.9).offset("door").y,
        3.0
    );
    assert_near(play.wait(0.6).offset("door"), [0.0, 1.5, 0.0], 0.11);

    let mut play = Play::on_floor(&format!("{DOOR}receives = 'go'\ntoggle = true"));
    assert_eq!(
        play.send("go", Signal::Pulse).wait(5.0).offset("door").y,
        3.0
    );
    assert_eq!(
        play.send("go", Signal::Pulse).wait(5.0).offset("door").y,
        0.0
    );
}

#[test]
fn a_door_that_starts_open_is_shut_by_its_signal() {
    let mut play = Play::on_floor(&format!("{DOOR}receives = 'go'\nstarts_open = true"));
    assert_eq!(play.offset("door").y, 3.0);
    assert_eq!(play.send("go", Signal::On).wait(2.0).offset("door").y, 0.0);
    assert_eq!(
        [play.count("door_opened"), play.count("door_closed")],
        [0, 1]
    );
}

#[test]
fn only_the_right_key_opens_a_door_and_only_then_is_it_spent() {
    let mut play = Play::on_floor(&format!(
        "{DOOR}key = 'gold'
        [[pickup]]\nat = [5, 0, 0]\nkey = 'silver'
        [[pickup]]\nat = [9, 0, 0]\nkey = 'gold'"
    ));
    let try_with = |play: &mut Play, x: f32| {
        play.go_to([x, 0.0, 0.0]).wait(0.1).go_to(Vec3::ZERO);
        play.press(Buttons::INTERACT).wait(1.5);
        (play.offset("door").y, play.player().keys.len())
    };
    assert_eq!(try_with(&mut play, 0.0), (0.0, 0));
    assert_eq!(try_with(&mut play, 5.0), (0.0, 1));
    assert_eq!([play.count("locked"), play.count("door_opened")], [2, 0]);
    assert_eq!(try_with(&mut play, 9.0), (3.0, 1));
    assert_eq!(&*play.player().keys[0], "silver");
    assert_eq!(
        ["locked", "unlocked", "door_opened"].map(|kind| play.count(kind)),
        [2, 1, 1]
    );
}

#[test]
#[cfg(feature = "props")]
fn a_carried_key_is_spent_only_at_its_own_door() {
    for (lock, opens) in [
        ("key = 'gold'", true),
        ("key = 'silver'", false),
        ("", false),
    ] {
        let mut play = Play::on_floor(&format!(
            "{DOOR}{lock}\n[[prop]]\nat = [1.5, 0, 0]\nsize = [0.3, 0.3, 0.3]\nkey = 'gold'"
        ));
        let key = play.first("prop").0;
        play.wait(0.2)
            .look_at([1.5, 0.15, 0.0])
            .press(Buttons::INTERACT);
        assert_eq!(play.world.held(play.id), Some(key));
        play.look_at([0.0, 1.6, -2.0])
            .wait(0.5)
            .press(Buttons::INTERACT)
            .wait(1.5);
        assert_eq!(play.offset("door").y > 2.9, opens, "{lock}");
        assert_eq!(play.world.thing(key).is_none(), opens, "{lock}");
        assert_eq!(play.world.held(play.id), None);
        assert_eq!(play.count("locked"), usize::from(lock.contains("silver")));
    }
}

#[test]
fn doors_that_share_a_name_open_as_one_for_one_key() {
    let leaf = |x: i32| {
        format!(
            "[[door]]\nat = [{x}, 0, -4]\nname = 'pair'\nkey = 'gold'\napproach = 1\nslide = [{}, 0, 0]\n",
            2 * x
        )
    };
    let mut play = Play::on_floor(&(leaf(-1) + &leaf(1)));
    play.player().keys = vec!["gold".into(), "gold".into()];
    assert!(play.walk(3.0).feet().z < -6.0);
    assert_eq!(
        ["locked", "unlocked", "door_opened"].map(|kind| play.count(kind)),
        [0, 1, 2]
    );
    assert_eq!(play.player().keys.len(), 1);
}

#[test]
fn an_automatic_door_stays_open_while_someone_is_near() {
    let mut play = Play::on_floor("[[door]]\nat = [0, 0, -4]\napproach = 2\nwait = 1");
    assert_eq!(play.wait(1.0).offset("door").y, 0.0);
    assert_eq!(play.go_to([0.0, 0.0, -2.5]).wait(6.0).offset("door").y, 3.0);
    assert_eq!(play.go_to(Vec3::ZERO).wait(2.2).offset("door").y, 0.0);
    assert_eq!(
        [play.count("door_opened"), play.count("door_closed")],
        [1, 1]
    );
}

#[test]
fn a_door_that_closes_on_someone_turns_back_and_shuts_once_they_have_gone() {
    let mut play = Play::on_floor(&format!("{DOOR}receives = 'go'"));
    play.send("go", Signal::On)
        .wait(1.1)
        .go_to([0.0, 0.0, -2.0])
        .send("go", Signal::Off);
    let heights: Vec<_> = (0..180)
        .map(|_| play.tick(0.0, Buttons::NONE).offset("door").y)
        .collect();
    assert!(heights.iter().all(|&height| height >= 1.8), "{heights:?}");
    assert!(heights[30..].contains(&3.0));
    assert_eq!(play.go_to(Vec3::ZERO).wait(3.0).offset("door").y, 0.0);
}

#[test]
fn leaves_that_all_hear_one_signal_need_memory_in_proportion_to_their_number() {
    let [few, many] = [40, 400].map(|count| {
        let mut play = Play::on_floor(&format!(
            "[[door]]\nat = [0, 0, -4]\nname = 'gate'\nreceives = 'open'
            repeat = [{{ count = {count}, step = [0, 0, -0.4] }}]"
        ));
        let counted = allocation_counter::measure(|| _ = play.send("open", Signal::On));
        assert_eq!(play.count("door_opened"), count);
        counted.bytes_total
    });
    assert!(many < 20 * few, "{few} and {many} bytes");
}
