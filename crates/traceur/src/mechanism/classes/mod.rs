//! The built-in classes of entity.

mod button;
mod checkpoint;
mod counter;
mod crush;
mod delay;
mod door;
mod finish;
mod fixed;
mod hazard;
mod lever;
mod logic;
mod pad;
mod paint;
mod pickup;
mod plate;
mod platform;
mod rotator;
mod switch;
mod target;
mod teleporter;
mod trigger;
mod viewpoint;
mod whom;

pub use self::button::Button;
pub use self::checkpoint::Checkpoint;
pub use self::counter::Counter;
pub use self::crush::Crush;
pub use self::delay::Delay;
pub use self::door::{Door, DoorState};
pub use self::finish::Finish;
pub use self::fixed::{Marker, Solid};
pub use self::hazard::Hazard;
pub use self::lever::Lever;
pub use self::logic::{And, Not, Or};
pub use self::pad::Pad;
pub use self::paint::{ColourGate, Paint};
pub use self::pickup::Pickup;
pub(crate) use self::plate::LOAD_HEIGHT;
pub use self::plate::Plate;
pub use self::platform::{Platform, PlatformState, Route, Waypoint};
pub use self::rotator::{Rotator, RotatorState};
pub use self::target::Target;
pub use self::teleporter::Teleporter;
pub use self::trigger::Trigger;
pub use self::viewpoint::{Outline, Viewpoint};
pub use self::whom::Whom;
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
