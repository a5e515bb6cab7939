//! The things on a keyboard, mouse or gamepad that can be bound, and their names in files.

use std::{fmt, str::FromStr};

use bevy::{
    prelude::*,
    reflect::{TypeInfo, Typed},
};
use bevy_enhanced_input::prelude::{Binding, Clamp, Scale, SwizzleAxis};
use serde::de::{DeserializeOwned, IntoDeserializer, value};
use traceur::motion::file::unknown;

/// Something that a hand can press or push, giving a value from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Switch {
    /// A key, by its place on the keyboard: `W`, `Digit1`, `Space`, `ShiftLeft`.
    Key(KeyCode),
    /// `MouseLeft`, `MouseRight`, `MouseMiddle`, `MouseBack` or `MouseForward`.
    Mouse(MouseButton),
    /// `WheelUp` (1) or `WheelDown` (−1).
    Wheel(f32),
    /// A gamepad button: `PadSouth`, `PadLeftThumb`, `PadRightTrigger2`.
    Pad(GamepadButton),
    /// One way (1 or −1) along a stick's axis: `LeftStickUp`, `RightStickLeft`.
    Stick(GamepadAxis, f32),
}

const DIRECTED: [(&str, Switch); 10] = [
    ("WheelUp", Switch::Wheel(1.0)),
    ("WheelDown", Switch::Wheel(-1.0)),
    ("LeftStickUp", Switch::Stick(GamepadAxis::LeftStickY, 1.0)),
    (
        "LeftStickDown",
        Switch::Stick(GamepadAxis::LeftStickY, -1.0),
    ),
    (
        "LeftStickLeft",
        Switch::Stick(GamepadAxis::LeftStickX, -1.0),
    ),
    (
        "LeftStickRight",
        Switch::Stick(GamepadAxis::LeftStickX, 1.0),
    ),
    ("RightStickUp", Switch::Stick(GamepadAxis::RightStickY, 1.0)),
    (
        "RightStickDown",
        Switch::Stick(GamepadAxis::RightStickY, -1.0),
    ),
    (
        "RightStickLeft",
        Switch::Stick(GamepadAxis::RightStickX, -1.0),
    ),
    (
        "RightStickRight",
        Switch::Stick(GamepadAxis::RightStickX, 1.0),
    ),
];

impl Switch {
    /// Whether it is on a gamepad.
    pub fn is_gamepad(self) -> bool {
        matches!(self, Self::Pad(_) | Self::Stick(..))
    }

    /// Makes `entity` the binding that reads this switch.
    pub(super) fn bind(self, entity: &mut EntityCommands) {
        // Modifiers run in the order of their insertion.
        let one_way = |sign| (Scale::splat(sign), Clamp::pos());
        match self {
            Self::Key(key) => entity.insert(Binding::from(key)),
            Self::Mouse(button) => entity.insert(Binding::from(button)),
            Self::Pad(button) => entity.insert(Binding::from(button)),
            Self::Stick(axis, sign) => entity.insert((Binding::from(axis), one_way(sign))),
            Self::Wheel(sign) => {
                entity.insert((Binding::mouse_wheel(), SwizzleAxis::YXZ, one_way(sign)))
            }
        };
    }

    fn all() -> impl Iterator<Item = Self> {
        (variants().map(Self::Key))
            .chain(variants().map(Self::Mouse))
            .chain(variants().map(Self::Pad))
            .chain(DIRECTED.map(|(_, switch)| switch))
    }
}

/// Every variant of one of Bevy's input enums that holds no data.
fn variants<T: Typed + DeserializeOwned>() -> impl Iterator<Item = T> {
    let names = match T::type_info() {
        TypeInfo::Enum(info) => info.variant_names(),
        _ => &[],
    };
    names.iter().filter_map(|&name| {
        T::deserialize(IntoDeserializer::<value::Error>::into_deserializer(name)).ok()
    })
}

impl fmt::Display for Switch {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Key(key) => {
                let name = format!("{key:?}");
                let letter = name.strip_prefix("Key").filter(|rest| rest.len() == 1);
                out.write_str(letter.unwrap_or(&name))
            }
            Self::Mouse(button) => write!(out, "Mouse{button:?}"),
            Self::Pad(button) => write!(out, "Pad{button:?}"),
            Self::Wheel(_) | Self::Stick(..) => match DIRECTED.iter().find(|it| it.1 == *self) {
                Some((name, _)) => out.write_str(name),
                None => write!(out, "{self:?}"),
            },
        }
    }
}

impl FromStr for Switch {
    type Err = String;

    /// Reads a name in any case.
    fn from_str(name: &str) -> Result<Self, String> {
        let found = Self::all().find(|switch| switch.to_string().eq_ignore_ascii_case(name));
        found.ok_or_else(|| {
            let names: Vec<_> = Self::all().map(|switch| switch.to_string()).collect();
            unknown("key or button", name, names.iter().map(String::as_str))
        })
    }
}
