//! The tuning panel, the workshop and the debug view, for the player that a [`PlayerCamera`](crate::PlayerCamera) follows.

mod debug_view;
mod enemy_view;
mod form;
mod graph;
mod history;
mod panel;
mod save_bar;
#[cfg(test)]
mod tests;
mod window;
mod workshop;

use bevy::prelude::*;
use bevy_egui::{EguiPlugin, EguiPrimaryContextPass};

use crate::{Simulation, TraceurSystems};

/// Adds the tuning panel and the debug view, both off until [`Inspector`] says otherwise.
pub struct InspectorPlugin;

impl Plugin for InspectorPlugin {
    fn build(&self, app: &mut App) {
        if !app.is_plugin_added::<EguiPlugin>() {
            app.add_plugins(EguiPlugin::default());
        }
        let debugging = |inspector: Res<Inspector>| inspector.debug_view;
        app.init_resource::<Inspector>()
            .init_resource::<history::History>()
            .insert_gizmo_config(debug_view::Marks, debug_view::config())
            .add_systems(FixedPostUpdate, history::record.after(TraceurSystems::Step))
            .add_systems(
                Update,
                (debug_view::draw, enemy_view::draw)
                    .run_if(debugging.and_then(resource_exists::<Simulation>)),
            )
            .add_systems(
                EguiPrimaryContextPass,
                window::show.run_if(resource_exists::<Simulation>),
            );
    }
}

/// What of the inspector is on screen.
#[derive(Resource, Clone, Copy, Debug, Default)]
pub struct Inspector {
    /// The panel, with the tuning and the workshop. Free the [`Pointer`](crate::Pointer) with it.
    pub panel: bool,
    /// The capsule, its contacts, its probes and its trail; enemies' states and paths, and the navmesh.
    pub debug_view: bool,
}
