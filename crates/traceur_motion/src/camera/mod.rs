//! Camera maths for any engine: look, the first-person rig and the third-person orbit.
//!
//! Keep a [`Look`] and a [`Rig`] for each player. Turn the look as soon as a device moves, call
//! [`Rig::observe`] after every tick, and once a drawn frame call [`Rig::advance`] and then
//! [`Rig::shoot`]. Nothing here feeds back into the simulation.

mod ease;
mod facing;
mod field_of_view;
mod lean;
mod look;
mod orbit;
mod rig;
mod sample;
mod settings;
mod shot;
mod spring;
#[cfg(test)]
mod tests;

pub use look::Look;
pub use rig::{Figure, Rig};
pub use settings::{
    EyeSettings, FieldOfViewSettings, LeanSettings, LookSettings, OrbitSettings, Settings,
    SpringSettings, View,
};
pub use shot::Shot;
