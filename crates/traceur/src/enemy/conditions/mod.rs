//! The built-in [`Condition`](super::Condition)s.

mod arrived;
mod flanked;
mod has_cover;
mod has_target;
mod health_below;
mod magazine_empty;
mod signal_held;
mod target_seen;
mod target_within;
mod time_in_state;

pub use self::arrived::Arrived;
pub use self::flanked::Flanked;
pub use self::has_cover::HasCover;
pub use self::has_target::HasTarget;
pub use self::health_below::HealthBelow;
pub use self::magazine_empty::MagazineEmpty;
pub use self::signal_held::SignalHeld;
pub use self::target_seen::TargetSeen;
pub use self::target_within::TargetWithin;
pub use self::time_in_state::TimeInState;
use crate::Registry;

pub(super) fn register(registry: Registry) -> Registry {
    registry
        .with_condition::<Arrived>()
        .with_condition::<TimeInState>()
        .with_condition::<HasTarget>()
        .with_condition::<TargetSeen>()
        .with_condition::<TargetWithin>()
        .with_condition::<HealthBelow>()
        .with_condition::<MagazineEmpty>()
        .with_condition::<HasCover>()
        .with_condition::<Flanked>()
        .with_condition::<SignalHeld>()
}
