//! The panel's window, with a tab for the tuning and one for each kind of definition.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{self, Align2},
};
use bevy_enhanced_input::prelude::ActionSources;
use traceur::combat::Section;

use super::{Inspector, graph::speed_graph, history::History, panel::Panel, workshop::Workshop};
use crate::{Player, PlayerCamera, Simulation, TuningFile};

const WIDTH_PIXELS: f32 = 360.0;
const MARGIN_PIXELS: f32 = 8.0;

#[derive(Default)]
pub(super) struct Tabs {
    /// None for the tuning.
    open: Option<Section>,
    tuning: Panel,
    workshop: Workshop,
}

pub(super) fn show(
    (inspector, history): (Res<Inspector>, Res<History>),
    (mut tabs, mut simulation): (Local<Tabs>, ResMut<Simulation>),
    mut contexts: EguiContexts,
    camera: Single<&PlayerCamera>,
    mut players: Query<(&mut Player, Option<&TuningFile>)>,
    sources: Option<ResMut<ActionSources>>,
    mut commands: Commands,
) -> Result {
    let context = contexts.ctx_mut()?;
    if let Some(mut sources) = sources {
        sources.keyboard = !(inspector.panel && context.text_edit_focused());
    }
    let (true, Ok((mut player, file))) = (inspector.panel, players.get_mut(camera.player)) else {
        return Ok(());
    };
    let height = context.content_rect().height() - 4.0 * MARGIN_PIXELS;
    let window = egui::Window::new("Panel")
        .title_bar(false)
        .anchor(Align2::RIGHT_TOP, [-MARGIN_PIXELS, MARGIN_PIXELS])
        .fixed_size([WIDTH_PIXELS, height]);
    context.set_theme(egui::Theme::Light);
    window.show(context, |ui| {
        ui.horizontal(|ui| {
            ui.selectable_value(&mut tabs.open, None, "tuning");
            for section in Section::ALL.into_iter().rev() {
                ui.selectable_value(&mut tabs.open, Some(section), section.key());
            }
        });
        ui.separator();
        if let Some(section) = tabs.open {
            let id = simulation.id(camera.player);
            tabs.workshop.ui(ui, section, &mut simulation.world, id);
            return;
        }
        speed_graph(ui, &history);
        let mut tuning = player.tuning.clone();
        if let Some(saved) = tabs.tuning.ui(ui, &mut tuning, file) {
            commands.entity(camera.player).insert(saved);
        }
        if !Arc::ptr_eq(&tuning, &player.tuning) {
            player.tuning = tuning;
        }
    });
    Ok(())
}
