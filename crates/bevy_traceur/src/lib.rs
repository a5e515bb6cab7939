#![doc = include_str!("../README.md")]

mod animation;
#[cfg(feature = "avian")]
mod avian;
mod camera;
#[cfg(feature = "devices")]
mod devices;
#[cfg(feature = "draw")]
pub mod draw;
mod enemy;
mod fault;
mod files;
#[cfg(feature = "inspector")]
mod inspector;
mod orders;
mod placement;
mod player;
mod preferences;
mod prompts;
mod simulation;
mod solid;
#[cfg(feature = "audio")]
pub mod sound;
mod target;
#[cfg(test)]
#[cfg(feature = "devices")]
mod tests;
mod thing;
mod track;

use bevy::app::{PluginGroup, PluginGroupBuilder};

pub use animation::{Activity, Animation};
#[cfg(feature = "avian")]
pub use avian::{AvianPlugin, AvianSettings};
#[cfg(feature = "avian")]
pub use avian3d;
pub use camera::{CameraPlugin, PlayerCamera, Viewpoint};
#[cfg(feature = "devices")]
pub use devices::{Control, Controls, DevicesPlugin, Pointer, Shortcut, Switch};
#[cfg(feature = "draw")]
pub use draw::{DrawPlugin, INK, PAPER, RED};
pub use enemy::Enemy;
pub use fault::Fault;
pub use files::{DataFile, DefinitionFiles, FilesPlugin, LevelFile, TuningFile};
#[cfg(feature = "inspector")]
pub use inspector::{Inspector, InspectorPlugin};
pub use orders::Orders;
#[cfg(feature = "draw")]
use player::PlayerRig;
pub use player::{Aim, AtStart, InputLock, Intent, Motion, Player};
pub use preferences::Preferences;
pub use prompts::{Phrase, Prompts};
pub use simulation::{
    Happened, Host, Native, Simulated, Simulation, SimulationPlugin, TraceurSystems, WorldEvent,
};
pub use solid::{Matter, NotSolid, Solid};
#[cfg(feature = "audio")]
pub use sound::SoundPlugin;
pub use target::Target;
pub use thing::Thing;
pub use traceur;

/// What most games use: `use bevy_traceur::prelude::*`.
pub mod prelude {
    pub use traceur::{
        self, EventKind,
        level::Level,
        mechanism::{Signal, classes},
        motion::{Buttons, Tuning},
        props::Prop,
    };

    #[cfg(feature = "devices")]
    pub use crate::Controls;
    pub use crate::{
        Activity, Aim, Animation, AtStart, DefinitionFiles, Enemy, Happened, Intent, LevelFile,
        Motion, NotSolid, Orders, Player, PlayerCamera, Simulation, Solid, Target, Thing,
        TraceurPlugins, TraceurSystems, TuningFile, WorldEvent,
    };
}

/// Every plugin that the crate's features allow. Disable those that a game has its own for, or add
/// [`SimulationPlugin`] alone on a server.
pub struct TraceurPlugins;

impl PluginGroup for TraceurPlugins {
    fn build(self) -> PluginGroupBuilder {
        let plugins = PluginGroupBuilder::start::<Self>()
            .add(SimulationPlugin)
            .add(CameraPlugin)
            .add(FilesPlugin);
        #[cfg(feature = "avian")]
        let plugins = plugins.add(AvianPlugin);
        #[cfg(feature = "devices")]
        let plugins = plugins.add(DevicesPlugin);
        #[cfg(feature = "draw")]
        let plugins = plugins.add(DrawPlugin);
        #[cfg(feature = "audio")]
        let plugins = plugins.add(SoundPlugin);
        #[cfg(feature = "inspector")]
        let plugins = plugins.add(InspectorPlugin);
        plugins
    }
}
