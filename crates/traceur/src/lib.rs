//! A deterministic world of levels and characters for fast 3D action-puzzle games.

pub mod arguments;
pub mod level;
pub mod script;
pub mod trace;
mod world;

pub use glam;
pub use traceur_collide as collide;
pub use traceur_motion as motion;
pub use world::{Player, PlayerId, World};

/// The manual's samples run as tests.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/extending.md")]
struct Extending;
