//! Using what has loaded, since a file must be harmless afterwards too.

use std::sync::LazyLock;

use libfuzzer_sys::Corpus;
use traceur::motion::file::FileError;
use traceur::motion::{Buttons, Input};
use traceur::project::{Options, Stage};
use traceur::trace::TraceLine;
use traceur::{Registry, World};

/// The built-in blocks.
pub static REGISTRY: LazyLock<Registry> = LazyLock::new(Registry::default);

/// A low rate, so that a few ticks reach timers, landings and shots.
pub const RATE: f32 = 10.0;

/// What loaded, or nothing once the error has been put into words.
pub fn loaded<T>(outcome: Result<T, FileError>) -> Option<T> {
    outcome.map_err(|error| error.to_string()).ok()
}

/// Only a file that loads is changed further, since reading stops at the first fault.
pub fn keep(used: Option<()>) -> Corpus {
    used.map_or(Corpus::Reject, |()| Corpus::Keep)
}

/// Loads a level and plays it.
pub fn level(name: &str, bytes: &[u8]) -> Option<()> {
    let options = Options {
        rate: RATE,
        ..Options::default()
    };
    let stage = loaded(Stage::from_bytes(name, bytes, &options, &REGISTRY))?;
    ticks(&mut stage.begin().0, 12);
    Some(())
}

/// Has every player run, turn and press every button in turn.
pub fn ticks(world: &mut World, count: u32) {
    for tick in 0..count {
        let input = Input {
            forward: 1.0,
            yaw: (tick / 8) as f32,
            buttons: Buttons::from_bits_retain(tick.wrapping_mul(0x9e37_79b9) >> 18),
            ..Input::default()
        };
        let inputs: Vec<_> = world.players().map(|(id, _)| (id, input)).collect();
        world.step(&inputs);
        for (player, _) in inputs {
            TraceLine::new(world, player);
        }
    }
    world.state_hash();
}
