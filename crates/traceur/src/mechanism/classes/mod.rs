//! The built-in classes of entity.

mod fixed;

pub use self::fixed::{Marker, Solid};
use crate::Registry;

pub(crate) fn register(registry: Registry) -> Registry {
    registry
        .with_mechanism::<Solid>()
        .with_mechanism::<Marker>()
}
