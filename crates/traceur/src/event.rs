//! What a world's step reports.

use glam::Vec3;
use serde::Serialize;

use crate::{Who, combat, enemy, mechanism, props};

/// Something that happened during a tick.
#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    /// Whom it happened to, or who did it alone.
    pub who: Who,
    /// Who brought it about.
    pub by: Option<Who>,
    /// Where.
    pub at: Vec3,
    /// What.
    pub kind: EventKind,
}

impl Event {
    /// The event, if it is one of a character's moves.
    pub fn motion(&self) -> Option<&traceur_motion::Event> {
        match &self.kind {
            EventKind::Motion(event) => Some(event),
            _ => None,
        }
    }
}

macro_rules! families {
    ($($(#[$help:meta])* $variant:ident($event:ty),)*) => {
        /// What happened. It serialises as one object, whose `kind` is its [name](Self::name).
        #[derive(Clone, Debug, PartialEq, Serialize)]
        #[serde(untagged)]
        pub enum EventKind {
            $($(#[$help])* $variant($event),)*
        }

        $(impl From<$event> for EventKind {
            fn from(event: $event) -> Self {
                Self::$variant(event)
            }
        })*
    };
}

families! {
    /// A character's move.
    Motion(traceur_motion::Event),
    /// A mechanism's doing.
    Puzzle(mechanism::Event),
    /// Something about a loose prop.
    Prop(props::Event),
    /// A shot, a blow or a death.
    Combat(combat::Event),
    /// An enemy's doing.
    Enemy(enemy::Event),
}

impl EventKind {
    /// What traces and lists of sounds call it, such as `jumped`.
    pub fn name(&self) -> String {
        let value = serde_json::to_value(self).unwrap_or_default();
        value["kind"].as_str().unwrap_or_default().to_owned()
    }
}
