//! The player's speed and mode.

use bevy::prelude::*;
use bevy_traceur::Motion;

use super::{Hud, MARGIN, gauge, pinned};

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
    let side = Node {
        left: MARGIN,
        ..pinned()
    };
    gauge(&hud, side, (Speed, Bar), &mut commands);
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
