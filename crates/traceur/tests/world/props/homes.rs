//! Going back to where they began.

use traceur::Registry;

use super::*;

const HOME: [f32; 3] = [5.0, 0.0, 0.0];
const AWAY: [f32; 3] = [9.0, 0.0, 0.0];

fn impatient(base: [f32; 3]) -> Entity {
    let prop = Prop {
        return_after: 2.0,
        ..Prop::default()
    };
    Entity::new(prop, base.into())
}

fn standing_at(base: [f32; 3]) -> Vec3 {
    Vec3::from(base) + Vec3::Y * SIDE / 2.0
}

#[test]
fn a_displaced_prop_goes_home_once_it_has_lain_idle_for_its_time() {
    for rate in RATES {
        let mut play = on_floor_at(rate, "");
        let cube = play.add(impatient(HOME));
        play.wait(1.5).relocate(cube, AWAY);
        assert_within(play.wait(1.9).middle(cube), standing_at(AWAY), 0.01);
        assert_within(play.wait(0.2).middle(cube), standing_at(HOME), 0.01);
        assert_eq!(play.wait(5.0).count("returned"), 1);
    }
}

#[test]
fn one_that_is_inactive_held_stood_on_or_told_never_to_return_stays_away() {
    let never = Prop {
        return_after: 0.0,
        ..Prop::default()
    };
    type Keep = fn(&mut Play, ThingId);
    let cases: [(Entity, Keep); 4] = [
        (coloured(impatient(HOME), Hue::Red), |play, _| {
            play.world.set_colour(None, None);
        }),
        (impatient(HOME), |play, cube| {
            play.go_to([9.0, 0.0, 2.0]).pick_up(cube);
        }),
        (impatient(HOME), |play, _| {
            play.go_to([9.0, 1.0, 0.0]);
        }),
        (Entity::new(never, HOME.into()), |_, _| {}),
    ];
    for (index, (entity, keep)) in cases.into_iter().enumerate() {
        let mut play = Play::on_floor("");
        play.world.set_colour(Some(Hue::Red), None);
        let cube = play.add(entity);
        play.relocate(cube, AWAY);
        keep(&mut play, cube);
        assert!(play.wait(5.0).middle(cube).x > 8.0, "{index}");
    }
}

#[test]
fn props_on_a_plate_stay_and_hold_it_down_only_while_they_are_active() {
    let mut play = Play::on_floor("");
    play.world.set_colour(Some(Hue::Red), None);
    let class = Registry::default().mechanisms;
    let plate = class.get("plate").unwrap().example.clone();
    let pose = Pose::from_translation(AWAY.into());
    let plate = play.add(Entity::with_figure(plate, pose, Figure::default()));
    let cubes = [1.0, 2.0].map(|height| {
        let cube = play.add(coloured(impatient([5.0, 0.0, height]), Hue::Red));
        play.relocate(cube, [9.0, height, 0.0]);
        cube
    });
    assert_eq!(play.wait(6.0).count("returned"), 0);
    assert!(play.middle(cubes[1]).y > SIDE && play.world.thing(plate).unwrap().is_on());
    play.world.set_colour(None, None);
    assert!(!play.wait(1.0).world.thing(plate).unwrap().is_on());
}

#[test]
fn one_that_leaves_the_world_returns_at_once() {
    let mut play = Play::on_floor("");
    let cube = play.add_cube(HOME);
    play.relocate(cube, [300.0, 0.0, 0.0]);
    let fall = (2.0 * (SIDE / 2.0 - play.world.kill_plane()) / GRAVITY).sqrt();
    assert_eq!(play.wait(fall - 0.05).count("returned"), 0);
    assert_within(play.wait(0.1).middle(cube), standing_at(HOME), 0.01);
}

#[test]
fn falling_into_place_and_riding_a_platform_are_not_being_displaced() {
    let mut play = Play::on_floor("");
    let platform = play.add_slab([20.0, 1.0, 0.0], [3.0, 0.2, 3.0]);
    let rider = play.add(impatient([20.0, 1.2, 0.0]));
    play.add(impatient([5.0, 3.0, 0.0]));
    for _ in 0..360 {
        play.drive(platform, Pose::from_translation(Vec3::X / 60.0));
    }
    assert_eq!(play.count("returned"), 0);
    play.relocate(rider, AWAY);
    assert_within(
        play.wait(2.5).middle(rider),
        standing_at([26.0, 1.2, 0.0]),
        0.1,
    );
}

#[test]
fn one_that_a_solid_closes_over_goes_home_or_waits_there() {
    let mut play = Play::on_floor("");
    let cube = play.add_cube(HOME);
    play.wait(1.0).relocate(cube, AWAY);
    play.add(coloured(block(classes::Solid {}, AWAY, [2.0; 3]), Hue::Red));
    play.add(coloured(
        block(classes::Solid {}, HOME, [2.0; 3]),
        Hue::Blue,
    ));
    for hue in [Hue::Red, Hue::Blue] {
        play.wait(1.0).world.set_colour(Some(hue), None);
        assert_within(play.wait(0.2).middle(cube), standing_at(HOME), 0.01);
    }
    assert_eq!(play.count("returned"), 1);
}
