//! `.map` files, in every dialect.

#![no_main]

use libfuzzer_sys::{Corpus, fuzz_mutator, fuzz_target};
use traceur_fuzz::{mutate, play};

fuzz_target!(|file: &[u8]| -> Corpus { play::keep(play::level("fuzz.map", file)) });

fuzz_mutator!(|buffer: &mut [u8], size: usize, most: usize, seed: u32| {
    mutate::file(buffer, [size, most], seed, |old, dice| {
        Some(mutate::text(old, dice))
    })
});
