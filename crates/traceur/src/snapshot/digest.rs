//! Hashing values by their serialised bytes, which are the same on every platform.

use postcard::ser_flavors::Flavor;
use serde::Serialize;
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// Bytes are hashed this many at a time, each block seeded with the hash of those before.
const BLOCK: usize = 1024;

/// A hash in progress. It allocates nothing.
pub struct Digest {
    hash: u64,
    block: [u8; BLOCK],
    filled: usize,
}

impl Default for Digest {
    fn default() -> Self {
        Self {
            hash: 0,
            block: [0; BLOCK],
            filled: 0,
        }
    }
}

impl Digest {
    pub fn add(&mut self, value: &impl Serialize) {
        postcard::serialize_with_flavor(value, self).expect("state is plain data");
    }

    pub fn finish(&self) -> u64 {
        xxh3_64_with_seed(&self.block[..self.filled], self.hash)
    }
}

impl Flavor for &mut Digest {
    type Output = ();

    #[inline]
    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        if self.filled >= BLOCK {
            (self.hash, self.filled) = (self.finish(), 0);
        }
        self.block[self.filled] = byte;
        self.filled += 1;
        Ok(())
    }

    #[inline]
    fn try_extend(&mut self, bytes: &[u8]) -> postcard::Result<()> {
        let Some(room) = self.block.get_mut(self.filled..self.filled + bytes.len()) else {
            return bytes.iter().try_for_each(|&byte| self.try_push(byte));
        };
        room.copy_from_slice(bytes);
        self.filled += bytes.len();
        Ok(())
    }

    fn finalize(self) -> postcard::Result<()> {
        Ok(())
    }
}
