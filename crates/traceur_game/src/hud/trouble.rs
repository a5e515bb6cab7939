//! A banner, over even the menus, for warnings and for files that failed to reload.

use bevy::prelude::*;
use bevy_traceur::{DefinitionFiles, INK, Inspector, LevelFile, TuningFile, draw::Palette};
use traceur::Hue;

use super::{MARGIN, Plate, pinned, plate, write};
use crate::{lettering, warnings::Warnings};

const SIZE: f32 = 20.0;

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, build).add_systems(Update, show);
}

#[derive(Component)]
struct Trouble;

fn build(mut commands: Commands) {
    let banner = Node {
        left: MARGIN,
        top: MARGIN,
        max_width: percent(90),
        ..pinned()
    };
    let yellow = Palette::default().hue(Hue::Yellow);
    let wrapped = TextLayout::linebreak(LineBreak::WordOrCharacter);
    commands
        .spawn((Trouble, plate(SIZE, INK, yellow, banner), wrapped))
        .insert((lettering::monospace(SIZE), GlobalZIndex(2)));
}

fn show(
    (time, inspector, warnings): (Res<Time<Virtual>>, Res<Inspector>, Res<Warnings>),
    (level, definitions): (Option<Res<LevelFile>>, Option<Res<DefinitionFiles>>),
    tuning: Option<Single<&TuningFile>>,
    mut banner: Single<Plate<'static>, With<Trouble>>,
) {
    let errors = [
        level.and_then(|file| file.error.clone()),
        definitions.and_then(|file| file.error.clone()),
        tuning.and_then(|file| file.error.clone()),
    ];
    let errors = (errors.into_iter().flatten()).map(|error| format!("Not reloaded: {error}"));
    // The tuning panel hides the pause page.
    let paused = (time.is_paused() && inspector.panel).then_some("PAUSED");
    let lines = errors.chain(warnings.lines().chain(paused).map(str::to_owned));
    write(&mut banner, lines.collect::<Vec<_>>().join("\n\n"));
}
