//! An engine-free character controller with momentum movement.
//!
//! A [`Character`] takes one [`Input`] a tick and moves by its [`Tuning`] through anything that
//! answers a [`Query`]. A [`Mover`] is the motor alone, for a velocity that you set yourself.

pub mod camera;
mod character;
mod event;
pub mod file;
mod input;
mod maths;
mod motor;
mod moves;
mod query;
mod registry;
pub mod tuning;

pub use character::{Abilities, Character, Mode, Step};
pub use event::Event;
pub use glam;
pub use input::{Buttons, Input};
pub use motor::{Body, Flight, Ground, Motor, Mover, Report, SKIN};
pub use moves::air::Airborne;
pub use moves::custom::Move;
pub use moves::dash::Dashing;
pub use moves::mantle::Mantling;
pub use moves::stance::{Gait, Posture};
pub use moves::wall_run::WallRunning;
pub use query::{Filtered, Merged, Query};
pub use registry::{Moves, Registry};
pub use traceur_collide as collide;
pub use tuning::{Contradiction, PRESETS, Tuning};
