//! Restoring a world gives the same bits as never having left it.

use std::collections::BTreeSet;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use traceur::collide::{Aabb, Pose, ShapeBuilder, Solid, Surface};
use traceur::glam::{Vec3, vec3};
use traceur::level::Colour;
use traceur::mechanism::{Body, Cause, Mechanism, Signal, Turn};
use traceur::motion::{Buttons, Flight, Input, Move, Step};
use traceur::props::Prop;
use traceur::{Entity, Hue, Registry, Who, World};

use super::{busy, check_damage_is_named};
use crate::fixture::{FLOOR, Play, flat_world, level, preset};

/// Restores the bytes of every `stride`th of 600 ticks into `fresh`, and runs 60 more beside the
/// world that never stopped.
fn check_restoring(
    mut world: World,
    fresh: &World,
    registry: &Registry,
    stride: usize,
    step: impl Fn(&mut World),
) {
    let history = (0..660).map(|_| {
        let saved = world.to_bytes();
        step(&mut world);
        saved
    });
    let history: Vec<_> = history.collect();
    for start in (0..600).step_by(stride) {
        let mut restored = fresh.clone();
        restored.restore(&history[start], registry).unwrap();
        assert!(restored.to_bytes() == history[start], "tick {start}");
        (0..60).for_each(|_| step(&mut restored));
        assert!(restored.to_bytes() == history[start + 60], "from {start}");
    }
}

#[test]
fn each_tick_restores_exactly_mid_mantle_mid_wall_run_and_on_a_platform() {
    let course = format!(
        "{FLOOR}[[box]]\nat = [0, 0, -31]\nsize = [9, 2, 50]\n\
         [[box]]\nat = [1, 2, -28]\nsize = [1, 9, 24]\n\
         [[platform]]\nat = [0, 0, -157]\nsize = [60, 0.2, 200]\npath = [[5, 0.3, 0]]"
    );
    let mut play = Play::new(level(&course), "momentum", 60.0);
    let (id, world) = (play.id, play.world.clone());
    let step = |world: &mut World| {
        let character = &world.player(id).unwrap().character;
        let along = -character.position.z;
        let jumps = (4.0..5.5).contains(&along) || (17.0..18.0).contains(&along);
        let input = Input {
            forward: 1.0,
            right: if (15.0..30.0).contains(&along) {
                0.4
            } else {
                0.0
            },
            buttons: Buttons::SPRINT | [Buttons::NONE, Buttons::JUMP][usize::from(jumps)],
            ..Input::default()
        };
        world.step(&[(id, input)]);
    };
    let mut seen = BTreeSet::new();
    for _ in 0..600 {
        step(&mut play.world);
        let character = play.player().character.clone();
        let floor = character.ground.and_then(|on| play.world.owner(on.solid));
        seen.insert(floor.map_or(character.mode.name(), |_| "riding"));
    }
    let wanted = ["mantling", "wall_running", "riding"];
    assert!(wanted.iter().all(|mode| seen.contains(mode)), "{seen:?}");
    let fresh = World::new(level(&course), 60.0);
    check_restoring(world, &fresh, &Registry::default(), 1, step);
}

#[test]
fn a_busy_level_restores_exactly_into_a_fresh_world() {
    let fresh = World::new(busy::world(busy::LEVEL).level().clone(), 30.0);
    let (world, registry) = (busy::world(busy::LEVEL), Registry::default());
    check_restoring(world, &fresh, &registry, 23, busy::play);
}

#[test]
fn an_edit_between_ticks_is_where_the_next_tick_starts_even_after_a_restore() {
    let mut play = Play::on_floor("");
    let there = play.walk(0.5).feet() + Vec3::X * 5.0;
    let bytes = play.go_to(there).world.to_bytes();
    play.world = flat_world();
    play.world.restore(&bytes, &Registry::default()).unwrap();
    assert!(play.tick(0.0, Buttons::NONE).feet().distance(there) < 0.001);
    assert_eq!(play.count("teleported"), 1);
}

/// Rises ever faster.
#[derive(Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
struct Rocket {
    thrust: f32,
}

impl Mechanism for Rocket {
    const CLASS: &str = "rocket";
    const BODY: Body = Body::solid([1.0; 3], Colour::RED);
    type State = f32;

    fn react(&self, height: &mut f32, _: Cause, turn: &mut Turn) {
        *height += self.thrust;
        turn.shift(Pose::from_translation(Vec3::Y * *height * *height));
        turn.keep_ticking();
    }
}

impl Move for Rocket {
    const NAME: &str = "rocket";
    type State = f32;

    fn begin(&self, _: &mut f32, step: &mut Step, button: Buttons) -> bool {
        step.holds(button)
    }

    fn run(&self, speed: &mut f32, step: &mut Step, button: Buttons) -> bool {
        *speed += self.thrust;
        step.fly(Vec3::Y * *speed * step.dt, Flight::SKIMMING);
        step.holds(button)
    }
}

#[test]
fn what_was_spawned_at_run_time_survives_and_so_do_the_ids_that_come_next() {
    let registry = Registry::default().with_move::<Rocket>();
    let registry = registry.with_mechanism::<Rocket>();
    let sets = ["custom.rocket.thrust=0.01".to_owned()];
    let tuning = Arc::new(registry.moves.load("blade", &sets).unwrap());
    let mut builder = ShapeBuilder::default();
    let (min, max) = (vec3(4.0, 0.0, -1.0), vec3(6.0, 1.0, 1.0));
    builder.convex(&Aabb { min, max }.triangles(), Surface::default());

    let mut world = flat_world();
    world.scene_mut().insert(Solid::new(builder.build().into()));
    world.spawn(Entity::new(Rocket { thrust: 0.003 }, Vec3::X * -5.0));
    world.spawn_player(preset("quake"), vec3(-5.0, 1.0, 0.0), 0.0);
    let pilot = world.spawn_player(tuning, Vec3::ZERO, 0.0);
    let step = |world: &mut World| {
        // Props come, and go in an order that leaves the free slots shuffled.
        let props: Vec<_> = world.props().map(|(id, _)| id).collect();
        match world.tick() % 50 {
            0 | 10 | 20 => drop(world.spawn(Entity::new(Prop::default(), vec3(5.0, 4.0, 0.0)))),
            40 => props.iter().rev().for_each(|&id| drop(world.despawn(id))),
            _ => {}
        }
        let input = Input {
            buttons: Buttons::custom(0),
            ..Input::default()
        };
        world.step(&[(pilot, input)]);
    };
    step(&mut world);
    assert_eq!(world.player(pilot).unwrap().character.mode.name(), "custom");
    for (lacking, cause) in [
        (Registry::default().with_move::<Rocket>(), "class `rocket`"),
        (Registry::default(), "moves: `rocket`"),
    ] {
        let error = flat_world().restore(&world.to_bytes(), &lacking);
        assert!(error.unwrap_err().cause.contains(cause), "{cause}");
    }
    check_restoring(world, &flat_world(), &registry, 45, step);
}

#[test]
fn the_hash_notices_each_kind_of_change() {
    let mut world = busy::world(busy::LEVEL);
    (0..100).for_each(|_| busy::play(&mut world));
    let player = world.players().next().unwrap().0;
    let thing = world.things().last().unwrap().0;
    let enemy = world.enemies().next().unwrap().0;
    let geometry = world.scene().solids().next().unwrap().0;
    let nudge = Pose::from_translation(Vec3::X * 1e-3);
    let changes: [&dyn Fn(&mut World); 8] = [
        &|_| {},
        &|world| world.player_mut(player).unwrap().character.velocity.x += 1e-3,
        &|world| world.move_thing(thing, nudge),
        &|world| world.scene_mut().set_pose(geometry, nudge),
        &|world| world.set_colour(Some(Hue::Pink), None),
        &|world| world.signal("alarm", Signal::On),
        &|world| _ = rand::Rng::next_u32(world.random()),
        &|world| world.put(Who::Enemy(enemy), Default::default()),
    ];
    let hashes = changes.map(|change| {
        let mut changed = world.clone();
        change(&mut changed);
        changed.state_hash()
    });
    assert_eq!(hashes[0], world.state_hash());
    assert_eq!(BTreeSet::from(hashes).len(), changes.len(), "{hashes:?}");
}

#[test]
fn neither_bytes_nor_clones_grow_with_the_geometry() {
    let [few, many] = [2, 2000].map(|steps| {
        let stairs = format!("at = [9, 0, 0], size = [2, 50, 50], steps = {steps}");
        let mut play = Play::on_floor(&format!(
            "[[group]]\nstairs = [{{ {stairs} }}]\n[[rotator]]\nat = [30, 0, 0]\n\
             stairs = [{{ {stairs} }}]\n[[prop]]\nat = [-3, 9, 0]"
        ));
        let world = &play.wait(0.5).world;
        let cloning = allocation_counter::measure(|| drop(world.clone()));
        (world.to_bytes().len(), cloning.bytes_total)
    });
    // The two hashes in a snapshot vary in length.
    assert!(few.0.abs_diff(many.0) <= 4, "{few:?} and {many:?}");
    assert_eq!(few.1, many.1);
}

#[test]
fn a_damaged_or_foreign_snapshot_is_refused_and_changes_nothing() {
    let bytes = Play::on_floor("").walk(0.2).world.to_bytes();
    let (mut world, registry) = (flat_world(), Registry::default());
    check_damage_is_named("snapshot", &bytes, |bytes| {
        world.restore(bytes, &registry).unwrap_err().to_string()
    });
    assert_eq!(world.state_hash(), flat_world().state_hash());

    let restore_in = |text: String| World::new(level(&text), 60.0).restore(&bytes, &registry);
    let (wider, titled) = (FLOOR.replace("400", "500"), "name = 'Keep'\n");
    let cause = |text| restore_in(text).unwrap_err().cause;
    assert!(cause(format!("{titled}{wider}")).ends_with("another level: `test`, not `Keep`"));
    assert!(cause(wider).contains("has changed"));
    restore_in(format!("# Repainted.\n{titled}{FLOOR}colour = 'red'")).unwrap();
}
