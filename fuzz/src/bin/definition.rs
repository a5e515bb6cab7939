//! Definitions, tunings, projects and input scripts. Each file is tried as every kind.

#![no_main]

use std::sync::{Arc, LazyLock};

use libfuzzer_sys::{Corpus, fuzz_mutator, fuzz_target};
use traceur::combat::{Definitions, Firing, PatternId, Section};
use traceur::glam::Vec3;
use traceur::level::Level;
use traceur::motion::Tuning;
use traceur::motion::file::Source;
use traceur::project::Project;
use traceur::script::Script;
use traceur::{PlayerId, Who, World};
use traceur_fuzz::mutate;
use traceur_fuzz::play::{self, RATE, REGISTRY, loaded};

/// Small, so that a navmesh for each new size of enemy is soon baked.
const YARD: &str = "
start = { at = [0, 0, 2] }
box = [
    { at = [0, -1, 0], size = [8, 1, 8] },
    { at = [0, 0, -4], size = [8, 2, 1] },
    { at = [1.5, 0, 0], size = [1, 3, 4] },
]";

static LEVEL: LazyLock<Arc<Level>> =
    LazyLock::new(|| Arc::new(Level::from_bytes("yard.toml", YARD.as_bytes()).unwrap()));

fn begin(tuning: Tuning) -> (World, PlayerId) {
    let mut world = World::new(LEVEL.clone(), RATE);
    let player = world.spawn_player(Arc::new(tuning), LEVEL.start.position, 0.0);
    (world, player)
}

/// Brings in whatever the file defines.
fn fight(definitions: Definitions, file: &Source) {
    let (definitions, (mut world, player)) = (Arc::new(definitions), begin(Tuning::default()));
    world.set_definitions(definitions.clone());
    let own = |section| (definitions.names(section)).filter(|&name| file.text.contains(name));
    for name in own(Section::Weapons) {
        world.give_weapon(player, name);
    }
    for name in own(Section::Patterns) {
        let firing = Firing::new(PatternId::of(name), Who::World, Vec3::Y, Vec3::Z);
        world.fire(firing).expect("the pattern is defined");
    }
    for name in own(Section::Enemies) {
        if let Some(enemy) = world.spawn_enemy(name, Vec3::NEG_Z, 0.0) {
            world.alert(enemy, Who::Player(player));
        }
    }
    play::ticks(&mut world, 30);
}

fn use_file(file: &[u8]) -> Option<()> {
    let file = Source::decode("fuzz.toml", file);
    if loaded(Project::parse(&file, "".as_ref())).is_some() {
        return Some(());
    }
    if let Some(script) = loaded(Script::parse(&file)) {
        let (mut world, player) = begin(Tuning::default());
        for tick in 0..script.ticks().min(30) {
            let input = script.input(tick, &world.player(player).unwrap().character);
            world.step(&[(player, input.expect("the script has not ended"))]);
        }
    } else if let Some(tuning) = loaded(Tuning::from_source(&file)) {
        play::ticks(&mut begin(tuning).0, 30);
    } else {
        let all = Definitions::load(&REGISTRY, std::slice::from_ref(&file));
        fight(loaded(all)?, &file);
    }
    Some(())
}

fuzz_target!(|file: &[u8]| -> Corpus { play::keep(use_file(file)) });

fuzz_mutator!(|buffer: &mut [u8], size: usize, most: usize, seed: u32| {
    mutate::file(buffer, [size, most], seed, |old, dice| {
        Some(mutate::text(old, dice))
    })
});
