//! A step allocates nothing.

use std::collections::BTreeSet;
use std::sync::Arc;

use rand::{RngExt, SeedableRng};
use traceur::World;
use traceur::level::Level;
use traceur::motion::{Buttons, Input, PRESETS};

use crate::preset;

#[test]
fn a_step_allocates_nothing_in_any_mode() {
    let level = Arc::new(Level::load("playground").unwrap());
    let (mut world, mut dice) = (
        World::new(level.clone(), 60.0),
        rand_pcg::Pcg32::seed_from_u64(1),
    );
    // Start at, and in, a spread of the level's pieces, ladders and pools among them.
    let mut inputs = Vec::new();
    for (piece, (name, _)) in level.pieces.iter().zip(PRESETS.iter().cycle()) {
        inputs.push((
            world.spawn_player(preset(name), piece.triangles[0][0], 0.0),
            Input::default(),
        ));
    }
    // The first tick sorts the new bodies into a tree, whose room is then reused.
    world.step(&inputs);

    let mut modes = BTreeSet::new();
    for _ in 0..600 {
        for (_, input) in &mut inputs {
            if dice.random_ratio(1, 20) {
                let buttons = Buttons::from_bits_retain(dice.random_range(0..32));
                *input = Input {
                    forward: 1.0,
                    yaw: dice.random_range(0.0..7.0),
                    buttons,
                    ..*input
                };
            }
        }
        assert_eq!(
            allocation_counter::measure(|| world.step(&inputs)).count_total,
            0,
            "tick {}",
            world.tick()
        );
        modes.extend(
            world
                .players()
                .map(|(_, player)| player.character.mode.name()),
        );
    }
    assert_eq!(modes.len(), 8, "only {modes:?} were tried");
    assert!(
        allocation_counter::measure(|| world = world.clone()).count_total > 0,
        "the counter is deaf"
    );
}
