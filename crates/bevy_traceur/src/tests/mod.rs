//! The plugins in a headless app, driven by Bevy's own device messages.

mod bindings;
mod camera;
mod devices;
mod game;
pub(crate) mod own_move;
mod players;
mod reload;
