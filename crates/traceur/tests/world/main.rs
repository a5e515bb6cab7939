//! The world as a whole.

mod allocation;
mod players;

use std::sync::Arc;

use traceur::World;
use traceur::level::Level;
use traceur::motion::Tuning;

fn flat_world() -> World {
    let text = "start = { at = [0, 0, 0] }\nbox = [{ at = [0, -1, 0], size = [400, 1, 400] }]";
    World::new(
        Arc::new(Level::from_bytes("flat.toml", text.as_bytes()).unwrap()),
        60.0,
    )
}

fn preset(name: &str) -> Arc<Tuning> {
    Arc::new(Tuning::preset(name).unwrap())
}
