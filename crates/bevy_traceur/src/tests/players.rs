use std::f32::consts::FRAC_PI_2;

use crate::*;
use bevy::prelude::*;
use traceur::motion::{Abilities, Buttons, Event};

use super::game::{Game, RATE, assert_near};

fn count(game: &Game) -> usize {
    game.app.world().resource::<Simulation>().players().count()
}

#[test]
fn players_come_and_go_and_each_has_its_own_input_and_events() {
    let mut game = Game::new(&[]);
    let facing_west =
        Transform::from_xyz(0.0, 0.01, 5.0).with_rotation(Quat::from_rotation_y(FRAC_PI_2));
    let player = game.get::<Player>().clone();
    let other = game.app.world_mut().spawn((player, facing_west)).id();
    game.ticks(10);
    let mut intent = game.app.world_mut().get_mut::<Intent>(other).unwrap();
    intent.movement = Vec2::Y;
    intent.hold(Buttons::JUMP);
    game.ticks(120);

    let place = game
        .app
        .world()
        .get::<Transform>(other)
        .unwrap()
        .translation;
    assert!(place.x < -5.0 && (place.z - 5.0).abs() < 0.01, "{place}");
    assert_eq!(game.get::<Motion>().position.xz(), Vec2::ZERO);
    let mut jumps = game
        .log()
        .events
        .iter()
        .filter(|it| matches!(it.event, Event::Jumped));
    assert!(game.jumps() > 0 && jumps.all(|jump| jump.player == other));

    assert_eq!(count(&game), 2);
    game.app.world_mut().despawn(other);
    game.ticks(1);
    assert_eq!(count(&game), 1);
    game.edit().remove::<Player>();
    game.ticks(1);
    assert_eq!(count(&game), 0);
}

#[test]
fn edits_apply_before_the_next_tick() {
    let mut game = Game::new(&[]);
    game.edit()
        .get_mut::<Motion>()
        .unwrap()
        .abilities
        .set(Abilities::JUMP, false);
    game.key(KeyCode::Space, true);
    game.ticks(1);
    assert!(game.get::<Motion>().mode.is_on_ground());
    game.edit().get_mut::<Motion>().unwrap().velocity = Vec3::Y * 30.0;
    game.ticks(1);
    assert_near(game.get::<Motion>().position.y, 30.0 / RATE, 0.03);
}

#[test]
fn a_second_is_as_many_ticks_as_the_rate() {
    let mut game = Game::new(&[]);
    (0..101).for_each(|_| game.frame(0.01));
    assert_eq!(game.log().states.len(), RATE as usize);
}
