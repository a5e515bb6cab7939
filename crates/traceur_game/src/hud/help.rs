//! The list of keys, with only those that the player has a use for.

use bevy::prelude::*;
use bevy_traceur::{Controls, INK, PAPER, Simulation};

use super::{MARGIN, pinned, plate};
use crate::{playback::Playback, session::Session};

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, build).add_systems(Update, show);
}

/// The list of keys.
#[derive(Component)]
pub struct Help;

fn build(playback: Option<Res<Playback>>, mut commands: Commands) {
    let corner = Node {
        left: MARGIN,
        top: MARGIN,
        ..pinned()
    };
    let visibility = match playback {
        Some(_) => Visibility::Hidden,
        None => Visibility::Inherited,
    };
    commands.spawn((Help, visibility, plate(13.0, INK, PAPER, corner)));
}

fn show(
    (simulation, session): (Res<Simulation>, Res<Session>),
    controls: Single<&Controls>,
    mut text: Single<&mut Text, With<Help>>,
) {
    let Some(player) = session.runner(&simulation) else {
        return;
    };
    let (guns, sword) = (player.arms.guns().len(), player.arms.sword().is_some());
    let rows = [
        ("move", "forward left back right", true),
        ("jump", "jump", true),
        ("sprint", "sprint", true),
        ("crouch, slide", "crouch", true),
        ("dash", "dash", true),
        ("glide", "glide", true),
        (
            "use, grab",
            "interact",
            simulation.things().next().is_some(),
        ),
        ("throw", "throw", simulation.props().next().is_some()),
        ("colour", "colour", !player.colours.is_empty()),
        ("fire", "fire", guns > 0),
        ("reload", "reload", guns > 0),
        ("next gun", "next_weapon", guns > 1),
        ("cut", "cut", sword),
        ("sheathe", "sheathe", sword),
        ("parry", "parry", sword),
        ("camera", "camera", true),
        ("restart", "restart", true),
        ("pause", "pause", true),
        ("this help", "help", true),
        ("tuning", "panel", true),
        ("debug view", "debug_view", true),
    ];
    let first = |name| Some(controls.switches(name).first()?.to_string());
    let rows = rows
        .into_iter()
        .filter(|row| row.2)
        .map(|(what, names, _)| {
            let keys: Vec<_> = names.split(' ').filter_map(first).collect();
            format!("{:<12}{what}", keys.join(" ") + " ")
        });
    text.set_if_neq(Text(rows.collect::<Vec<_>>().join("\n")));
}
