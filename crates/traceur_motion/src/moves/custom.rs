//! A game's own moves.

use schemars::JsonSchema;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{ground, wall_run};
use crate::{Abilities, Buttons, Mode, Step};

/// A move that a game adds through a [`Registry`](crate::Registry).
///
/// The type holds the move's settings, which a tuning file gives under `[custom.NAME]`.
pub trait Move: Default + DeserializeOwned + JsonSchema + Send + Sync + 'static {
    /// The name of the move, of its settings and of its button.
    const NAME: &'static str;

    /// What the move remembers about one character. It is kept inside the character, so snapshots
    /// hold it. It is stored with `postcard`, which rules out untagged and flattened types.
    type State: Default + Serialize + DeserializeOwned;

    /// Whether to take over. Called on each tick that the move is allowed and not running, after
    /// the built-in moves have had their turn.
    fn begin(&self, state: &mut Self::State, step: &mut Step, button: Buttons) -> bool;

    /// Moves the character for one tick, and returns whether to go on.
    fn run(&self, state: &mut Self::State, step: &mut Step, button: Buttons) -> bool;
}

/// A move whose state is bytes, so that moves of any type fit in one list.
pub(crate) trait AnyMove: Send + Sync {
    fn call(&self, index: usize, running: bool, step: &mut Step) -> bool;
}

impl<M: Move> AnyMove for M {
    fn call(&self, index: usize, running: bool, step: &mut Step) -> bool {
        let mut bytes = std::mem::take(&mut step.character.custom[index]);
        // Before the first call there are no bytes.
        let mut state = postcard::from_bytes(&bytes).unwrap_or_default();
        let method = if running { M::run } else { M::begin };
        let answer = method(self, &mut state, step, Buttons::custom(index as u32));
        bytes.clear();
        step.character.custom[index] =
            postcard::to_extend(&state, bytes).expect("a move's state is plain data");
        answer
    }
}

pub(crate) fn begin(step: &mut Step) {
    let count = step.tuning.moves.built.len();
    if step.character.custom.len() < count {
        step.character.custom.resize(count, Vec::new());
    }
    for index in 0..count {
        if step.character.mode != Mode::Custom(index) && call(step, index, false) {
            wall_run::let_go(step);
            step.enter(Mode::Custom(index));
        }
    }
}

pub(crate) fn run(step: &mut Step, index: usize) {
    step.character.pushed = glam::Vec3::ZERO;
    if !call(step, index, true) {
        ground::stand_or_fall(step);
    }
}

fn call(step: &mut Step, index: usize, running: bool) -> bool {
    let found = step.tuning.moves.built.get(index);
    found.is_some_and(|found| {
        step.character
            .abilities
            .contains(Abilities::custom(index as u32))
            && found.call(index, running, step)
    })
}
