//! Builds a large shape once for all its copies, such as the trees of a wood.

use std::hash::Hash;

use bevy::platform::collections::HashMap;
use traceur::collide::{Pose, Solid};

use crate::placement::Placement;

/// A shape with fewer triangles is built again for each copy, since one that lies where it was built
/// is quicker to query.
const LARGE: usize = 64;

/// An entity's solids.
#[derive(Clone)]
pub struct Casting {
    pub solids: Vec<Solid>,
    /// Where they were built.
    pub built: Placement,
    /// Where the entity is.
    pub pose: Pose,
}

/// The large solids that have been built, by what they were built from.
pub struct Moulds<K>(HashMap<K, Casting>);

impl<K> Default for Moulds<K> {
    fn default() -> Self {
        Self(HashMap::new())
    }
}

impl<K: Eq + Hash> Moulds<K> {
    /// The solids that `build` makes at `placement`, or else those that it made for the same `key`.
    pub fn cast(
        &mut self,
        key: K,
        placement: Placement,
        build: impl FnOnce() -> Result<Vec<Solid>, String>,
    ) -> Result<Casting, String> {
        let (built, pose) = (placement, placement.pose);
        let mould = self.0.get(&key);
        if let Some(mould) = mould.filter(|it| placement.has_stretch(it.built.stretch)) {
            return Ok(Casting {
                pose,
                ..mould.clone()
            });
        }
        let solids = build()?;
        let mut shapes = solids.iter().filter_map(Solid::as_shape);
        let is_large = shapes.any(|shape| shape.triangles() >= LARGE);
        let casting = Casting {
            solids,
            built,
            pose,
        };
        if is_large {
            self.0.insert(key, casting.clone());
        }
        Ok(casting)
    }
}
