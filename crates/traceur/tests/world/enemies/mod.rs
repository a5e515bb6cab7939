//! Enemies.
