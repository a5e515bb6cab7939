//! Replays. They are changed beneath their compression and their checksum.

#![no_main]

use std::sync::{Arc, LazyLock};

use libfuzzer_sys::{Corpus, fuzz_mutator, fuzz_target};
use miniz_oxide::{deflate, inflate};
use rand::RngExt;
use traceur::level::Level;
use traceur::replay::{Playback, Replay};
use traceur_fuzz::play::{self, REGISTRY, loaded};
use traceur_fuzz::{envelope, mutate};

static LEVEL: LazyLock<Level> = LazyLock::new(|| Level::load("puzzle").unwrap());

fn use_file(file: &[u8]) -> Option<()> {
    let replay = loaded(Replay::from_bytes("fuzz.replay", file))?;
    loaded(replay.find_level("fuzz.replay".as_ref()));
    for share in [0.0, 0.3, 1.0, 2.0] {
        replay.ghost(share * replay.seconds());
    }
    // A level of the recorded title is played, whatever else has changed.
    let mut level = LEVEL.clone();
    level.name.clone_from(&replay.level().name);
    let mut playback = loaded(Playback::new(&replay, Arc::new(level), &REGISTRY))?;
    while playback.world().tick() < 120 && playback.step() {}
    Some(())
}

fuzz_target!(|file: &[u8]| -> Corpus { play::keep(use_file(file)) });

fuzz_mutator!(|buffer: &mut [u8], size: usize, most: usize, seed: u32| {
    mutate::file(buffer, [size, most], seed, |old, dice| {
        let (kind, contents) = envelope::open(old)?;
        let contents = inflate::decompress_to_vec(contents).ok()?;
        let (header, ticks): (&[u8], _) = postcard::take_from_bytes(&contents).ok()?;
        let (header, ticks) = match dice.random_range(0..3) {
            0 => (mutate::text(header, dice), ticks.to_vec()),
            _ => (header.to_vec(), mutate::binary(ticks, dice)),
        };
        let contents = [postcard::to_stdvec(&header).ok()?, ticks].concat();
        Some(envelope::seal(
            kind,
            &deflate::compress_to_vec(&contents, 1),
        ))
    })
});
