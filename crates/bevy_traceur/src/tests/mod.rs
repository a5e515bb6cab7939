//! The plugins in a headless app, driven by Bevy's own device messages.

#[cfg(feature = "avian")]
mod avian;
mod bindings;
mod camera;
mod determinism;
mod devices;
mod enemies;
mod faults;
mod files;
mod game;
mod manual;
pub(crate) mod own_move;
mod players;
mod preferences;
mod solids;
mod things;
