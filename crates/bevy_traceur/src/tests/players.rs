use std::f32::consts::FRAC_PI_2;

use crate::*;
use bevy::{
    prelude::*,
    time::{TimePlugin, TimeUpdateStrategy},
};
use traceur::{
    mechanism::classes::Hazard,
    motion::{Abilities, Buttons, Event},
};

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
        .filter(|it| it.event.motion() == Some(&Event::Jumped));
    assert!(game.jumps() > 0 && jumps.all(|jump| jump.entity == Some(other)));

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

#[test]
fn a_server_needs_one_plugin_and_no_assets() {
    let mut app = App::new();
    app.add_plugins((TimePlugin, SimulationPlugin))
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
    let floor = Transform::from_xyz(0.0, -3.0, 0.0);
    (app.world_mut()).spawn((Solid::cuboid(Vec3::new(9.0, 2.0, 9.0)), floor));
    let player = app.world_mut().spawn(Player::default()).id();
    (0..60).for_each(|_| app.update());
    let feet = app.world().get::<Transform>(player).unwrap().translation;
    assert_near(feet.y, -2.0, 0.01);
}

#[test]
fn writing_the_rotation_turns_the_view() {
    let mut game = Game::new(&[]);
    let player = game.player;
    game.transform(player).rotation = Quat::from_rotation_y(FRAC_PI_2);
    game.key(KeyCode::KeyW, true);
    game.ticks(30);
    assert!(game.feet().x < -2.0 && game.feet().z.abs() < 0.001);
}

#[test]
fn orders_wait_for_the_player_and_set_and_add_to_its_velocity() {
    let mut game = Game::new(&[]);
    let other = game.spawn((Player::default(), Transform::from_xyz(9.0, 50.0, 0.0)));
    let mut commands = game.app.world_mut().commands();
    (commands.entity(other).set_velocity(Vec3::X * 3.0))
        .add_impulse(Vec3::X * 4.0)
        .damage(30.0, None)
        .heal(10.0)
        .give_weapon("pistol");
    game.app.world_mut().flush();
    game.ticks(1);
    let simulation = game.simulation();
    let owned = simulation.player(simulation.id(other).unwrap()).unwrap();
    assert_eq!(
        (owned.character.velocity.x, owned.health.current),
        (7.0, 80.0)
    );
    assert!(owned.arms.gun().is_some());
}

#[test]
fn a_respawn_turns_the_view_and_cuts() {
    let ways: [fn(&mut Game); 2] = [
        |game| _ = game.edit().damage(f32::INFINITY, None),
        // In the middle of a tick.
        |game| {
            _ = game.spawn((
                Thing::new(Hazard::default()),
                Transform::from_xyz(20.0, 0.0, 0.0),
            ))
        },
    ];
    for kill in ways {
        let mut game = Game::new(&[]);
        game.teleport(20.0, 0.01, 0.0);
        game.mouse(300.0, 100.0);
        game.ticks(5);
        assert!(game.get::<Aim>().yaw != 0.0);
        kill(&mut game);
        for _ in 0..40 {
            game.frame(0.004);
            let x = game.eye().translation.x;
            assert!(x.abs() < 0.01 || (x - 20.0).abs() < 0.01, "{x}");
        }
        assert_eq!((game.feet().x, *game.get::<Aim>()), (0.0, Aim::default()));
    }
}

#[test]
fn the_animation_follows_the_moves() {
    let mut game = Game::new(&[]);
    game.edit().insert(Animation::default());
    game.key(KeyCode::KeyD, true);
    game.ticks(120);
    // The body has turned toward its travel.
    let now = game.get::<Animation>();
    assert_near(now.velocity.distance(Vec3::NEG_Z * 7.0), 0.0, 0.05);
    assert_near(now.elapsed, 2.0, 0.001);
    assert_eq!((now.activity, now.health), (Activity::Grounded, 1.0));
    game.key(KeyCode::Space, true);
    game.ticks(1);
    let now = game.get::<Animation>();
    assert_eq!((now.activity, now.elapsed), (Activity::Airborne, 0.0));
    assert!(now.velocity.y > 5.0);
}

#[test]
fn components_are_reflected() {
    let mut game = Game::new(&[]);
    let registry = game.app.world().resource::<AppTypeRegistry>().clone();
    let registry = registry.read();
    let component = |name| {
        let registration = registry.get_with_short_type_path(name).expect(name);
        registration.data::<ReflectComponent>().expect(name)
    };
    let names =
        "Player Motion Intent Controls PlayerCamera Solid Thing Enemy Target Animation Fault";
    names.split(' ').for_each(|name| _ = component(name));
    let mut player = game.edit();
    let mut aim = component("Aim").reflect_mut(&mut player).unwrap();
    *aim.path_mut::<f32>(".0.yaw").unwrap() = 1.0;
    game.ticks(1);
    assert_eq!(game.get::<Motion>().yaw, 1.0);
}
