//! A kind of enemy, ready to run.

use std::sync::Arc;

use serde_json::Value;
use traceur_motion::Body;

use super::{Aggro, AnyBlock, Effort, Footing, Intent};
use crate::Name;
use crate::combat::Team;
use crate::level::Colour;

/// A kind of enemy. [`Definitions`](crate::combat::Definitions) holds them by name.
#[derive(Clone, Debug)]
pub struct Definition {
    /// The damage that kills it.
    pub health: f32,
    /// Its side.
    pub team: Team,
    /// Its capsule, and what it can walk on.
    pub body: Body,
    /// How it finds and loses a target.
    pub aggro: Aggro,
    /// In m/s².
    pub(super) acceleration: f32,
    /// In radians a second.
    pub(super) turn_speed: f32,
    pub(super) knock_back: f32,
    /// Whether no state moves it, so that nothing else may.
    pub(super) rooted: bool,
    /// Never empty.
    pub(super) states: Vec<Behaviour>,
    pub(super) transitions: Vec<Transition>,
    /// How many of its blocks have state.
    pub(super) memories: usize,
    pub(super) written: Value,
}

/// One of an enemy's states.
#[derive(Clone, Debug)]
pub struct Behaviour {
    /// Its name. The one state of an enemy that has none written is `default`.
    pub name: Name,
    /// Its colour in the debug view.
    pub colour: Colour,
    /// Whether the enemy flies in it.
    pub hovers: bool,
    pub(super) movement: Part<Intent>,
    /// States that leave their abilities to the enemy share one list, and so one magazine.
    pub(super) abilities: Arc<[Part<Effort>]>,
    pub(super) enter: Vec<Part<()>>,
    pub(super) exit: Vec<Part<()>>,
    pub(super) transitions: Vec<Transition>,
}

/// A block in its place in a definition.
#[derive(Clone, Debug)]
pub(super) struct Part<Outcome> {
    pub name: &'static str,
    pub block: Arc<dyn AnyBlock<Outcome>>,
    /// Which of an enemy's memories is its own.
    pub memory: Option<usize>,
}

#[derive(Clone, Debug)]
pub(super) struct Transition {
    pub to: usize,
    /// Each condition, and the answer that it must give.
    pub conditions: Vec<(Part<bool>, bool)>,
}

impl Definition {
    /// Its states, of which there is at least one.
    pub fn states(&self) -> &[Behaviour] {
        &self.states
    }

    /// The value that it was built from, with numbers in place of shared values.
    pub fn written(&self) -> &Value {
        &self.written
    }

    /// Whether any state has the movement or the ability of this name.
    pub fn has(&self, block: &str) -> bool {
        let has = |state: &Behaviour| {
            state.movement() == block || state.abilities().any(|name| name == block)
        };
        self.states.iter().any(has)
    }

    /// A snapshot may be restored under other definitions, so any number gives some state.
    pub(super) fn state(&self, index: usize) -> &Behaviour {
        self.states.get(index).unwrap_or(&self.states[0])
    }
}

impl Behaviour {
    /// The name of its movement.
    pub fn movement(&self) -> &'static str {
        self.movement.name
    }

    /// The names of its abilities.
    pub fn abilities(&self) -> impl Iterator<Item = &'static str> {
        self.abilities.iter().map(|part| part.name)
    }

    pub(super) fn footing(&self) -> Footing {
        self.movement.block.footing()
    }
}
