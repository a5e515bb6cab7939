//! The built-in [`Ability`](super::Ability)s.

mod explode;
mod melee;
mod shoot;

pub use self::explode::Explode;
pub use self::melee::{Melee, Swing};
pub use self::shoot::{Gun, Shoot};
use crate::Registry;

pub(super) fn register(registry: Registry) -> Registry {
    registry
        .with_ability::<Shoot>()
        .with_ability::<Explode>()
        .with_ability::<Melee>()
}
