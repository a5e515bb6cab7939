//! The built-in classes of entity.

mod crush;
mod door;
mod fixed;
mod hazard;
mod logic;
mod pad;
mod paint;
mod pickup;
mod platform;
mod progress;
mod rotator;
mod switch;
mod teleporter;
mod trigger;
mod viewpoint;

pub use self::crush::Crush;
pub use self::door::{Door, DoorState};
pub use self::fixed::{Marker, Solid};
pub use self::hazard::Hazard;
pub use self::logic::{And, Counter, Delay, Not, Or};
pub use self::pad::Pad;
pub use self::paint::{ColourGate, Paint};
pub use self::pickup::Pickup;
pub use self::platform::{Platform, PlatformState, Route, Waypoint};
pub use self::progress::{Checkpoint, Finish};
pub use self::rotator::{Rotator, RotatorState};
pub use self::switch::{Button, Lever, Target};
pub use self::teleporter::Teleporter;
pub(crate) use self::trigger::LOAD_HEIGHT;
pub use self::trigger::{Plate, Trigger, Whom};
pub use self::viewpoint::{Outline, Viewpoint};
use crate::Registry;
use crate::level::COORDINATE_LIMIT_METRES as FAR;

/// The greatest speed in a setting, in m/s.
const FAST: f32 = 10_000.0;

/// An origin this far from the middle of a body was put there to turn about; in metres.
const OFF_CENTRE: f32 = 0.01;

/// The longest time in a setting, in seconds.
const LONG: f32 = 100_000.0;

pub(crate) fn register(registry: Registry) -> Registry {
    registry
        .with_mechanism::<Solid>()
        .with_mechanism::<Marker>()
        .with_mechanism::<Platform>()
        .with_mechanism::<Rotator>()
        .with_mechanism::<Door>()
        .with_mechanism::<Button>()
        .with_mechanism::<Lever>()
        .with_mechanism::<Target>()
        .with_mechanism::<Plate>()
        .with_mechanism::<Trigger>()
        .with_mechanism::<Viewpoint>()
        .with_mechanism::<And>()
        .with_mechanism::<Or>()
        .with_mechanism::<Not>()
        .with_mechanism::<Counter>()
        .with_mechanism::<Delay>()
        .with_mechanism::<Paint>()
        .with_mechanism::<ColourGate>()
        .with_mechanism::<Checkpoint>()
        .with_mechanism::<Hazard>()
        .with_mechanism::<Pad>()
        .with_mechanism::<Teleporter>()
        .with_mechanism::<Pickup>()
        .with_mechanism::<Finish>()
}
