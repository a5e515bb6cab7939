//! `traceur-play` as a player meets it. The window tests need `Xvfb` and `xdotool`.
#![cfg(target_os = "linux")]

mod project;
mod refusals;
mod screen;
mod window;

use std::process::Command;

/// The game, with no display until a test gives it one.
fn game() -> Command {
    let mut game = Command::new(env!("CARGO_BIN_EXE_traceur-play"));
    game.env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .env_remove("WAYLAND_SOCKET");
    game
}
