//! The list of keys, with only those that the player has a use for.

use bevy::prelude::*;
use bevy_traceur::{INK, PAPER, Prompts, Simulation};

use super::{Hud, MARGIN, pinned, plate};
use crate::{lettering, playback::Playback, session::Session};

const SIZE: f32 = 20.0;

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, build).add_systems(Update, show);
}

/// The list of keys.
#[derive(Component)]
pub struct Help;

/// A project teaches its own controls, and a script needs none.
fn build(
    (playback, session): (Option<Res<Playback>>, Res<Session>),
    hud: Res<Hud>,
    mut commands: Commands,
) {
    let corner = Node {
        left: MARGIN,
        top: MARGIN,
        ..pinned()
    };
    let visibility = match playback.is_some() || session.stage.project.is_some() {
        true => Visibility::Hidden,
        false => Visibility::Inherited,
    };
    commands
        .spawn((
            ChildOf(hud.0),
            Help,
            visibility,
            plate(SIZE, INK, PAPER, corner),
        ))
        .insert(lettering::monospace(SIZE));
}

fn show(
    (simulation, session): (Res<Simulation>, Res<Session>),
    prompts: Res<Prompts>,
    mut text: Single<&mut Text, With<Help>>,
) {
    let Some(player) = session.runner(&simulation) else {
        return;
    };
    let (guns, sword) = (player.arms.guns().len(), player.arms.sword().is_some());
    let rows = [
        ("move", "move", true),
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
    let rows = rows
        .into_iter()
        .filter(|row| row.2)
        .filter_map(|(what, name, _)| Some(format!("{:<12} {what}", prompts.captions.get(name)?)));
    text.set_if_neq(Text(rows.collect::<Vec<_>>().join("\n")));
}
