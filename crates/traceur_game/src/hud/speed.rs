//! The player's speed and mode.

use bevy::prelude::*;
use bevy_traceur::{INK, Motion, PAPER, RED};

use super::{Hud, MARGIN, pinned, plate};

/// The length of the bar for each m/s, in pixels.
const BAR_SCALE: f32 = 12.0;

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, build).add_systems(Update, show);
}

#[derive(Component)]
struct Speed;

#[derive(Component)]
struct Bar;

fn build(hud: Res<Hud>, mut commands: Commands) {
    let corner = |bottom| Node {
        left: MARGIN,
        bottom,
        ..pinned()
    };
    commands.spawn((
        ChildOf(hud.0),
        Speed,
        plate(24.0, PAPER, INK, corner(px(30))),
    ));
    let bar = Node {
        height: px(10),
        ..corner(MARGIN)
    };
    commands.spawn((ChildOf(hud.0), Bar, bar, BackgroundColor(RED)));
}

fn show(
    motion: Single<&Motion>,
    mut text: Single<&mut Text, With<Speed>>,
    mut bar: Single<&mut Node, With<Bar>>,
) {
    let (speed, mode) = (motion.ground_speed(), motion.mode.name().replace('_', "-"));
    text.set_if_neq(Text(format!("{speed:4.1} m/s  {mode}")));
    bar.width = px(speed * BAR_SCALE);
}
