//! What `scripts/determinism` checks between builds, as far as one build can.

use std::collections::BTreeSet;
use std::sync::Arc;

use traceur::World;
use traceur::collide::Shape;

use super::busy;

fn hash_after(ticks: u32, mut world: World) -> u64 {
    (0..ticks).for_each(|_| busy::play(&mut world));
    world.state_hash()
}

#[test]
#[cfg(feature = "props")]
fn the_busy_level_is_busy() {
    let (mut world, mut seen) = (busy::world(busy::LEVEL), BTreeSet::new());
    for _ in 0..3000 {
        busy::play(&mut world);
        seen.extend(world.events().iter().map(|event| event.kind.name()));
    }
    let kinds = "grabbed thrown bumped returned colour_changed door_opened died alerted fired";
    for kind in kinds.split(' ') {
        assert!(seen.contains(kind), "no `{kind}` among {seen:?}");
    }
    assert!(world.enemies().count() >= 6);
}

#[test]
fn the_baseline_instruction_set_gives_the_same_hash_as_the_widest() {
    let widest = busy::world(busy::LEVEL);
    let mut baseline = widest.clone();
    for shape in baseline.scene_mut().shapes_mut() {
        *shape = Arc::new(Shape::clone(shape).with_baseline_instructions());
    }
    assert_eq!(hash_after(600, baseline), hash_after(600, widest));
}

#[test]
#[cfg(feature = "parallel")]
fn one_thread_and_two_give_the_same_hash() {
    let [one, two] = [1, 2].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads);
        (pool.build().unwrap()).install(|| hash_after(600, busy::world(busy::LEVEL)))
    });
    assert_eq!(one, two);
}
