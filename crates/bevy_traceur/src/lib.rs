//! Traceur's movement, cameras and levels as Bevy plugins.
//!
//! Insert a [`Simulation`], spawn a [`Player`], and point a [`PlayerCamera`] at it.
//!
//! The engine-free [`traceur::World`] owns the state. Edits to a player's components apply before
//! a tick, and the results are mirrored after it, in the order of [`TraceurSystems`].

mod camera;
mod devices;
mod draw;
mod inspector;
mod player;
mod reload;
mod simulation;
#[cfg(test)]
mod tests;

use bevy::{app::PluginGroupBuilder, prelude::*};

pub use camera::{CameraPlugin, PlayerCamera, Viewpoint};
pub use devices::{Control, Controls, DevicesPlugin, Pointer, Shortcut, Switch};
pub use draw::{DrawPlugin, INK, PAPER, RED};
pub use inspector::{Inspector, InspectorPlugin};
pub use player::{Aim, InputLock, Intent, Motion, Player};
pub use reload::{LevelFile, ReloadPlugin, TuningFile};
pub use simulation::{PlayerEvent, Simulation, SimulationPlugin, TraceurSystems};
pub use traceur;

/// Every plugin of this crate. A headless app adds [`SimulationPlugin`] alone, or disables
/// [`DrawPlugin`] and [`InspectorPlugin`].
pub struct TraceurPlugins;

impl PluginGroup for TraceurPlugins {
    fn build(self) -> PluginGroupBuilder {
        PluginGroupBuilder::start::<Self>()
            .add(SimulationPlugin)
            .add(CameraPlugin)
            .add(DevicesPlugin)
            .add(ReloadPlugin)
            .add(DrawPlugin)
            .add(InspectorPlugin)
    }
}
