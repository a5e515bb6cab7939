//! Changes that leave most of a file valid, which libFuzzer's own seldom do.

use std::ops::Range;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

/// Numbers at the edges of ranges and of types.
const NUMBERS: &str = "0 -0.0 1 -1 2 0.5 0.001 1e-7 1e-20 1e-38 1e-45 16 64 90 -90 180 255 360 999 \
    1000 4096 10000 65535 65536 -99999 100000 1000000 16777216 2147483647 -2147483648 4294967295 \
    4294967296 9223372036854775807 1e10 1e19 -1e19 1e30 3e38 -3e38 1e300 nan inf";

/// How much longer than its old self a changed part may be, in bytes.
const GROWTH: usize = 256;

/// Replaces the first `size` bytes of `buffer` with what `change` makes of them, and gives the new
/// size. If it makes nothing that fits, and now and then anyway, libFuzzer changes them instead.
pub fn file(
    buffer: &mut [u8],
    [size, most]: [usize; 2],
    seed: u32,
    change: impl FnOnce(&[u8], &mut Pcg32) -> Option<Vec<u8>>,
) -> usize {
    let mut dice = Pcg32::seed_from_u64(seed.into());
    let changed = dice
        .random_ratio(49, 50)
        .then(|| change(&buffer[..size], &mut dice));
    match changed.flatten().filter(|changed| changed.len() <= most) {
        Some(changed) => {
            buffer[..changed.len()].copy_from_slice(&changed);
            changed.len()
        }
        None => libfuzzer_sys::fuzzer_mutate(buffer, size, most),
    }
}

/// One of libFuzzer's own changes.
fn bytes(old: &[u8]) -> Vec<u8> {
    let mut new = [old, &[0; GROWTH]].concat();
    let size = libfuzzer_sys::fuzzer_mutate(&mut new, old.len(), old.len() + GROWTH);
    new.truncate(size);
    new
}

/// Mostly changes one byte in place, since one more or less would put all that follows out of step.
pub fn binary(old: &[u8], dice: &mut Pcg32) -> Vec<u8> {
    let mut new = old.to_vec();
    let at = dice.random_range(0..=old.len());
    match (dice.random_range(0..4), new.get_mut(at)) {
        (0, Some(byte)) => *byte ^= 1 << dice.random_range(0..8),
        (1, Some(byte)) => *byte = dice.random(),
        (2, Some(byte)) => *byte = [0, 1, 0x7f, 0xff][dice.random_range(0..4)],
        _ => return bytes(old),
    }
    new
}

/// Makes a number extreme, swaps a word for another of the text's, or copies or drops a line.
pub fn text(old: &[u8], dice: &mut Pcg32) -> Vec<u8> {
    let is_number = |token: &Range<usize>| old[token.end - 1].is_ascii_digit();
    let tokens = runs(old, |byte| {
        byte.is_ascii_alphanumeric() || b"_-.".contains(&byte)
    });
    let (numbers, words): (Vec<_>, Vec<_>) = tokens.into_iter().partition(is_number);
    let lines = runs(old, |byte| byte != b'\n');
    let extremes: Vec<_> = NUMBERS.split_whitespace().collect();
    let edit = match dice.random_range(0..10) {
        0..4 => pick(&numbers, dice).zip(pick(&extremes, dice).map(Vec::from)),
        4 => pick(&numbers, dice).zip(pick(&numbers, dice).map(|other| old[other].to_vec())),
        5 => pick(&words, dice).zip(pick(&words, dice).map(|other| old[other].to_vec())),
        6 => (pick(&lines, dice).map(|line| line.start..line.start))
            .zip(pick(&lines, dice).map(|other| [&old[other], b"\n"].concat())),
        7 => pick(&lines, dice).map(|line| (line, Vec::new())),
        _ => None,
    };
    match edit {
        Some((gone, new)) => [&old[..gone.start], &new, &old[gone.end..]].concat(),
        None => bytes(old),
    }
}

/// Changes the JSON or the buffer of a `.glb` file, and mends the lengths.
pub fn glb(old: &[u8], dice: &mut Pcg32) -> Option<Vec<u8>> {
    let (length, rest) = old.strip_prefix(b"glTF")?.get(8..)?.split_first_chunk()?;
    let (json, rest) = (rest.get(4..)?).split_at_checked(u32::from_le_bytes(*length) as usize)?;
    let mut parts = [json.to_vec(), rest.get(8..)?.to_vec()];
    match dice.random_ratio(4, 5) {
        true => parts[0] = text(&parts[0], dice),
        false => parts[1] = bytes(&parts[1]),
    }
    let length = |bytes: usize| (bytes as u32).to_le_bytes();
    let chunk = |kind: &[u8], mut part: Vec<u8>| {
        part.resize(part.len().next_multiple_of(4), b' ');
        [&length(part.len()), kind, &part].concat()
    };
    let [json, buffer] = parts;
    let chunks = [chunk(b"JSON", json), chunk(b"BIN\0", buffer)].concat();
    Some([&old[..8], &length(12 + chunks.len()), &chunks].concat())
}

fn pick<T: Clone>(choices: &[T], dice: &mut Pcg32) -> Option<T> {
    choices
        .get(dice.random_range(0..choices.len().max(1)))
        .cloned()
}

/// The longest stretches of `text` whose bytes all belong.
fn runs(text: &[u8], belongs: impl Fn(u8) -> bool) -> Vec<Range<usize>> {
    let runs = text.split(|&byte| !belongs(byte)).scan(0, |start, run| {
        let run = *start..*start + run.len();
        *start = run.end + 1;
        Some(run)
    });
    runs.filter(|run| !run.is_empty()).collect()
}
