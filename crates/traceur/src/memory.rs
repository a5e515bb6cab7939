//! Where blocks of any type keep their state.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use smallvec::SmallVec;

/// What a block remembers between ticks. It is stored with `postcard`, which rules out untagged and
/// flattened types.
pub trait State: Default + Serialize + DeserializeOwned {}

impl<T: Default + Serialize + DeserializeOwned> State for T {}

/// A [`State`] as bytes, so that snapshots copy, hash and store it without knowing its type.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Memory(SmallVec<[u8; 36]>);

impl Memory {
    /// The state that was last written; the default before that.
    pub fn read<S: State>(&self) -> S {
        postcard::from_bytes(&self.0).unwrap_or_default()
    }

    /// Replaces the state. One of up to 36 bytes allocates nothing.
    pub fn write<S: State>(&mut self, state: &S) {
        let mut bytes = std::mem::take(&mut self.0);
        bytes.clear();
        self.0 = postcard::to_extend(state, bytes).expect("a block's state is plain data");
    }
}

impl Serialize for Memory {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0[..].serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Memory {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Vec::deserialize(deserializer).map(|bytes| Self(bytes.into()))
    }
}
