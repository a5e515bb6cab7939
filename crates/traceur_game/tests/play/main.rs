//! `traceur-play` as a player meets it. The window tests need `Xvfb` and `xdotool`.
#![cfg(target_os = "linux")]

mod menus;
mod model;
mod project;
mod refusals;
mod screen;
mod window;

use std::{path::Path, process::Command};

const PROGRAM: &str = env!("CARGO_BIN_EXE_traceur-play");

/// The game, which keeps its files in `home`, with no display until a test gives it one.
fn game(program: impl AsRef<Path>, home: &Path) -> Command {
    let mut game = Command::new(program.as_ref());
    for kind in ["CACHE_HOME", "CONFIG_HOME", "DATA_HOME", "RUNTIME_DIR"] {
        game.env(format!("XDG_{kind}"), home);
    }
    game.env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .env_remove("WAYLAND_SOCKET");
    game
}
