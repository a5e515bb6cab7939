use bevy::prelude::*;

use super::game::{Game, assert_near};
use crate::*;

#[test]
fn an_enemy_chases_is_teleported_changed_and_killed() {
    let mut game = Game::new(&[]);
    let place = Transform::from_xyz(0.0, 0.0, 10.0);
    let enemy = game.spawn((Enemy::new("grunt"), place, Animation::default()));
    game.ticks(60);
    assert!(game.place(enemy).z < 9.0);
    assert!(game.entity(enemy).get::<Animation>().unwrap().velocity.z < -1.0);
    assert_eq!(game.events("alerted")[0].by, Some(game.player));

    game.transform(enemy).translation = Vec3::X * 90.0;
    game.entity(enemy).insert(Enemy::new("spiral_turret"));
    game.ticks(60);
    assert_near(game.place(enemy).distance(Vec3::X * 90.0), 0.0, 0.02);
    let simulation = game.simulation();
    let kinds: Vec<_> = simulation
        .enemies()
        .map(|(_, it)| Some(it.kind()))
        .collect();
    assert_eq!(
        kinds,
        [simulation.definitions().enemy_named("spiral_turret")]
    );

    let player = game.player;
    game.entity(enemy).damage(f32::INFINITY, Some(player));
    game.ticks(1);
    let died = game.events("died")[0];
    assert_eq!((died.entity, died.by), (Some(enemy), Some(player)));
    assert!(!game.exists(enemy));
}

#[test]
fn enemies_attack_a_games_own_entity_only_if_it_is_of_another_team() {
    for (team, attacked) in [("villagers", true), ("enemies", false)] {
        let mut game = Game::new(&[]);
        let team = team.into();
        let own = game.spawn((
            Target { team, ..default() },
            Transform::from_xyz(90.0, 0.0, 0.0),
        ));
        let enemy = game.spawn((Enemy::new("grunt"), Transform::from_xyz(90.0, 0.0, 5.0)));
        game.ticks(240);
        let blows: Vec<_> = game
            .events("hurt")
            .iter()
            .map(|it| (it.entity, it.by))
            .collect();
        assert_eq!(blows.first(), attacked.then_some(&(Some(own), Some(enemy))));
        game.entity(own).despawn();
        assert_eq!(game.simulation().host_targets().count(), 0);
    }
}

#[test]
fn an_enemy_finds_its_way_round_a_games_own_wall() {
    let mut game = Game::void(|_| {});
    game.spawn((
        Solid::cuboid(Vec3::new(30.0, 1.0, 30.0)),
        Transform::from_xyz(0.0, -0.5, 0.0),
    ));
    // Low enough to see over, and too high to step onto.
    game.spawn((
        Solid::cuboid(Vec3::new(10.0, 2.0, 1.0)),
        Transform::from_xyz(0.0, 0.0, 4.0),
    ));
    let enemy = game.spawn((Enemy::new("grunt"), Transform::from_xyz(0.0, 0.0, 8.0)));
    game.ticks(400);
    assert_eq!(
        game.events("hurt").first().map(|it| it.by),
        Some(Some(enemy))
    );
}

#[test]
fn any_entity_fires_a_pattern() {
    let mut game = Game::new(&[]);
    let turret = game.spawn(Transform::from_xyz(0.0, 1.0, 5.0));
    game.entity(turret).fire("radial", Vec3::NEG_Z);
    game.ticks(1);
    assert_eq!(game.simulation().projectile_count(), 16);
    game.ticks(60);
    let hurt = game.events("hurt")[0];
    assert_eq!((hurt.entity, hurt.by), (Some(game.player), Some(turret)));
}

#[test]
fn the_mouse_fires_and_recoil_lifts_the_view_but_not_the_aim() {
    let mut game = Game::new(&[]);
    game.edit().give_weapon("rifle");
    game.ticks(60);
    let mut mouse = game
        .app
        .world_mut()
        .resource_mut::<ButtonInput<MouseButton>>();
    mouse.press(MouseButton::Left);
    game.ticks(30);
    assert!(game.eye().forward().y > 0.005);
    assert_eq!(game.get::<Aim>().pitch, 0.0);
}
