//! The wrapping of replays and snapshots, so that a change within one passes its checksum.

use xxhash_rust::xxh3::xxh3_64;

/// The mark and the format's number.
const KIND_BYTES: usize = 12;

/// Those, then the length and the hash of the contents.
const WRAPPING_BYTES: usize = KIND_BYTES + 16;

/// A file's kind and its contents.
pub fn open(file: &[u8]) -> Option<(&[u8], &[u8])> {
    Some((file.get(..KIND_BYTES)?, file.get(WRAPPING_BYTES..)?))
}

/// An intact file of this kind.
pub fn seal(kind: &[u8], contents: &[u8]) -> Vec<u8> {
    let [length, hash] = [contents.len() as u64, xxh3_64(contents)].map(u64::to_le_bytes);
    [kind, &length, &hash, contents].concat()
}
