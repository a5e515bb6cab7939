//! The Suprematist look: flat planes in a warm void, with inked edges.

mod batches;
mod body;
mod canvas;
mod effects;
mod enemies;
mod ghost;
mod labels;
mod level;
mod material;
mod mesh;
mod model;
mod palette;
mod projectiles;
mod prompt;
mod recent;
mod repaint;
mod shadow;
#[cfg(test)]
mod tests;
mod things;
mod weapons;

use bevy::{
    core_pipeline::tonemapping::{DebandDither, Tonemapping},
    ecs::system::SystemParam,
    light::cluster::ClusterConfig,
    prelude::*,
    text::detect_text_needs_rerender,
    ui::UiSystems,
};
use traceur::Who;

pub use self::{
    ghost::Ghost,
    palette::{Palette, key_hue, pattern},
    prompt::Prompt,
};
use crate::{PlayerCamera, Prompts, Simulated, Simulation};

/// The void.
pub const PAPER: Color = Color::srgb_u8(244, 238, 224);
/// Edges, shadows and text.
pub const INK: Color = Color::srgb_u8(24, 22, 24);
/// The accent.
pub const RED: Color = Color::srgb_u8(214, 48, 32);

/// Draws the level and all that is in it. A game with art of its own leaves it out, or gives a
/// player or an enemy a mesh or children as it spawns them, which are then left alone.
pub struct DrawPlugin;

impl Plugin for DrawPlugin {
    fn build(&self, app: &mut App) {
        let scenery = (
            level::draw.run_if(level::is_new),
            labels::place,
            level::tint_under_water,
        );
        let meshes = (
            model::forget.run_if(level::is_new),
            model::load,
            model::show,
            things::build,
            things::update,
        );
        let boxes = (
            canvas::clear,
            recent::note,
            repaint::spread,
            shadow::paint,
            things::adorn,
            body::paint,
            ghost::paint,
            enemies::paint,
            weapons::paint,
            projectiles::paint,
            effects::paint,
            batches::send,
        );
        app.add_plugins(material::plugin)
            .init_resource::<Palette>()
            .init_resource::<Prompts>()
            .init_resource::<canvas::Canvas>()
            .init_resource::<batches::Batches>()
            .init_resource::<model::Models>()
            .init_resource::<recent::Recent>()
            .add_observer(flatten)
            .add_observer(notice_own_art)
            .add_systems(
                PostUpdate,
                prompt::write
                    .before(UiSystems::Prepare)
                    .before(detect_text_needs_rerender),
            )
            .add_systems(
                Update,
                (scenery.chain(), (meshes.chain(), boxes.chain()).chain())
                    .run_if(resource_exists::<Simulation>),
            );
    }
}

/// On an entity that the game draws for itself.
#[derive(Component)]
struct OwnArt;

fn notice_own_art(
    joined: On<Add, Simulated>,
    art: Query<(Has<Mesh3d>, Has<Children>), Without<things::Attire>>,
    mut commands: Commands,
) {
    if art.get(joined.entity).is_ok_and(|art| art.0 || art.1) {
        commands.entity(joined.entity).try_insert(OwnArt);
    }
}

type Placed<'a> = (&'a Simulated, &'a Transform, Option<&'a Visibility>);

/// Whatever is simulated, and is neither hidden nor drawn by the game.
#[derive(SystemParam)]
struct Drawn<'w, 's>(Query<'w, 's, (Entity, Placed<'static>), Without<OwnArt>>);

impl Drawn<'_, '_> {
    fn iter(&self) -> impl Iterator<Item = (Entity, Who, Transform)> {
        let seen = (self.0.iter()).filter(|(_, placed)| placed.2 != Some(&Visibility::Hidden));
        seen.map(|(entity, (simulated, &placed, _))| (entity, simulated.0, placed))
    }
}

/// The share of the way to its goal that something goes in `seconds`, at a `response` in 1/s.
fn eased(response: f32, seconds: f32) -> f32 {
    1.0 - (-response * seconds).exp()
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
