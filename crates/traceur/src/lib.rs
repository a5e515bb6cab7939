//! A deterministic world of levels and characters for fast 3D action-puzzle games.

pub mod level;
