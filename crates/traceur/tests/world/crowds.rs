//! Crowds that are large enough for the cores to share.

use traceur::combat::{Definitions, Firing, PatternId};
use traceur::glam::{Vec3, vec3};
use traceur::motion::file::Source;
use traceur::motion::{Buttons, Input};
use traceur::{PlayerId, Registry, Who, World};

use crate::fixture::{FLOOR, flat_world, level, preset};

/// A square of places round `middle`.
fn ranks(side: u16, spacing: f32, middle: Vec3) -> impl Iterator<Item = Vec3> {
    let along = move |step: u16| (f32::from(step) - f32::from(side - 1) / 2.0) * spacing;
    (0..side * side).map(move |at| middle + vec3(along(at % side), 0.0, along(at / side)))
}

/// Spawns 576 players, and has each run at the origin.
fn stampede(world: &mut World, buttons: Buttons) -> Vec<(PlayerId, Input)> {
    let tuning = preset("momentum");
    let spawn = |feet: Vec3| {
        let input = Input {
            forward: 1.0,
            yaw: libm::atan2f(feet.x, feet.z),
            buttons,
            ..Input::default()
        };
        (world.spawn_player(tuning.clone(), feet, input.yaw), input)
    };
    ranks(24, 1.7, Vec3::ZERO).map(spawn).collect()
}

#[test]
fn a_stampede_of_players_never_overlaps() {
    for buttons in [Buttons::SPRINT, Buttons::DASH] {
        let mut world = flat_world();
        let inputs = stampede(&mut world, buttons);
        let mut closest = f32::MAX;
        for _ in 0..120 {
            world.step(&inputs);
            let feet: Vec<_> = world
                .players()
                .map(|(_, it)| it.character.position)
                .collect();
            for (index, one) in feet.iter().enumerate() {
                let gaps = feet[..index].iter().map(|other| one.distance(*other));
                closest = gaps.fold(closest, f32::min);
            }
        }
        let touching = 2.0 * preset("momentum").body.radius;
        assert!(
            (touching - 0.001..touching + 0.02).contains(&closest),
            "{closest}"
        );
    }
}

#[test]
fn one_of_a_crowd_that_passes_through_each_other_moves_as_it_would_alone() {
    let mut world = flat_world();
    world.set_characters_collide(false);
    let inputs = stampede(&mut world, Buttons::JUMP);
    let (id, input) = inputs[500];
    let mut alone = flat_world();
    let feet = world.player(id).unwrap().character.position;
    let twin = alone.spawn_player(preset("momentum"), feet, input.yaw);
    for _ in 0..90 {
        world.step(&inputs);
        alone.step(&[(twin, input)]);
        let own = world
            .events()
            .iter()
            .filter(|event| event.who == Who::Player(id));
        assert!(
            own.map(|event| &event.kind)
                .eq(alone.events().iter().map(|event| &event.kind))
        );
    }
    let place = |world: &World, id| world.player(id).unwrap().character.position;
    assert_eq!(place(&world, id), place(&alone, twin));
    assert!(place(&world, id).distance(feet) > 5.0);
}

/// Players, two armies and a storm of shots, among walls and volumes.
fn battle() -> (World, Vec<(PlayerId, Input)>) {
    let text = "start = { at = [0, 0, 0] }
        box = [{ at = [0, -1, 0], size = [120, 1, 70] }, { at = [-26, 0, 0], size = [1, 3, 14] }]
        hazard = [{ at = [0, 0, 0], size = [4, 1, 4] }]";
    let kinds = "patterns.ring = { shape.radial.count = 1000, aim = 'fixed' }
        [enemies.red]\nteam = 'red'\nmovement = 'ground_chase'\nabilities = ['melee']
        aggro = { range = 60, needs_sight = false }
        [enemies.blue]\nteam = 'blue'\nmovement = 'hover_chase'\nabilities = ['shoot']";
    let mut world = World::new(level(text), 60.0);
    let definitions = Definitions::load(&Registry::default(), &[Source::new("kinds", kinds)]);
    world.set_definitions(definitions.unwrap().into());
    let inputs = stampede(&mut world, Buttons::SPRINT);
    for (name, x) in [("red", -42.0), ("blue", 36.0)] {
        for feet in ranks(18, 1.3, Vec3::X * x) {
            world.spawn_enemy(name, feet, 0.0).unwrap();
        }
    }
    for from in ranks(4, 9.0, Vec3::Y * 2.5) {
        let ring = Firing::new(
            PatternId::of("ring"),
            Who::World,
            from,
            vec3(1.0, -0.1, 0.0),
        );
        world.fire(ring).unwrap();
    }
    (world, inputs)
}

#[test]
#[cfg(feature = "parallel")]
fn any_number_of_threads_gives_the_same_hashes_and_events() {
    let [one, two, five] = [1, 2, 5].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads);
        pool.build().unwrap().install(|| {
            let (mut world, inputs) = battle();
            let tick = |_| {
                world.step(&inputs);
                (world.state_hash(), world.events().to_vec())
            };
            (0..150).map(tick).collect::<Vec<_>>()
        })
    });
    assert!(one == two && one == five);
    for kind in ["alerted", "impact", "died"] {
        let mut events = one.iter().flat_map(|(_, events)| events);
        assert!(events.any(|event| event.kind.name() == kind), "no `{kind}`");
    }
}

#[test]
fn a_battle_plays_on_alike_from_its_bytes() {
    let (mut world, inputs) = battle();
    (0..40).for_each(|_| world.step(&inputs));
    let mut restored = world.clone();
    restored
        .restore(&world.to_bytes(), &Registry::default())
        .unwrap();
    for _ in 0..40 {
        world.step(&inputs);
        restored.step(&inputs);
    }
    assert_eq!(restored.state_hash(), world.state_hash());
}

#[test]
fn an_enemy_picks_the_nearest_of_a_large_side_if_any_is_in_range() {
    let kinds = "[enemies.post]\nmovement = 'stationary'\naggro.range = 16";
    let definitions = Definitions::load(&Registry::default(), &[Source::new("kinds", kinds)]);
    let mut world = World::new(level(FLOOR), 60.0);
    world.set_definitions(definitions.unwrap().into());
    let spawn = |feet| (world.spawn_player(preset("momentum"), feet, 0.0), feet);
    let players: Vec<_> = ranks(10, 27.0, Vec3::ZERO).map(spawn).collect();
    let spawn = |feet| (world.spawn_enemy("post", feet, 0.0).unwrap(), feet);
    let posts: Vec<_> = ranks(16, 19.7, vec3(1.3, 0.0, 2.9)).map(spawn).collect();
    (0..30).for_each(|_| world.step(&[]));

    let mut alerted = 0;
    for (post, at) in posts {
        let away = players.iter().map(|&(id, feet)| (feet.distance(at), id));
        let (distance, nearest) = away.min_by(|one, other| one.0.total_cmp(&other.0)).unwrap();
        let target = world.enemy(post).unwrap().target().map(|target| target.who);
        assert_eq!(
            target,
            (distance <= 16.0).then_some(Who::Player(nearest)),
            "at {at}"
        );
        alerted += usize::from(target.is_some());
    }
    assert!((100..250).contains(&alerted), "{alerted}");
}
