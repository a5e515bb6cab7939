//! A deterministic world of levels and characters for fast 3D action-puzzle games.

pub mod level;
mod world;

pub use glam;
pub use traceur_collide as collide;
pub use traceur_motion as motion;
pub use world::{Player, PlayerId, World};
