//! What mechanisms report.

use serde::Serialize;

use super::Hue;
use crate::Name;

/// A mechanism's doing. The event's `who` is the thing, and its `by` is whoever set it off.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Event {
    /// A door began to open.
    DoorOpened,
    /// A door began to close.
    DoorClosed,
    /// A door took its key.
    Unlocked,
    /// A door was tried without its key, or without its signal.
    Locked {
        /// The key that it needs.
        key: Option<Name>,
    },
    /// A platform set off.
    Started,
    /// A platform or a door came to rest.
    Stopped,
    /// A button, lever, target or plate went on or off.
    Switched {
        /// Which.
        on: bool,
    },
    /// A viewpoint's shapes were seen to line up.
    Aligned,
    /// The world changed colour.
    ColourChanged {
        /// To this.
        colour: Option<Hue>,
    },
    /// A pickup was taken.
    PickedUp,
    /// A player reached a new checkpoint.
    Checkpoint,
    /// A pad threw someone.
    Launched,
    /// A teleporter sent someone.
    Warped,
    /// There is something to tell the player.
    Text {
        /// What.
        text: Name,
    },
    /// A player reached the finish.
    Finished {
        /// The level that it leads to.
        next: Option<Name>,
    },
    /// Sent by a game's own mechanism.
    Custom {
        /// Whatever the mechanism calls it.
        name: &'static str,
    },
}
