//! Snapshots of the rollback example's busy level. They are changed beneath their checksum.

#![no_main]

#[path = "../../../crates/traceur/examples/rollback/busy.rs"]
mod busy;

use std::sync::LazyLock;

use libfuzzer_sys::{Corpus, fuzz_mutator, fuzz_target};
use rand::RngExt;
use traceur::collide::{Aabb, ShapeBuilder, Solid, Surface};
use traceur::glam::vec3;
use traceur::props::Prop;
use traceur::{Entity, World};
use traceur_fuzz::play::{self, REGISTRY, loaded};
use traceur_fuzz::{envelope, mutate};

/// The world once a second, as the bots play.
static MOMENTS: LazyLock<Vec<World>> = LazyLock::new(|| {
    let mut world = busy::world(busy::LEVEL);
    // What is made at run time is written out whole.
    let (min, max) = (vec3(-3.0, 0.0, 6.0), vec3(-1.0, 0.3, 9.0));
    let mut step = ShapeBuilder::default();
    step.convex(&Aabb { min, max }.triangles(), Surface::default());
    world.scene_mut().insert(Solid::new(step.build().into()));
    world.spawn(Entity::new(Prop::default(), vec3(-2.0, 3.0, 7.0)));
    let later = |_| {
        (0..60).for_each(|_| busy::play(&mut world));
        world.clone()
    };
    (0..5).map(later).collect()
});

fn use_file(file: &[u8]) -> Option<()> {
    let mut world = MOMENTS[0].clone();
    loaded(world.restore(file, &REGISTRY))?;
    play::ticks(&mut world, 4);
    Some(())
}

fuzz_target!(|file: &[u8]| -> Corpus { play::keep(use_file(file)) });

fuzz_mutator!(|buffer: &mut [u8], size: usize, most: usize, seed: u32| {
    mutate::file(buffer, [size, most], seed, |old, dice| {
        // No file could be a seed, since a snapshot is for one version of Traceur.
        if !old.starts_with(b"TRACEURs") || dice.random_ratio(1, 50) {
            return Some(MOMENTS[dice.random_range(0..MOMENTS.len())].to_bytes());
        }
        let (kind, contents) = envelope::open(old)?;
        Some(envelope::seal(kind, &mutate::binary(contents, dice)))
    })
});
