//! What a player or an AI asks of a character for one tick.

use serde::{Deserialize, Serialize};

/// One tick's controls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Input {
    /// From −1 (back) to 1 (forward).
    pub forward: f32,
    /// From −1 (left) to 1 (right).
    pub right: f32,
    /// The view's heading in radians: 0 faces −Z and positive turns left.
    pub yaw: f32,
    /// The view's pitch in radians: positive looks up.
    pub pitch: f32,
    /// The buttons that are down. One is pressed on the first tick that it is down.
    pub buttons: Buttons,
}

bitflags::bitflags! {
    /// A set of buttons.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
    pub struct Buttons: u32 {
        /// Jump, wall jump, air jump; swim up.
        const JUMP = 1;
        /// Crouch or slide; swim down.
        const CROUCH = 1 << 1;
        /// Run faster.
        const SPRINT = 1 << 2;
        /// Dash.
        const DASH = 1 << 3;
        /// Glide.
        const GLIDE = 1 << 4;
        /// Use what is in view.
        const INTERACT = 1 << 5;
        /// Throw what is held.
        const THROW = 1 << 6;
        /// Change colour.
        const COLOUR = 1 << 7;
        /// Shoot.
        const FIRE = 1 << 8;
        /// Reload.
        const RELOAD = 1 << 9;
        /// Change weapon.
        const NEXT_WEAPON = 1 << 10;
        /// Cut with the sword.
        const CUT = 1 << 11;
        /// Sheathe the sword.
        const SHEATHE = 1 << 12;
        /// Parry with the sword.
        const PARRY = 1 << 13;
        // A game's own buttons.
        const _ = !0;
    }
}

impl Buttons {
    /// No button.
    pub const NONE: Self = Self::empty();

    /// How many buttons a game may add.
    pub const CUSTOM_COUNT: u32 = 16;

    /// The built-in buttons, by the names that files give them.
    pub const NAMED: [(&str, Self); 14] = [
        ("jump", Self::JUMP),
        ("crouch", Self::CROUCH),
        ("sprint", Self::SPRINT),
        ("dash", Self::DASH),
        ("glide", Self::GLIDE),
        ("interact", Self::INTERACT),
        ("throw", Self::THROW),
        ("colour", Self::COLOUR),
        ("fire", Self::FIRE),
        ("reload", Self::RELOAD),
        ("next_weapon", Self::NEXT_WEAPON),
        ("cut", Self::CUT),
        ("sheathe", Self::SHEATHE),
        ("parry", Self::PARRY),
    ];

    /// One of a game's own buttons.
    ///
    /// # Panics
    /// If `index` is [`Self::CUSTOM_COUNT`] or more.
    pub const fn custom(index: u32) -> Self {
        assert!(
            index < Self::CUSTOM_COUNT,
            "a game has 16 buttons of its own, numbered from 0"
        );
        Self::from_bits_retain(1 << (u32::BITS - Self::CUSTOM_COUNT + index))
    }
}
