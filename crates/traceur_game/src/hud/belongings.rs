//! The colours and keys that the player has.

use bevy::prelude::*;
use bevy_traceur::{
    INK, PAPER, Simulation,
    draw::{Palette, key_hue, pattern},
};
use traceur::{Hue, Hues};

use super::{Hud, MARGIN, pinned, plate};
use crate::session::Session;

/// A swatch's side in pixels, and that of the colour that the world shows.
const SWATCH: f32 = 34.0;
const SHOWN: f32 = 58.0;
/// The side of a pattern's tile, as a share of its picture.
const TILE: f32 = 0.2;

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, build).add_systems(Update, show);
}

/// What is on show.
#[derive(Component, Default, PartialEq)]
struct Belongings {
    colours: Hues,
    shown: Option<Hue>,
    keys: Vec<traceur::Name>,
}

#[derive(Resource)]
struct Patterns([Handle<Image>; 8]);

fn build(mut images: ResMut<Assets<Image>>, hud: Res<Hud>, mut commands: Commands) {
    commands.insert_resource(Patterns(Hue::ALL.map(|hue| images.add(pattern(&[hue])))));
    let corner = Node {
        right: MARGIN,
        top: MARGIN,
        flex_direction: FlexDirection::Column,
        align_items: AlignItems::End,
        row_gap: px(8),
        ..pinned()
    };
    commands.spawn((ChildOf(hud.0), Belongings::default(), corner));
}

fn show(
    (simulation, session): (Res<Simulation>, Res<Session>),
    (palette, patterns): (Res<Palette>, Res<Patterns>),
    corner: Single<(Entity, &mut Belongings)>,
    mut commands: Commands,
) {
    let (corner, mut belongings) = corner.into_inner();
    let Some(player) = session.runner(&simulation) else {
        return;
    };
    let shown = simulation.colour();
    let changed = belongings.set_if_neq(Belongings {
        colours: player.colours.union(shown.into_iter().collect()),
        shown,
        keys: player.keys.clone(),
    });
    if !changed && !palette.is_changed() {
        return;
    }

    let swatch = |hue: Hue, side: f32| {
        let node = Node {
            width: px(side),
            height: px(side),
            ..default()
        };
        let tiled = NodeImageMode::Tiled {
            tile_x: true,
            tile_y: true,
            stretch_value: TILE,
        };
        let marks = ImageNode::new(patterns.0[hue as usize].clone());
        let marks = marks
            .with_color(palette.mark(hue).with_alpha(0.6))
            .with_mode(tiled);
        let edge = Outline::new(px(2), px(0), INK);
        (node, BackgroundColor(palette.hue(hue)), marks, edge)
    };
    let row = || {
        let node = Node {
            column_gap: px(8),
            align_items: AlignItems::Center,
            ..default()
        };
        (node, ChildOf(corner))
    };
    commands.entity(corner).despawn_children();
    let colours = commands.spawn(row()).id();
    for hue in belongings.colours.iter() {
        let side = if Some(hue) == shown { SHOWN } else { SWATCH };
        commands.spawn((swatch(hue, side), ChildOf(colours)));
    }
    for key in &belongings.keys {
        let line = commands.spawn(row()).id();
        let mut name = commands.spawn((plate(22.0, PAPER, INK, default()), ChildOf(line)));
        name.insert(Text(format!("key: {key}")));
        commands.spawn((swatch(key_hue(key), SWATCH), ChildOf(line)));
    }
}
