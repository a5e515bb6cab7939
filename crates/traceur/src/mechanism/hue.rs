//! The colours that the world can show, and sets of them.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Deserialize, Serialize};

use crate::Several;
use crate::level::Colour;

/// One of the colours that the world can show.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Hue {
    Red,
    Blue,
    Yellow,
    Green,
    Orange,
    Pink,
    Black,
    White,
}

impl Hue {
    /// Every one, in the order that a player cycles through them.
    pub const ALL: [Self; 8] = {
        use Hue::*;
        [Red, Blue, Yellow, Green, Orange, Pink, Black, White]
    };

    /// What files call it, which is also its name in the palette.
    pub fn name(self) -> &'static str {
        [
            "red", "blue", "yellow", "green", "orange", "pink", "black", "white",
        ][self as usize]
    }

    /// What it is drawn in.
    pub fn colour(self) -> Colour {
        Colour::parse(self.name()).unwrap_or(Colour::WHITE)
    }
}

/// A set of [`Hue`]s.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "Several<Hue>", into = "Several<Hue>")]
pub struct Hues(u8);

impl Hues {
    /// Whether it has none.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether it has this one.
    pub fn contains(self, hue: Hue) -> bool {
        self.0 & (1 << hue as u8) != 0
    }

    /// Those in either set.
    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Each in turn.
    pub fn iter(self) -> impl Iterator<Item = Hue> {
        Hue::ALL.into_iter().filter(move |&hue| self.contains(hue))
    }

    /// Whether a thing of these colours is active when the world shows `colour`.
    pub fn shows_in(self, colour: Option<Hue>) -> bool {
        self.is_empty() || colour.is_some_and(|hue| self.contains(hue))
    }

    /// The one that follows `colour`, going round.
    pub fn after(self, colour: Option<Hue>) -> Option<Hue> {
        let later = self.iter().find(|&hue| Some(hue) > colour);
        later.or(self.iter().next())
    }
}

impl FromIterator<Hue> for Hues {
    fn from_iter<I: IntoIterator<Item = Hue>>(hues: I) -> Self {
        Self(hues.into_iter().fold(0, |bits, hue| bits | 1 << hue as u8))
    }
}

impl From<Several<Hue>> for Hues {
    fn from(hues: Several<Hue>) -> Self {
        hues.0.into_iter().collect()
    }
}

impl From<Hues> for Several<Hue> {
    fn from(hues: Hues) -> Self {
        hues.iter().collect()
    }
}

impl JsonSchema for Hues {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        "Hues".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        Several::<Hue>::json_schema(generator)
    }
}
