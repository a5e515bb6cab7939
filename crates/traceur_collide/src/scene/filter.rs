//! Choosing which solids a query sees.

use std::ops::BitOr;

use serde::{Deserialize, Serialize};

use super::Focus;
use crate::SolidKey;

/// A set of up to 32 layers. Bits 16 to 31 are a game's own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Layers(pub u32);

impl Layers {
    /// No layer: a solid on it is out of every query, at no cost to put back.
    pub const NONE: Self = Self(0);
    /// Floors and walls.
    pub const SOLID: Self = Self(1);
    /// The bodies of characters.
    pub const CHARACTER: Self = Self(1 << 1);
    /// Volumes to swim in.
    pub const WATER: Self = Self(1 << 2);
    /// Volumes to climb.
    pub const LADDER: Self = Self(1 << 3);
    /// The bodies of players, which are characters too.
    pub const PLAYER: Self = Self(1 << 4);
    /// Loose props. Those that bear characters are solid too.
    pub const PROP: Self = Self(1 << 5);
    /// Every layer.
    pub const ALL: Self = Self(u32::MAX);

    /// Whether the sets share a layer.
    #[inline]
    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl BitOr for Layers {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// Which solids a query sees. The default is what blocks a character.
#[derive(Clone, Copy, Debug)]
pub struct Filter<'a> {
    /// A solid must be on one of these.
    pub layers: Layers,
    /// Solids to pass through, such as the asker's own body and whatever is carrying it.
    pub except: [Option<SolidKey>; 2],
    /// Any number more to pass through.
    pub open: &'a [SolidKey],
    /// What is known to be round the asker, which speeds its queries up and changes no answer.
    pub focus: Option<&'a Focus>,
}

impl Filter<'_> {
    /// Sees everything on `layers`.
    #[inline]
    pub fn only(layers: Layers) -> Self {
        Self {
            layers,
            except: [None; 2],
            open: &[],
            focus: None,
        }
    }

    /// This filter, also passing through `key`. It keeps the last two.
    #[inline]
    pub fn without(self, key: SolidKey) -> Self {
        Self {
            except: [Some(key), self.except[0]],
            ..self
        }
    }

    #[inline]
    pub(super) fn passes_through(&self, key: SolidKey) -> bool {
        self.except.contains(&Some(key)) || self.open.contains(&key)
    }
}

impl Default for Filter<'_> {
    #[inline]
    fn default() -> Self {
        Self::only(Layers::SOLID | Layers::CHARACTER)
    }
}
