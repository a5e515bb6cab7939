//! The Suprematist look: flat planes in a warm void, with inked edges.

mod body;
mod labels;
mod level;
mod material;
mod mesh;
mod shadow;

use bevy::{
    core_pipeline::tonemapping::{DebandDither, Tonemapping},
    light::cluster::ClusterConfig,
    prelude::*,
};

use crate::{PlayerCamera, Simulation};

/// The void.
pub const PAPER: Color = Color::srgb_u8(244, 238, 224);
/// Edges, shadows and text.
pub const INK: Color = Color::srgb_u8(24, 22, 24);
/// The accent.
pub const RED: Color = Color::srgb_u8(214, 48, 32);
const BLUE: Color = Color::srgb_u8(30, 70, 170);
const YELLOW: Color = Color::srgb_u8(242, 186, 28);

/// Draws the level, its labels, and each player's body and shadow. A game with art of its own
/// leaves it out.
pub struct DrawPlugin;

impl Plugin for DrawPlugin {
    fn build(&self, app: &mut App) {
        let systems = (
            (level::draw, labels::place, level::tint_under_water).chain(),
            (body::build, body::pose).chain(),
            (shadow::build, shadow::place).chain(),
        );
        app.add_plugins(material::plugin)
            .insert_resource(ClearColor(PAPER))
            .add_observer(flatten)
            .add_systems(Update, systems.run_if(resource_exists::<Simulation>));
    }
}

/// Colours reach the screen as they are, and no lights need sorting.
fn flatten(camera: On<Add, PlayerCamera>, mut commands: Commands) {
    let flat = (
        Tonemapping::None,
        DebandDither::Disabled,
        ClusterConfig::Single,
    );
    commands.entity(camera.entity).insert(flat);
}

fn shown(visible: bool) -> Visibility {
    if visible {
        Visibility::Inherited
    } else {
        Visibility::Hidden
    }
}
