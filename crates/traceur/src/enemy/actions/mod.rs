//! The built-in [`Action`](super::Action)s.

mod fire;
mod forget_target;
mod heal;
mod pulse;
mod summon;

pub use self::fire::Fire;
pub use self::forget_target::ForgetTarget;
pub use self::heal::Heal;
pub use self::pulse::Pulse;
pub use self::summon::Summon;
use crate::Registry;

pub(super) fn register(registry: Registry) -> Registry {
    registry
        .with_action::<Pulse>()
        .with_action::<Fire>()
        .with_action::<Heal>()
        .with_action::<Summon>()
        .with_action::<ForgetTarget>()
}
