//! The four families of block that enemies are assembled from.

use std::fmt::Debug;
use std::sync::Arc;

use glam::Vec3;
use schemars::JsonSchema;
use serde::de::DeserializeOwned;

use super::Turn;
use crate::registry::{self, Catalogue};
use crate::{Memory, Registry, State};

/// What every block is: its settings, which a file fills in, and a name.
///
/// The struct's doc comments, ranges and defaults are what the loader, the workshop and editors show.
pub trait Block: Debug + Default + DeserializeOwned + JsonSchema + Send + Sync + 'static {
    /// What files call it.
    const NAME: &'static str;
    /// What each enemy remembers for it, for as long as the enemy lives.
    type State: State;
}

/// Decides where an enemy goes. Paths, the crowd and the motor do the rest.
pub trait Movement: Block {
    /// What carries the enemy meanwhile.
    const FOOTING: Footing = Footing::Either;

    /// Runs on each of the enemy's turns, before its abilities.
    fn intend(&self, state: &mut Self::State, turn: &mut Turn) -> Intent;
}

/// Something that an enemy does for as long as it is in a state.
pub trait Ability: Block {
    /// Runs on each of the enemy's turns.
    fn act(&self, state: &mut Self::State, turn: &mut Turn) -> Effort;
}

/// What a transition tests.
pub trait Condition: Block {
    /// Whether it is so.
    fn holds(&self, state: &mut Self::State, turn: &mut Turn) -> bool;
}

/// Something that an enemy does once, as it enters or leaves a state.
pub trait Action: Block {
    /// Does it.
    fn perform(&self, state: &mut Self::State, turn: &mut Turn);
}

/// What carries an enemy during a [`Movement`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Footing {
    /// It goes nowhere. An enemy with no other kind of movement cannot be pushed either.
    Still,
    /// It walks, on the navmesh.
    Ground,
    /// It flies.
    Air,
    /// Whichever the enemy does otherwise.
    Either,
}

/// Where a [`Movement`] wants to go.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Intent {
    /// Nowhere.
    Stay,
    /// Nowhere, because it is where it wants to be. The `arrived` condition holds.
    Arrived,
    /// Along a path.
    Go {
        /// Where the feet should be.
        to: Vec3,
        /// In m/s.
        speed: f32,
        /// How near counts as arriving, in metres.
        within: f32,
    },
    /// At this velocity. A walker still keeps to the navmesh.
    Move(Vec3),
}

/// What an [`Ability`] is taking out of the enemy.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Effort {
    /// How far a wind-up or a fuse has run, from 0 to 1.
    pub wind_up: Option<f32>,
    /// Whether the enemy must stand still for it.
    pub stands: bool,
}

impl Effort {
    /// Nothing.
    pub const NONE: Self = Self {
        wind_up: None,
        stands: false,
    };
}

/// A block of whatever type, whose turn gives an `Outcome`.
pub trait AnyBlock<Outcome>: Debug + Send + Sync {
    /// Runs it, with its state in `memory`.
    fn run(&self, memory: &mut Memory, turn: &mut Turn) -> Outcome;

    /// Whether it has any state.
    fn remembers(&self) -> bool;

    /// A movement's [`Movement::FOOTING`].
    fn footing(&self) -> Footing {
        Footing::Either
    }
}

macro_rules! families {
    ($($(#[$help:meta])* $field:ident, $with:ident: $family:ident::$method:ident -> $outcome:ty { $($more:tt)* })*) => {
        /// What enemies are assembled from.
        #[derive(Clone, Debug, Default)]
        pub struct Blocks {
            $($(#[$help])* pub $field: Catalogue<dyn AnyBlock<$outcome>>,)*
        }

        impl Registry {$(
            #[doc = concat!("This registry with one more [`", stringify!($family), "`] for enemies.")]
            ///
            /// # Panics
            /// If its name is taken.
            pub fn $with<B: $family>(mut self) -> Self {
                self.blocks.$field.add(registry::Block {
                    name: B::NAME,
                    schema: super::schema::standalone::<B>(),
                    example: Arc::new(B::default()),
                    build: |settings| Ok(Arc::new(B::deserialize(settings)?)),
                });
                self
            }
        )*}

        $(impl<B: $family> AnyBlock<$outcome> for B {
            fn run(&self, memory: &mut Memory, turn: &mut Turn) -> $outcome {
                with_state(memory, |state| self.$method(state, turn))
            }

            fn remembers(&self) -> bool {
                size_of::<B::State>() > 0
            }

            $($more)*
        })*
    };
}

families! {
    /// The [`Movement`]s.
    movements, with_movement: Movement::intend -> Intent {
        fn footing(&self) -> Footing {
            B::FOOTING
        }
    }
    /// The [`Ability`]s.
    abilities, with_ability: Ability::act -> Effort {}
    /// The [`Condition`]s.
    conditions, with_condition: Condition::holds -> bool {}
    /// The [`Action`]s.
    actions, with_action: Action::perform -> () {}
}

fn with_state<S: State, Outcome>(
    memory: &mut Memory,
    run: impl FnOnce(&mut S) -> Outcome,
) -> Outcome {
    if size_of::<S>() == 0 {
        return run(&mut S::default());
    }
    let mut state = memory.read();
    let outcome = run(&mut state);
    memory.write(&state);
    outcome
}
