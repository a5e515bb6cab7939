//! Scenes, inputs and what must come of them.
#![allow(
    clippy::disallowed_methods,
    reason = "expected values may use the platform's trigonometry"
)]

mod fixture;
mod motor;
mod moves;
mod registry;
