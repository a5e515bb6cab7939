//! Definitions of one kind, by name and by id.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::Name;

macro_rules! ids {
    ($($(#[$help:meta])* $id:ident,)*) => {$(
        $(#[$help])*
        ///
        /// It is a hash of the name, so it means the same after a reload and in any snapshot.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub struct $id(u64);

        impl $id {
            /// The id of this name, whether or not anything has it.
            pub fn of(name: &str) -> Self {
                Self(xxh3_64(name.as_bytes()))
            }
        }
    )*};
}

ids! {
    /// Names a shot pattern.
    PatternId,
    /// Names a weapon's definition.
    WeaponId,
    /// Names an enemy's definition.
    EnemyKind,
}

pub(super) type Roster<Id, T> = BTreeMap<Id, (Name, T)>;
