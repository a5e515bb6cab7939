//! Quake's entities.
