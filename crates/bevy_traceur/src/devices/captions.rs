//! Keeps the [`Prompts`] true to the bindings, and to the device in the player's hands.

use bevy::{input::mouse::AccumulatedMouseMotion, prelude::*};

use super::{Controls, PRESS_DEPTH, Switch};
use crate::{PlayerCamera, Prompts};

/// The mouse is in use once it moves this many counts in a frame. A knock to the desk is less.
const DELIBERATE: f32 = 4.0;
const UNBOUND: &str = "unbound";

impl Switch {
    /// What a player would call it. Gamepad buttons have the names that an Xbox pad gives them.
    pub fn caption(self) -> String {
        let name = self.to_string();
        let caption = match name.as_str() {
            "ShiftLeft" => "Shift",
            "ControlLeft" => "Ctrl",
            "AltLeft" => "Alt",
            "ShiftRight" => "Right shift",
            "ControlRight" => "Right ctrl",
            "AltRight" => "Right alt",
            "Escape" => "Esc",
            "MouseLeft" => "Left click",
            "MouseRight" => "Right click",
            "MouseMiddle" => "Middle click",
            "PadSouth" => "A",
            "PadEast" => "B",
            "PadWest" => "X",
            "PadNorth" => "Y",
            "PadLeftTrigger" => "LB",
            "PadRightTrigger" => "RB",
            "PadLeftTrigger2" => "LT",
            "PadRightTrigger2" => "RT",
            "PadLeftThumb" => "LS click",
            "PadRightThumb" => "RS click",
            other => {
                let mut prefixes = ["Digit", "Arrow", "Pad"].into_iter();
                let bare = prefixes.find_map(|prefix| other.strip_prefix(prefix));
                let words = spaced(bare.unwrap_or(other)).replace("D pad", "D-pad");
                return words
                    .replace("Left stick", "LS")
                    .replace("Right stick", "RS");
            }
        };
        caption.to_owned()
    }
}

/// `WheelUp` as `Wheel up`.
fn spaced(name: &str) -> String {
    let letters = name.char_indices().map(|(at, letter)| match at {
        1.. if letter.is_uppercase() => format!(" {}", letter.to_lowercase()),
        _ => letter.to_string(),
    });
    letters.collect()
}

impl Controls {
    /// The first thing on a gamepad, or else on the keyboard and mouse, that works a control.
    pub fn first(&self, name: &str, gamepad: bool) -> Option<Switch> {
        let mut switches = self.switches(name).iter().copied();
        switches.find(|switch| switch.is_gamepad() == gamepad)
    }

    fn prompts(&self, gamepad: bool) -> Prompts {
        let caption = |name| {
            let switch = (self.first(name, gamepad)).or_else(|| self.first(name, !gamepad));
            switch.map_or(UNBOUND.to_owned(), Switch::caption)
        };
        let directions = |names: [&'static str; 4]| match &*names.map(caption).join(" ") {
            "LS up LS left LS down LS right" => "Left stick".to_owned(),
            "RS up RS left RS down RS right" => "Right stick".to_owned(),
            "Up Left Down Right" => "Arrows".to_owned(),
            keys => keys.to_owned(),
        };
        let look = match self.mouse_look && !gamepad {
            true => "Mouse".to_owned(),
            false => directions(["look_up", "look_left", "look_down", "look_right"]),
        };
        let groups = [
            ("move", directions(["forward", "left", "back", "right"])),
            ("look", look),
        ];
        let singles = self.names().map(|name| (name, caption(name)));
        Prompts {
            captions: groups.into_iter().chain(singles).collect(),
            gamepad,
        }
    }
}

pub(super) fn follow(
    (keys, buttons): (Res<ButtonInput<KeyCode>>, Res<ButtonInput<MouseButton>>),
    (motion, pads): (Res<AccumulatedMouseMotion>, Query<&Gamepad>),
    (cameras, players): (Query<&PlayerCamera>, Query<Ref<Controls>>),
    mut prompts: ResMut<Prompts>,
) {
    let Some(controls) = (cameras.iter().next()).and_then(|it| players.get(it.player).ok()) else {
        return;
    };
    let at_desk = keys.get_just_pressed().len() + buttons.get_just_pressed().len() > 0
        || motion.delta.length() > DELIBERATE;
    let at_pad = pads.iter().any(|pad| {
        let tilt = pad.left_stick().length().max(pad.right_stick().length());
        tilt > PRESS_DEPTH || pad.get_just_pressed().next().is_some()
    });
    let gamepad = at_pad || (prompts.gamepad && !at_desk);
    if gamepad != prompts.gamepad || controls.is_changed() || prompts.captions.is_empty() {
        prompts.set_if_neq(controls.prompts(gamepad));
    }
}
