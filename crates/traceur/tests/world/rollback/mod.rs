//! Snapshots, replays and rollback.

#[path = "../../../examples/rollback/busy.rs"]
mod busy;
mod determinism;
mod forgeries;
mod replays;
mod snapshots;

/// How many bytes of a replay or a snapshot come before its contents.
const WRAPPING: usize = 28;

/// A file like `model`, with these contents and their checksum.
fn seal(model: &[u8], contents: &[u8]) -> Vec<u8> {
    let numbers = [contents.len() as u64, xxhash_rust::xxh3::xxh3_64(contents)];
    let numbers = numbers.map(u64::to_le_bytes);
    [&model[..12], numbers.as_flattened(), contents].concat()
}

/// What is wrong with every way of cutting or spoiling `bytes`, as `read` reports it.
fn check_damage_is_named(noun: &str, bytes: &[u8], mut read: impl FnMut(&[u8]) -> String) {
    let mut expect = |bytes: &[u8], cause: &str| {
        let message = read(bytes);
        assert!(message.contains(cause), "no `{cause}` in: {message}");
    };
    expect(&[], "is empty");
    expect(b"[[box]]\n", &format!("is not a Traceur {noun}"));
    expect(&[bytes, b"\n"].concat(), "corrupt");
    for length in 1..bytes.len() {
        expect(&bytes[..length], &format!("the {noun} is truncated"));
    }
    for index in 0..bytes.len() {
        let mut spoilt = bytes.to_vec();
        spoilt[index] ^= 2;
        let cause = match index {
            0..8 => "is not a Traceur",
            8..12 => "needs a newer Traceur; this one reads format 1",
            _ => &format!("the {noun} is corrupt"),
        };
        expect(&spoilt, cause);
    }
}
