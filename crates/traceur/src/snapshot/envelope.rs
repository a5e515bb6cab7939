//! What snapshots and replays are wrapped in, so that damage is found before anything is decoded.
//!
//! | Bytes | Hold |
//! |---|---|
//! | 8 | The kind's mark |
//! | 4 | The format's number |
//! | 8 | The length of the contents |
//! | 8 | Their XXH3 hash |
//!
//! Numbers are little-endian, and the contents follow.

use xxhash_rust::xxh3::xxh3_64;

/// A kind of stored data, in its newest format.
pub struct Envelope {
    pub noun: &'static str,
    pub mark: [u8; 8],
    pub format: u32,
}

impl Envelope {
    pub fn seal(&self, contents: &[u8]) -> Vec<u8> {
        let length = (contents.len() as u64).to_le_bytes();
        let hash = xxh3_64(contents).to_le_bytes();
        let format = self.format.to_le_bytes();
        [&self.mark[..], &format, &length, &hash, contents].concat()
    }

    /// The contents, or what is wrong.
    pub fn open<'a>(&self, bytes: &'a [u8]) -> Result<&'a [u8], String> {
        let Self { noun, mark, format } = self;
        if bytes.is_empty() {
            return Err(format!("is empty, so it is not a {noun}"));
        }
        if !bytes.starts_with(mark) && !mark.starts_with(bytes) {
            return Err(format!("is not a Traceur {noun}"));
        }
        let truncated = || format!("the {noun} is truncated: it ends at byte {}", bytes.len());
        let (_, rest) = bytes.split_first_chunk::<8>().ok_or_else(truncated)?;
        let (found, rest) = rest.split_first_chunk().ok_or_else(truncated)?;
        let found = u32::from_le_bytes(*found);
        if found > *format {
            return Err(format!(
                "{noun} format {found} needs a newer Traceur; this one reads format {format}"
            ));
        }
        let (length, rest) = rest.split_first_chunk().ok_or_else(truncated)?;
        let (hash, contents) = rest.split_first_chunk().ok_or_else(truncated)?;
        let length = u64::from_le_bytes(*length);
        let intact = xxh3_64(contents) == u64::from_le_bytes(*hash);
        if !intact && (contents.len() as u64) < length {
            return Err(truncated());
        }
        if !intact || found == 0 || contents.len() as u64 != length {
            return Err(self.corrupt("its checksum does not match"));
        }
        Ok(contents)
    }

    pub fn corrupt(&self, cause: impl std::fmt::Display) -> String {
        format!("the {} is corrupt: {cause}", self.noun)
    }
}
