//! Levels in TOML, glTF, GLB and OBJ, told apart by how they begin.

#![no_main]

use libfuzzer_sys::{Corpus, fuzz_mutator, fuzz_target};
use traceur_fuzz::{mutate, play};

fuzz_target!(|file: &[u8]| -> Corpus {
    let name = match file {
        [b'g', b'l', b'T', b'F', ..] => "fuzz.glb",
        [b'{', ..] => "fuzz.gltf",
        [b'o' | b'v', b' ', ..] => "fuzz.obj",
        _ => "fuzz.toml",
    };
    play::keep(play::level(name, file))
});

fuzz_mutator!(|buffer: &mut [u8], size: usize, most: usize, seed: u32| {
    mutate::file(buffer, [size, most], seed, |old, dice| {
        mutate::glb(old, dice).or_else(|| Some(mutate::text(old, dice)))
    })
});
