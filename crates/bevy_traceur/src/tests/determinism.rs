//! The plugin against the engine-free world, which is what `traceur run` steps.

use std::path::Path;

use bevy::prelude::*;
use traceur::{
    Registry,
    motion::{camera::Look, file::Source},
    project::{Options, Stage},
    script::Script,
};

use super::game::Game;
use crate::*;

#[derive(Resource)]
struct Run {
    script: Script,
    hashes: Vec<u64>,
}

fn play(
    run: Res<Run>,
    simulation: Res<Simulation>,
    player: Single<(&Motion, &mut Intent, &mut Aim)>,
) {
    let (motion, mut intent, mut aim) = player.into_inner();
    if let Some(input) = run.script.input(simulation.tick(), motion) {
        *intent = Intent::default();
        intent.movement = Vec2::new(input.right, input.forward);
        intent.hold(input.buttons);
        let (yaw, pitch) = (input.yaw, input.pitch);
        aim.0 = Look { yaw, pitch };
    }
}

fn stage(level: &str) -> Stage {
    Stage::load(level.as_ref(), &Options::default(), &Registry::default()).unwrap()
}

#[test]
fn every_tick_has_the_hash_of_a_headless_run_at_any_frame_rate() {
    let solution =
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../traceur/levels/puzzle/puzzle.jsonl");
    let script = || Script::parse(&Source::read(&solution).unwrap()).unwrap();
    let stage = stage("puzzle");
    let ((mut world, id), headless) = (stage.begin(), script());
    let mut wanted = Vec::new();
    while let Some(input) = headless.input(world.tick(), &world.player(id).unwrap().character) {
        world.step(&[(id, input)]);
        wanted.push(world.state_hash());
    }
    assert!(world.player(id).unwrap().finished.is_some());

    // A player takes over the one that the world has, or joins as the stage would have had it.
    for (seconds, takes_over) in [(0.011, true), (0.07, false)] {
        let mut game = Game::void(|app| {
            let hash = |simulation: Res<Simulation>, mut run: ResMut<Run>| {
                run.hashes.push(simulation.state_hash());
            };
            app.add_systems(FixedUpdate, play)
                .add_systems(FixedLast, hash);
        });
        game.edit().remove::<Controls>();
        let (script, hashes) = (script(), Vec::new());
        game.app.insert_resource(Run { script, hashes });
        if takes_over {
            game.app.insert_resource(Simulation::from(stage.begin().0));
        } else {
            let tuning = stage.tuning.clone();
            game.edit().insert((Player { tuning }, AtStart));
            game.app.insert_resource(Simulation::from(stage.world()));
        }
        while game.simulation().tick() < wanted.len() as u64 {
            game.frame(seconds);
        }
        let found = &game.app.world().resource::<Run>().hashes;
        let divergence = found
            .iter()
            .zip(&wanted)
            .position(|(found, wanted)| found != wanted);
        assert_eq!(divergence, None, "with frames of {seconds} s");
    }
}

#[test]
fn rolling_back_restores_the_entities() {
    let mut game = Game::new(&[]);
    let enemy = game.spawn((Enemy::new("grunt"), Transform::from_xyz(90.0, 0.0, 0.0)));
    game.ticks(1);
    let earlier = traceur::World::clone(game.simulation());
    game.entity(enemy).damage(f32::INFINITY, None);
    game.key(KeyCode::KeyW, true);
    game.ticks(30);
    assert!(game.all::<Enemy>().is_empty() && game.feet().z < -2.0);

    game.key(KeyCode::KeyW, false);
    **game.simulation_mut() = earlier;
    game.ticks(1);
    assert_eq!(
        (game.all::<Enemy>().len(), game.place(game.player).z),
        (1, 0.0)
    );
}

#[test]
fn a_new_world_drops_what_the_old_one_made_and_keeps_what_the_game_did() {
    let mut game = Game::new(&[]);
    let far = Transform::from_xyz(900.0, 0.0, 0.0);
    let own = game.spawn((
        Thing::new(traceur::mechanism::classes::Door::default()),
        far,
    ));
    game.spawn((
        Solid::cuboid(Vec3::splat(4.0)),
        far.with_translation(Vec3::X * 800.0),
    ));
    let stage = stage("puzzle");
    for _ in 0..2 {
        let old = game.all::<Native>();
        game.app.insert_resource(Simulation::from(stage.world()));
        game.teleport(800.0, 3.0, 0.0);
        game.ticks(40);
        assert!(old.iter().all(|&entity| !game.exists(entity)));
        assert_eq!(game.all::<Native>().len(), stage.level.entities.len());
        assert!(game.simulation().who(own).is_some());
        assert!((game.feet().y - 2.0).abs() < 0.01);
    }
}

/// Large enough that the world steps it on every core.
#[test]
fn a_crowd_of_entities_has_the_hash_of_the_bare_world() {
    let mut game = Game::new(&[]);
    for place in 0..1200 {
        let (x, z) = ((place % 40 * 3 + 9) as f32, (place / 40 * 3) as f32);
        game.spawn((Player::default(), Transform::from_xyz(x, 0.01, z)));
    }
    game.ticks(1);
    let mut bare = traceur::World::clone(game.simulation());
    let world = game.app.world_mut();
    for (turn, mut intent) in world.query::<&mut Intent>().iter_mut(world).enumerate() {
        intent.movement = Vec2::from_angle(turn as f32);
    }
    for _ in 0..10 {
        game.ticks(1);
        let simulation = game.simulation();
        let inputs = bare
            .players()
            .map(|(id, _)| (id, simulation.input(id).unwrap()));
        bare.step(&inputs.collect::<Vec<_>>());
        assert_eq!(bare.state_hash(), simulation.state_hash());
    }
    assert!(
        bare.players()
            .filter(|(_, it)| it.character.velocity.length() > 1.0)
            .count()
            >= 1200
    );
}
