//! Snapshots, replays and rollback.

#[path = "../../../examples/rollback/busy.rs"]
mod busy;
mod determinism;
mod replays;
mod snapshots;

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
